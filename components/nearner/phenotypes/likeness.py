"""How far some words of a text are from a name that has the same roots."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

from nearner.lexicon.folding import Atom, fold, is_symbol
from nearner.phenotypes.names import content_words
from nearner.phenotypes.stems import plain_words

_LONGEST_SYMBOL = 6
# A word names a term alone without being its name only as the adjective of a condition
# ("hypotonic"), or with another Greek ending ("micrognathism"). "Cloned" is no clonus.
_GREEK_NOUN = re.compile(r".{8,}(ia|ism|aly|yly|us|os|ma|sis)")
_CONDITION = re.compile(r".{3,}(ia|aly|yly|psy|sis|(?<!iv)ism|sion|itis|ma|ivity|ency|ility)")
_ITS_ADJECTIVE = re.compile(r".{3,}(ic|ive|cient|ile)")


@lru_cache(maxsize=20_000)
def _spelling(name: str) -> tuple[Sequence[Atom], Sequence[str]]:
    """Its atoms, if it is a symbol such as "VSD", whose case must agree; and its `plain_words`."""
    is_short = sum(map(str.isalpha, name)) <= _LONGEST_SYMBOL
    return (atoms if is_short and is_symbol(atoms := fold(name)) else ()), (*plain_words(name),)


def _is_derived(word: str, name: str) -> bool:
    if _GREEK_NOUN.fullmatch(word) and _GREEK_NOUN.fullmatch(name):
        return True
    return bool(_CONDITION.fullmatch(name) and _ITS_ADJECTIVE.fullmatch(word))


def _letters(words: Sequence[str]) -> str:
    return "".join([word for word in words if word != "the"])


def distance_to(name: str, written: Sequence[str], words: Sequence[str]) -> int | None:
    """0 if they are the name word for word, and None if they cannot stand for it.

    `words` are the `plain_words` of those `written`.
    """
    symbol, named = _spelling(name)
    if symbol and (len(name) < 3 or symbol != fold(" ".join(written))):
        return None
    if _letters(words) == _letters(named):
        return 0
    own, theirs = content_words(words), content_words(named)
    if len(own) == 1 or len(theirs) == 1:
        return 2 if _is_derived("".join(own), "".join(theirs)) else None
    return 1 + (own != theirs) + len(set(own) ^ set(theirs))
