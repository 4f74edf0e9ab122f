"""A word's stem, which its derivations share: "atroph" for "atrophy", "atrophic" and "atrophied".

Saved components depend on these rules: a change needs a new format version.
"""

from __future__ import annotations

import re
from functools import lru_cache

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
    "limbic": "limbic",
    "radiation": "radiation",
    "testicul": "testis",
    "ent": "ency ence",
    "ant": "ancy ance",
    "": "mental ment ational ation ated ating ative ate ical istic ism ness ity "
    "ly ied ing ed ion ive ous ary ial eal ium ia ea ic al ar um us is y a e o",
}
_REPLACEMENT = {ending: new for new, endings in _REPLACED.items() for ending in endings.split()}
# A word is matched backwards, so that only its end is looked at.
_ENDING = re.compile(
    "|".join(
        f"{ending[::-1]}(?={'.' * (_SHORTEST - len(new))})" for ending, new in _REPLACEMENT.items()
    )
)
# "-cephaly" and "-dactyly" are no adverbs.
_NOUNS_IN_LY = ("cephaly", "dactyly", "megaly", "anomaly")
# A word made from an adjective that has an ending of its own: abnormal-ity, marked-ly.
_OF_ADJECTIVE = re.compile(r"(.{3,}(?:al|ar|ic|ed|ous|ive?))(?:ity|ly|ness|ism)")
_ORDINAL = re.compile(r"(?<=\d)(st|nd|rd|th)\b")


def plain_words(text: str) -> list[str]:
    """In lower case, singular and American spelling, without hyphens."""
    if text.isascii() and text.isdigit():
        return [text]
    lower = text.lower()
    return [atom for atom, _ in fold(lower if lower.isalpha() else _ORDINAL.sub("", lower))]


def is_adverb(word: str) -> bool:
    return word.endswith("ly") and len(word) > 5 and not word.endswith(_NOUNS_IN_LY)


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """`word` is one of `plain_words`."""
    if word.endswith(_NOUNS_IN_LY):
        return word[:-1]
    if word.endswith(("ity", "ly", "ness", "ism")) and (found := _OF_ADJECTIVE.fullmatch(word)):
        word = found[1] + "e" * found[1].endswith("iv")
    if found := _ENDING.match(word[::-1]):
        word = word[: -found.end()] + _REPLACEMENT[found[0][::-1]]
    is_doubled = word[-1] in "bdglmnprt" and word.endswith(2 * word[-1])  # webb-ed, pitt-ing
    return word[:-1] if is_doubled else word
