"""Keeping text as text in any output. One character replaces one, so offsets stay true."""

from __future__ import annotations

import re
from collections import Counter

_SURROGATES = re.compile(r"[\ud800-\udfff]")
_CONTROLS = r"\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff"
_UNPRINTABLE = re.compile(f"[{_CONTROLS}]")
_NOT_IN_A_LINE = re.compile(rf"[\t\n{_CONTROLS}]")
_NOT_IN_A_WORD = re.compile(rf"[\s|{_CONTROLS}]")


def encodable(text: str) -> str:
    """Replace halves of surrogate pairs, which UTF-8 cannot hold."""
    return text if text.isascii() else _SURROGATES.sub("\ufffd", text)


def utf8(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:
        return encodable(text).encode()


def printable(text: str) -> str:
    """Blank out control characters other than tab and line feed."""
    return _UNPRINTABLE.sub(" ", text)


def one_line(text: str) -> str:
    """Blank out all control characters and line breaks."""
    return _NOT_IN_A_LINE.sub(" ", text)


def one_word(text: str) -> str:
    """An id or a label as one field of a line that is split at spaces, tabs or bars."""
    return _NOT_IN_A_WORD.sub("_", text) or "_"


def file_stem(id: str, used: Counter[str]) -> str:
    """A harmless name that is new even to a file system that ignores case."""
    name = re.sub(r"[^\w.-]|^[.-]", "_", id[:60]) or "_"
    used[name.casefold()] += 1
    count = used[name.casefold()]
    return name if count == 1 else f"{name}~{count}"


def spreadsheet_cell(text: str) -> str:
    """One line that no spreadsheet takes for a formula: an apostrophe is added where needed."""
    text = one_line(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
