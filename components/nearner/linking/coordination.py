"""Mentions that name several concepts: "breast and ovarian cancer", "BRCA1/2"."""

from __future__ import annotations

import re
from collections.abc import Iterator

_JOINER = re.compile(r" (?:, )?(?:and / or|and|or|&) | / | , ")
_LAST_NUMBER = re.compile(r"(?:\d+[a-zA-Z]?|alpha|beta|gamma|delta|\b[IVX]+|[A-Z]|\b[a-z])$")
_NUMBER = re.compile(r"(?:- )?(\d+[a-zA-Z]?|alpha|beta|gamma|delta|[IVX]+|[A-Za-z])(?: (.*))?")
_MOST_PARTS, _MOST_WORDS = 8, 30


def may_be(text: str) -> bool:
    return bool(_JOINER.search(text))


def readings(text: str) -> Iterator[list[str]]:
    """The ways to read a coordination, each as the whole wording of its parts."""
    parts = _JOINER.split(text)
    if not 1 < len(parts) <= _MOST_PARTS or text.count(" ") > _MOST_WORDS:
        return
    yield from _numbered(parts)
    first, last = parts[0].split(), parts[-1].split()
    for shared in range(len(last) - 1, 0, -1):  # breast and ovarian cancer
        yield [*(" ".join([part, *last[-shared:]]) for part in parts[:-1]), parts[-1]]
    for shared in range(len(first) - 1, 0, -1):  # cancer of the breast and ovary
        yield [parts[0], *(" ".join([*first[:shared], part]) for part in parts[1:])]
    yield parts


def _numbered(parts: list[str]) -> Iterator[list[str]]:
    """The later parts are only numbers or letters, as in "MMP-2 and -9"."""
    first = _LAST_NUMBER.search(parts[0])
    others = [found for found in map(_NUMBER.fullmatch, parts[1:]) if found]
    if first and len(others) == len(parts) - 1:
        stem, rest = parts[0][: first.start()], others[-1][2] or ""
        numbers = [first[0], *(found[1] for found in others)]
        yield [f"{stem}{number} {rest}".strip() for number in numbers]
