"""What a word is: a run of letters and digits, or one other visible character."""

from __future__ import annotations

import re

LETTER_OR_DIGIT, ACCENT = r"[^\W_]", r"[\u0300-\u036f]"
#: Combining accents stay with their letter.
WORD = rf"{LETTER_OR_DIGIT}+(?:{ACCENT}+{LETTER_OR_DIGIT}*)*|\S"
_WORDS = re.compile(WORD)


def split_words(text: str) -> list[str]:
    """The tokens of `text` that are not white space."""
    return _WORDS.findall(text)


def word_spans(text: str) -> list[tuple[int, int]]:
    """The character offsets of `split_words(text)`."""
    return [match.span() for match in _WORDS.finditer(text)]
