"""Whether some words of a sentence, which together spell a term, are one phrase.

It goes by a shape: a letter for the class of each word, in capitals for the term's words, between
the letters of the words before and after. In "she has low-set, posteriorly rotated ears.", the
term "low-set ears" has the shape "zvv|QQkdqF|zz". Hyphens are no words here.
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

_NOUNS = "NASFLI"
_MODIFIER = "d*[qgijrm]{1,2}"
_PLACE = "t?d*[qjmrs]{0,2}[sfjm]"


def _listed(item: str) -> str:
    """The members of a list before its last."""
    return f"{item}(k{item})*k?c"


def _joined(item: str) -> str:
    """The members of a list after its first."""
    return f"(k{item})*k?c{item}"


# What may lie between two of a term's words, with a pattern for each of the two.
_GAPS = {
    # hypoplasia of the left kidney; forehead with mild bossing; 2,3 syndactyly
    "plain": rf"[{_NOUNS}Q]l?pt?d*[A-Z]|[SF]wt?d*[A-Z]|M[kc]M|[QGIJSD](d{{1,2}}|l)[A-Z]|[NS]l[A-Z]",
    # sparse lateral eyebrows; swelling of the second toe
    "modified": rf"[QIJ]d*[qjm]{{1,2}}[JSF]|Jd*[qj][NA]|[{_NOUNS}]l?pt?d*[qjm]{{1,2}}[JSF]",
    # palmar and plantar pits; low-set, posteriorly rotated ears; aplasia or hypoplasia of the ulna
    "first": rf"[QGI](k{_MODIFIER})+[A-Z]|[QGI]{_joined(_MODIFIER)}[A-Z]"
    rf"|[JS]{_joined('d*[jsr]{1,2}')}[A-Z]|[NAI]{_joined('d*[nai]')}pt?d*[A-Z]",
    # hypopigmentation of skin or hair; broad thumbs and toes; renal agenesis or dysplasia
    "later": rf"[{_NOUNS}]l?p{_listed(_PLACE)}t?d*[JSF]|[QI]{_listed('d*j?[sf]')}d*[JSF]"
    rf"|[JS]{_listed('[nai]')}[NAI]|G{_listed('[nj]?[na]')}[NA]|Q{_listed('[nj]?n')}N",
    # serum lactate was elevated; ears: small and cupped; lactate (5 mmol/l) and ammonia were high
    "said": rf"[{_NOUNS}M]l?(o[^oe]*e)?({_joined('t?[qj]?[nsj]?[nasf]')}l?)?d?"
    rf"(u?x?b[dy]*x?u?(pb|b)?|h)(t?d+)?(({_MODIFIER}(k?c|k))+d*)?[QGIDR]",
    # ears slightly small
    "terse": rf"[SF]d+[QIDR]|[SF]({_MODIFIER}(k?c|k))+d*[QIDR]",
}
_GAP_PATTERNS = [(name, re.compile(pattern)) for name, pattern in _GAPS.items()]
_EACH_GAP = re.compile(r"(?=([A-Z][a-z]+[A-Z]))")


class Phrase(NamedTuple):
    #: Whether it may differ from a name of the term in its words' order or form.
    is_free: bool
    #: Whether it shares its start with an earlier member of a list, as "toes" in "broad thumbs
    #: and toes".
    is_later: bool = False
    #: What its own words say of it, as "was not elevated".
    flags: tuple[str, ...] = ()


def _kind_of(gap: str) -> str | None:
    return next((name for name, pattern in _GAP_PATTERNS if pattern.fullmatch(gap)), None)


def _is_statement(before: str, words: str, after: str) -> bool:
    """The subject must be whole, unlike "liver" in "expression in the liver was low", and the
    quality must belong to no later noun."""
    if not re.search("[QGI]L?$", words) or re.match("d?[nasfjqt]", after):
        return False
    if "G" in words and ("y" in words or re.match("d?y|pm", after)):
        return False
    return not re.search("([nsj]|[^l]pt?d?)$", before)


def _is_noun_phrase(before: str, words: str, after: str) -> bool:
    if len(words) == 1:  # An adjective, as in "she was hypotonic".
        return words in "QJ" and not re.match("[nasfjqil]|[kc]j", after)
    if re.search("[^NASFLIM]$", words) or re.search("[NA][SF]$", words):
        return False
    # "Abnormal liver" is not what "abnormal liver function" tells of.
    is_open = words[-1] in "SM" or (words[-1] in "NI" and re.search("^[QG]|p", words))
    return not (is_open and re.match("[nasf]|j[nasf]", after))


@lru_cache(maxsize=50_000)
def phrase_of(shape: bytes) -> Phrase | None:
    """None if the words are no phrase. One that is not free counts only as a name, word for word."""
    before, words, after = shape.decode().split("|")
    if before.endswith("r") and words[0] != "D":  # non-small, pre-auricular
        return None
    kinds = [_kind_of(gap) for gap in _EACH_GAP.findall(words)]
    if None in kinds or len(kinds) - kinds.count("plain") > 2:
        return Phrase(False) if re.fullmatch("[A-Zkptoe]+", words) else None
    if "said" in kinds or "terse" in kinds or re.search("[SFNA]D?R?[QG]+$", words):
        is_free = _is_statement(before, words, after)
        is_free &= "said" in kinds or bool(re.search("[SF][^NA]*$", words) and after[0] in "zkcdp")
    else:
        is_free = _is_noun_phrase(before, words, after)
    if not is_free:
        return Phrase(False) if set(kinds) <= {"plain"} else None
    flags = [flag for letter, flag in (("x", NEGATED), ("u", UNCERTAIN)) if letter in words]
    return Phrase(True, "later" in kinds, tuple(flags))
