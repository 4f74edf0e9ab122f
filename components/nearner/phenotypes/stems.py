"""A word's stem, which its derivations share: "atroph" for "atrophy", "atrophic" and "atrophied".

Saved components depend on these rules: a change needs a new format version.
"""

from __future__ import annotations

import re

from nearner.lexicon.folding import fold

_SHORTEST = 4
# The first ending that leaves a stem long enough is replaced. Those that change the meaning stay,
# so "hepatitis" is apart from "hepatic", and "sclerosis" from "sclera".
_REPLACED = {
    "itis": "itis itic",
    "osis": "osis otic osed",
    "oma": "omatous oma",
    "lysis": "lysis lytic",
    "plasia": "plasia plastic",
    "ectasia": "ectasia ectasis ectatic ectase",
    "lep": "lepsy leptic",
    "ys": "ysis yseal ysial",
    "ul": "ular ule ula ulum ulus",
    "cul": "cle",
    "bul": "ble",
    "il": "ility",
    "extremit": "extremity",
    "ent": "ency ence",
    "ant": "ancy ance",
    "": "mental ment ational ation ated ating ative ate ical istic ism ness ity "
    "ly ied ing ed ion ive ous ary ial eal ium ia ea ic al ar um us is y a e o",
}
_ENDINGS = [(ending, new) for new, endings in _REPLACED.items() for ending in endings.split()]
_ANY_ENDING = tuple(ending for ending, _ in _ENDINGS)
# "-cephaly" and "-dactyly" are no adverbs.
_NOUN_IN_LY = re.compile(r"(cephal|dactyl|megal|anomal)y$")
# A word made from an adjective that has an ending of its own: abnormal-ity, marked-ly.
_OF_ADJECTIVE = re.compile(r"(.{3,}(?:al|ar|ic|ed|ous|ive?))(?:ity|ly|ness|ism)")
_DOUBLED = re.compile(r"([bdglmnprt])\1$")
_ORDINAL = re.compile(r"(?<=\d)(st|nd|rd|th)\b")


def plain_words(text: str) -> list[str]:
    """In lower case, singular and American spelling, without hyphens."""
    return [atom for atom, _ in fold(_ORDINAL.sub("", text.lower()))]


def is_adverb(word: str) -> bool:
    return word.endswith("ly") and len(word) > 5 and not _NOUN_IN_LY.search(word)


def stem(word: str) -> str:
    """`word` is one of `plain_words`."""
    if _NOUN_IN_LY.search(word):
        return word[:-1]
    if found := _OF_ADJECTIVE.fullmatch(word):
        word = found[1] + "e" * found[1].endswith("iv")
    if word.endswith(_ANY_ENDING):
        for ending, replacement in _ENDINGS:
            if word.endswith(ending) and len(word) - len(ending) + len(replacement) >= _SHORTEST:
                return _DOUBLED.sub(r"\1", word[: -len(ending)] + replacement)
    return _DOUBLED.sub(r"\1", word)
