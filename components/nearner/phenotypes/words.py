"""What a word can mean in a term, and its class.

A word means a few roots: "renal" means "kidney", and "earlobes" means "ear" and "lobe". A phrase's
key is the sum of its roots' hashes, so it is the same in any order, however the words are joined.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from spacy.strings import hash_string

from nearner.lexicon.plurals import singular
from nearner.phenotypes.grammar import CLASSES
from nearner.phenotypes.slips import Speller
from nearner.phenotypes.stems import is_adverb, plain_words, stem
from nearner.phenotypes.thesaurus import Thesaurus

_ADJECTIVE = re.compile(r".{2,}(al|ar|ic|ous|ive|ary|ory|ile|oid|ior|ant|ent|able|less|form|ian)")
_RELATIONAL = ("al", "ar", "ior", "ary", "ory", "ian")
# A term that names a part of the body.
_SITE = re.compile(r"abnormal .*?(\w+) morphology|(?:\w+plasia|neoplasm|atrophy) of .*?(\w+)")
#: A longer word is a sequence or the like, and to cut it up would take long.
_LONGEST_COMPOUND = 60
#: A word is a noun if it is the last in this share of the names that have it.
_NOUN_SHARE = 0.25


def key_of(roots: Iterable[str]) -> int:
    return sum(map(hash_string, roots)) % 2**64


class Words:
    """The thesaurus, and what an ontology's names show about their words."""

    def __init__(
        self, thesaurus: Thesaurus, known: Iterable[str], nouns: Iterable[str], sites: Iterable[str]
    ) -> None:
        self.thesaurus = thesaurus
        #: Words of the names, those that often end one, and those that are parts of the body.
        self.known, self.nouns, self.sites = set(known), set(nouns), set(sites)
        prefixes = [word for word, its in thesaurus.classes.items() if its == CLASSES["prefix"]]
        self._prefix = re.compile(f"({'|'.join(prefixes)}|over|under|up|down)(.{{4,}})")
        joined = (found[2] for found in map(self._prefix.fullmatch, self.known) if found)
        self._stems = {
            *map(stem, [*self.known, *joined, *thesaurus.stand_ins]),
            *thesaurus.meanings,
        }
        self._speller = Speller(self.known)
        self.roots = lru_cache(maxsize=50_000)(self._roots)
        self.spelt = lru_cache(maxsize=50_000)(self._spelt)

    @classmethod
    def learn(cls, thesaurus: Thesaurus, names: Iterable[Sequence[str]]) -> Words:
        """Each name is a list of `plain_words`."""
        uses, endings, sites = Counter[str](), Counter[str](), set()
        for name in names:
            uses.update(name)
            if "," not in name:
                ends = (a for a, b in zip(name, [*name[1:], "of"], strict=True) if b == "of")
                endings.update(ends)
            if found := _SITE.fullmatch(" ".join(name)):
                sites.add(found[1] or found[2])
        nouns = [word for word, count in uses.items() if endings[word] >= _NOUN_SHARE * count]
        return cls(thesaurus, uses, nouns, sites)

    def to_meta(self) -> dict[str, Any]:
        lists = {name: sorted(getattr(self, name)) for name in ("known", "nouns", "sites")}
        return {"thesaurus": self.thesaurus.text, **lists}

    @classmethod
    def from_meta(cls, meta: dict[str, Any]) -> Words:
        return cls(Thesaurus(meta["thesaurus"]), meta["known"], meta["nouns"], meta["sites"])

    def _roots(self, word: str) -> tuple[str, ...]:
        if (meaning := self.thesaurus.meanings.get(stem(word))) is None:
            return self._parts(word)
        return tuple(root for part in meaning for root in self._parts(part))

    def _parts(self, word: str) -> tuple[str, ...]:
        """As the word would be hyphenated: pre-auricular, cranio-facial."""
        if len(word) > _LONGEST_COMPOUND:
            return (word,)
        if found := self._prefix.fullmatch(word):
            ending = stem(word)[len(found[1]) :]  # Alone, "tonia" is too short to lose its own.
            is_short = len(ending) < len(stem(found[2]))
            return stem(found[1]), *([ending] if is_short else self.roots(found[2]))
        for cut in range(4, len(word) - 4):
            # Parts meet after an "o". That of "tracheo-esophageal" is lost in `plain_words`.
            if word[cut - 1] != "o" and (word[cut] != "e" or len(word) - cut < 7):
                continue
            front, rest = word[:cut], word[cut:]
            if stem(rest) in self._stems and len(stem(word)) > cut + 2:
                return *self.roots(front.removesuffix("o") + "o"), *self.roots(rest)
        return (stem(word),)

    def roots_of(self, words: Iterable[str]) -> list[str]:
        return [root for word in words for root in self.roots(word)]

    def _spelt(self, text: str) -> tuple[str, ...]:
        """The `plain_words` of a word of a text, mended if it is a slip for a word of the names."""
        words = plain_words(text)
        if len(words) != 1 or words[0] in self.thesaurus.classes or stem(words[0]) in self._stems:
            return tuple(words)
        return (self._speller.meant(words[0]),)

    def readings(self, words: Sequence[str]) -> list[list[str]]:
        """The roots of a word as `spelt`, and then those of each word that it may stand for."""
        readings = [self.roots_of(words)]
        if len(words) == 1:
            meant = self.thesaurus.meanings.get(stem(words[0]), ())
            for one in (*words, *(meant if len(meant) == 1 else ())):
                readings += map(self.roots_of, self.thesaurus.stand_ins.get(one, ()))
        return readings

    def class_of(self, text: str, word: str) -> str:
        """Its letter in a shape. `word` is the last part of `text`, as `spelt`."""
        letter = self.thesaurus.classes.get(word) or CLASSES[self._guessed_class(word)]
        if letter in "ns" and singular(lower := text.lower()) != lower:
            return CLASSES["nouns" if letter == CLASSES["noun"] else "sites"]
        return letter

    def _guessed_class(self, word: str) -> str:
        if word.isdigit():
            return "number"
        if not word.isalpha():
            return "edge"
        if is_adverb(word):
            return "degree"
        if word.endswith(("ed", "ing")) and len(word) > 4:
            if stem(word) not in self._stems:
                return "verb"
            return "quality" if word.endswith("ed") else "gerund"
        if _ADJECTIVE.fullmatch(word) and word not in self.nouns:
            return "relational" if word.endswith(_RELATIONAL) else "quality"
        return "site" if word in self.sites else "noun"
