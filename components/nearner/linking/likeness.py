"""How a mention's text compares with a concept's name."""

from __future__ import annotations

import re
from functools import lru_cache

from nearner.knowledge.keys import keys_of, letters
from nearner.linking.rewording import ORGANS
from nearner.text.concepts import Concept

_WORDS, _STEM = re.compile(r"[^\W\d_]+|\d+"), 5
_FUNCTION_WORDS = frozenset(["of", "the", "in", "and", "with", "to", "s", "type"])


def is_acronym(text: str) -> bool:
    return len(text) <= 6 and text.isalpha() and sum(map(str.isupper, text)) >= 2


def is_words(text: str) -> bool:
    """Whether it is ordinary words, and no symbol."""
    return len(text) > 4 and text[1:].islower()


def spelling_of(text: str, name: str) -> int:
    """2 if the name has the text's letters in their case, 1 if in another case, else 0."""
    own, other = letters(text), letters(name)
    return 2 if other == own else other.lower() == own.lower()


def is_preferred_name(text: str, concept: Concept) -> bool:
    """Once folded, but beginning with the same word. An acronym is never sure enough."""
    name = concept.name or ""
    is_alike = name[:3].lower() == text[:3].lower() and not is_acronym(text)
    return is_alike and keys_of(name)[:1] == keys_of(text)[:1]


@lru_cache(maxsize=1024)
def _stems(text: str) -> frozenset[str]:
    words = _WORDS.findall(text.lower())
    return frozenset([ORGANS.get(word, word)[:_STEM] for word in words]) - _FUNCTION_WORDS


def overlap(text: str, name: str) -> tuple[float, float]:
    """The share of the text's words that the name has, in any form; and the reverse."""
    own, other = _stems(text), _stems(name)
    shared = len(own & other)
    return shared / (len(own) or 1), shared / (len(other) or 1)
