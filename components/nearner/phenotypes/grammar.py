"""Whether some words of a sentence, which together spell a term, are one phrase.

It goes by a shape: a letter for the class of each word, in capitals for the term's words, between
the letters of the words before and after. In "she has low-set, posteriorly rotated ears.", the
term "low-set ears" has the shape "zvv|QQkdqF|zzz". Hyphens are no words here.
"""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from nearner.phenotypes.context import After, Before, after_of, before_of
from nearner.phenotypes.gaps import kinds_of_gaps
from nearner.text.flags import NEGATED, UNCERTAIN

CLASSES = {
    "noun": "n",
    "nouns": "a",
    "site": "s",  # kidney
    "sites": "f",
    "light": "l",  # level, appearance: a noun that adds little
    "person": "v",  # patient: like a verb, it ends a phrase
    "quality": "q",  # short, elevated
    "change": "g",  # increased: a quality, or else what a treatment did
    "gerund": "i",  # bossing, protruding: a noun or a quality
    "relational": "j",  # renal, distal
    "degree": "d",  # mild, left, slightly
    "number": "m",
    "prefix": "r",
    "article": "t",
    "preposition": "p",
    "with": "w",
    "agent": "y",  # by, from, significantly: it shows that a change was brought about
    "conjunction": "c",
    "comma": "k",
    "colon": "h",
    "opening": "o",
    "closing": "e",
    "copula": "b",
    "modal": "u",
    "not": "x",
    "verb": "v",  # and any other word that a phrase cannot run across
    "edge": "z",
}

#: The most gaps in one phrase, besides plain ones.
_MOST_GAPS = 2


class Phrase(NamedTuple):
    #: Whether it may differ from a name of the term in its words' order or form.
    is_free: bool
    #: Whether it takes in a whole list, as "cleft lip and palate" may.
    is_list: bool
    #: Whether it starts with a quality, which could describe a noun after it instead.
    is_open: bool
    #: Whether it passes over other members of a list, and whether one of them must be a term too.
    skips: bool = False
    needs_sibling: bool = False
    #: How many more words its mention takes in, as "appearance" after "coarse facial".
    tail: int = 0
    #: What its own words say of it, as "was not elevated".
    flags: tuple[str, ...] = ()


def _is_statement(before: Before, words: str, after: After) -> bool:
    """The subject must be whole, unlike "liver" in "expression in the liver was low", and the
    quality must belong to no later noun."""
    if before.part_of_subject:
        return False
    if not re.search("[QGI]L?$", words):
        return bool(re.search("[hw]", words)) and _is_noun_phrase(words[-2:], after)
    if after.object or ("h" in words and after.listed_site):
        return False
    if not re.search("[bhw]", words):  # "Abdomen distended", but not "blood pressure increased".
        return bool(re.search("[SF][^NA]*$", words)) and after.pause
    return "G" not in words or not ("y" in words or after.agent)


def _is_noun_phrase(words: str, after: After) -> bool:
    if words[-1] == "J":  # "Characteristic facial appearance".
        return after.light
    # A finding before a part of the body only describes it, as in "tumor tissue".
    if words[-1] not in "NASFLIM" or re.fullmatch("[^pQG]*[NA][SF]", words):
        return False
    # "Abnormal liver" is not what "abnormal liver function" tells of.
    is_open = words[-1] in "SM" or (words[-1] in "NI" and re.search("^[QG]|p", words))
    return not (is_open and after.noun)


def _is_cut_off(before: Before, words: str, after: After) -> bool:
    """Whether the words beside them give even a term's own name another meaning."""
    if before.prefix:  # non-small, pre-auricular
        return words[0] != "D"
    if words[0] == "G":  # aspirin reduced blood pressure
        return before.subject
    return words[0] == "V" and (after.noun or after.relational)  # no speech problems


def _is_free(before: Before, words: str, after: After, kinds: list[str | None]) -> bool:
    if None in kinds or len(kinds) - kinds.count("plain") > _MOST_GAPS:
        return False
    if re.search("V|^[CPT]|[CP]$", words) or not re.search("[NASFJI]", words):
        return False
    if "later, if" in kinds and "c" not in words and not after.list:  # A list has an "and".
        return False
    if "said" in kinds or "noted" in kinds or re.search("[SFNAL]D?R?[QG]+$", words):
        return _is_statement(before, words, after)
    return _is_noun_phrase(words, after)


def _flags(words: str) -> tuple[str, ...]:
    """In a list after a heading, only the last member's words count."""
    said = re.split("[hk]", words)[-1] if "h" in words else words
    return tuple(flag for letter, flag in (("x", NEGATED), ("u", UNCERTAIN)) if letter in said)


@lru_cache(maxsize=50_000)
def _phrase(before: Before, words: str, after: After) -> Phrase | None:
    if _is_cut_off(before, words, after):
        return None
    literal = Phrase(False, "C" in words, bool(re.fullmatch("[QG].*[SN]", words)))
    if words in ("Q", "J", "I"):  # "She was hypotonic", but not "hypotonic saline".
        if not after.described:
            return literal._replace(is_free=True)
        return literal if words == "I" else None
    kinds = kinds_of_gaps(words)
    if not _is_free(before, words, after, kinds):
        return literal if re.fullmatch("[A-Zkptoe]+", words) else None
    needs_sibling = "first, if" in kinds or "later, if" in kinds
    return literal._replace(
        is_free=True,
        skips=needs_sibling or "first" in kinds,
        needs_sibling=needs_sibling,
        tail=int(words[-1] == "J" and after.light),
        flags=_flags(words),
    )


def phrase_of(shape: bytes) -> Phrase | None:
    """None if the words are no phrase. One that is not free counts only word for word."""
    before, words, after = shape.decode().split("|")
    return _phrase(before_of(before), words, after_of(after))
