"""Cutting a text that is too long for a pipeline."""

from __future__ import annotations

import re
from collections.abc import Iterator

# A text too long for the pipeline is cut after the first of these that is at hand.
_BREAKS = [re.compile(r".*\n", re.DOTALL), re.compile(r".*[.?!]\s"), re.compile(r".*\s")]


def parts_of(text: str, longest: int) -> Iterator[tuple[int, str]]:
    """The text in parts that the pipeline accepts, each with its offset."""
    start = 0
    while start < len(text):
        end = start + longest
        if end < len(text):
            matches = (pattern.match(text, start + longest // 2, end) for pattern in _BREAKS)
            end = next((match.end() for match in matches if match), end)
        yield start, text[start:end]
        start = end
