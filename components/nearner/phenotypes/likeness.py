"""How far some words of a text are from a name that has the same roots."""

from __future__ import annotations

import re
from collections.abc import Sequence

from nearner.lexicon.folding import fold, is_symbol
from nearner.phenotypes.names import content_words
from nearner.phenotypes.stems import plain_words

# The only words that name a term alone without being its name: the adjective of a condition, as
# "hypotonic" or "hypertensive". Others stray too far, as "cloned" from "clonus".
_CONDITION = re.compile(r".{3,}(ia|aly|yly|psy|sis|ism|sion|itis|ma|ivity|ency|ility)")
_ITS_ADJECTIVE = re.compile(r".{3,}(ic|ive|cient|ile)")


def _letters(words: Sequence[str]) -> str:
    return "".join(word for word in words if word != "the")


def distance_to(name: str, written: Sequence[str], words: Sequence[str]) -> int | None:
    """0 if they are the name word for word, and None if they cannot stand for it.

    `words` are the `plain_words` of those `written`.
    """
    if is_symbol(atoms := fold(name)) and (len(name) < 3 or atoms != fold(" ".join(written))):
        return None
    named = plain_words(name)
    if _letters(words) == _letters(named):
        return 0
    own, theirs = content_words(words), content_words(named)
    if len(own) == 1 or len(theirs) == 1:
        is_adjective = _CONDITION.fullmatch("".join(theirs)) and _ITS_ADJECTIVE.fullmatch(
            "".join(own)
        )
        return 2 if is_adjective else None
    return 1 + (own != theirs) + len(set(own) ^ set(theirs))
