"""Whether some words of a sentence, which together spell a term, are one phrase.

It goes by a shape: a letter for the class of each word, in capitals for the term's words, between
the letters of the words before and after. In "she has low-set, posteriorly rotated ears.", the
term "low-set ears" has the shape "zvv|QQkdqF|zzz". Hyphens are no words here.
"""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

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

_NOUN = "[NASFLI]"
_MODIFIER = "d*[qgijrm]{1,2}"
_QUALITY = "[QGIDR]"


def _after_first(item: str) -> str:
    """The members of a list after its first."""
    return f"(k{item})*k?c{item}"


# What may lie between two of a term's words, with those two.
_GAPS = {
    "plain": [
        "[NASFLIQM]l?pt?d*[A-Z]",  # hypoplasia of the left kidney
        "[QGIJSDNM](d{1,2}|l)[A-Z]",  # cupped right ear
        "M[kc]M",  # 2,3 syndactyly
        "[NA]w[NI]",  # difficulty with swallowing
    ],
    "modified": [
        "[QIJ]d*[qjm]{1,2}([kc][jm]){0,2}[JSF]",  # sparse lateral eyebrows
        "Jd*[qj][NA]",  # renal cystic dysplasia
        f"{_NOUN}l?pt?d*[qjm]{{1,2}}[JSFI]",  # swelling of the second toe
    ],
    "first": [
        f"[QGI](k{_MODIFIER})+d*[A-Z]",  # low-set, posteriorly rotated ears
        f"[QGI]{_after_first(_MODIFIER)}d*[A-Z]",  # long and smooth philtrum
        f"[JS]{_after_first('d*[jsr]{1,2}')}[A-Z]",  # palmar and plantar pits
        f"[NAI]{_after_first('d*[nai]')}pt?d*[A-Z]",  # aplasia or hypoplasia of the ulna
    ],
    # Where the words' classes leave doubt, another member of the list must be a term too.
    "first, if": [f"[NSJQIM]{_after_first('d*[nasfqijrm]{1,2}')}[A-Z]"],  # speech and motor delay
    # broad thumbs and toes; hypopigmentation of skin or hair; renal agenesis or dysplasia
    "later, if": [
        "[NASFLIJ]l?p?(t?d*[nasfqijrm]{1,3}(k?c|k))+t?d*[A-Z]",
        "[QG](d*[nasfjm]{1,2}(k?c|k))+t?d*[A-Z]",
    ],
    "said": [
        # serum lactate was elevated; lactate (5 mmol/l) and ammonia were not high
        f"[NASFLIM]l?(o[^oe]*e)?({_after_first('t?[qj]?[nsj]?[nasf]')}l?)?d?"
        f"u?x?b[dy]*x?u?(pb|b)?(t?d+)?(({_MODIFIER}(k?c|k))+d*)?{_QUALITY}",
        "[SF]wt?d*[A-Z]",  # forehead with mild bossing
    ],
    "noted": [
        "[NASFLJ]h([a-y]*k)?d*[A-Z]",  # ears: small, slightly cupped
        f"[SF](d*({_MODIFIER}(k?c|k))+)?d*[QIDR]",  # ears small and cupped
    ],
}
_GAP_PATTERNS = [(kind, re.compile("|".join(gaps))) for kind, gaps in _GAPS.items()]
_EACH_GAP = re.compile(r"(?=([A-Z][a-z]+[A-Z]))")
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


@lru_cache(maxsize=50_000)
def _kinds_of_gaps(words: str) -> list[str | None]:
    """None for a gap of no known kind."""
    return [
        next((kind for kind, pattern in _GAP_PATTERNS if pattern.fullmatch(gap)), None)
        for gap in _EACH_GAP.findall(words)
    ]


def _is_statement(before: str, words: str, after: str) -> bool:
    """The subject must be whole, unlike "liver" in "expression in the liver was low", and the
    quality must belong to no later noun."""
    if re.search("([nsj]|[^l]pt?d?)$", before):
        return False
    if not re.search("[QGI]L?$", words):
        return bool(re.search("[hw]", words)) and _is_noun_phrase(before, words[-2:], after)
    if re.match("d?[nasfjqt]", after) or ("h" in words and re.match("[kc]d?qj?[sf]", after)):
        return False
    if not re.search("[bhw]", words):  # "Abdomen distended", but not "blood pressure increased".
        return bool(re.search("[SF][^NA]*$", words)) and after[0] in "zkcdpw"
    return "G" not in words or not ("y" in words or re.match("d?y|pm", after))


def _is_noun_phrase(before: str, words: str, after: str) -> bool:
    if words[-1] == "J":  # "Characteristic facial appearance".
        return after[0] == "l"
    # A finding before a part of the body only describes it, as in "tumor tissue".
    if words[-1] not in "NASFLIM" or re.fullmatch("[^pQG]*[NA][SF]", words):
        return False
    # "Abnormal liver" is not what "abnormal liver function" tells of.
    is_open = words[-1] in "SM" or (words[-1] in "NI" and re.search("^[QG]|p", words))
    return not (is_open and re.match("[nasf]|j[nasf]", after))


def _is_cut_off(before: str, words: str, after: str) -> bool:
    """Whether the words beside them give even a term's own name another meaning."""
    if before.endswith("r"):  # non-small, pre-auricular
        return words[0] != "D"
    if words[0] == "G":  # aspirin reduced blood pressure
        return bool(re.search("[nse][dy]?$", before))
    return words[0] == "V" and after[0] in "nasfj"  # no speech problems


def _is_free(before: str, words: str, after: str, kinds: list[str | None]) -> bool:
    if None in kinds or len(kinds) - kinds.count("plain") > _MOST_GAPS:
        return False
    if re.search("V|^[CPT]|[CP]$", words) or not re.search("[NASFJI]", words):
        return False
    if "later, if" in kinds and "c" not in words and after[0] not in "kc":  # A list has an "and".
        return False
    if "said" in kinds or "noted" in kinds or re.search("[SFNAL]D?R?[QG]+$", words):
        return _is_statement(before, words, after)
    return _is_noun_phrase(before, words, after)


def _flags(words: str) -> tuple[str, ...]:
    """In a list after a heading, only the last member's words count."""
    said = re.split("[hk]", words)[-1] if "h" in words else words
    return tuple(flag for letter, flag in (("x", NEGATED), ("u", UNCERTAIN)) if letter in said)


@lru_cache(maxsize=50_000)
def phrase_of(shape: bytes) -> Phrase | None:
    """None if the words are no phrase. One that is not free counts only word for word."""
    before, words, after = shape.decode().split("|")
    if _is_cut_off(before, words, after):
        return None
    literal = Phrase(False, "C" in words, bool(re.fullmatch("[QG].*[SN]", words)))
    if words in ("Q", "J", "I"):  # "She was hypotonic", but not "hypotonic saline".
        if not re.match("[nasfjq]|[kc][jq][nasf]", after):
            return literal._replace(is_free=True)
        return literal if words == "I" else None
    kinds = _kinds_of_gaps(words)
    if not _is_free(before, words, after, kinds):
        return literal if re.fullmatch("[A-Zkptoe]+", words) else None
    needs_sibling = "first, if" in kinds or "later, if" in kinds
    return literal._replace(
        is_free=True,
        skips=needs_sibling or "first" in kinds,
        needs_sibling=needs_sibling,
        tail=int(words[-1] == "J" and after[0] == "l"),
        flags=_flags(words),
    )
