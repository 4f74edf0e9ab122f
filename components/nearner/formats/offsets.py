"""What a file's offsets count: characters, as nearner's do, or UTF-16 units, or UTF-8 bytes."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import pairwise

from nearner.formats.input_file import InputFile, shown
from nearner.formats.mentions import Spans, offset_fault

CHARACTERS, UTF16, BYTES = "characters", "UTF-16 units", "UTF-8 bytes"
#: Browsers show a CRLF as one line end, and some tools count it so.
_WITHOUT_RETURNS = "characters other than the CR of a CRLF"
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")

#: An annotation's spans, and the text that it quotes, if any.
Quoted = tuple[Spans, str | None]


def to_characters(text: str, unit: str) -> Callable[[int], int]:
    """The function from an offset in `unit` to one in the characters of `text`."""
    if unit == _WITHOUT_RETURNS:
        returns = [found.start() - n for n, found in enumerate(re.finditer("\r\n", text))]
        return lambda offset: offset + bisect_left(returns, offset)
    inner: list[int] = []  # The units that start no character.
    if unit == UTF16 and not text.isascii():
        inner = [found.start() + n for n, found in enumerate(_ASTRAL.finditer(text), 1)]
    elif unit == BYTES:
        inner = [found.start() for found in re.finditer(rb"[\x80-\xbf]", text.encode())]
    return lambda offset: offset - bisect_left(inner, offset)


def from_characters(text: str, offsets: set[int], unit: str) -> dict[int, int]:
    """Each of the `offsets` in `unit`."""
    if unit == CHARACTERS or text.isascii():
        return {offset: offset for offset in offsets}
    encoding, width = ("utf-8", 1) if unit == BYTES else ("utf-16-le", 2)
    counted = {0: 0}
    for start, end in pairwise(sorted({0, *offsets})):
        size = len(text[start:end].encode(encoding, "surrogatepass"))
        counted[end] = counted[start] + size // width
    return counted


def splits_word(text: str, at: int) -> bool:
    return 0 < at < len(text) and text[at - 1 : at + 1].isalnum()


def _fits_words(text: str, start: int, end: int) -> bool:
    if not 0 <= start < end <= len(text) or text[start].isspace() or text[end - 1].isspace():
        return False
    return not splits_word(text, start) and not splits_word(text, end)


def best_reading(
    source: InputFile,
    line: int,
    text: str,
    readings: dict[str, list[Spans]],
    quotes: Sequence[str | None],
) -> list[Spans]:
    """Choose among the annotations' spans as each unit gives them. The first unit is the usual one.

    Quoted text decides. Without it, whole words are only a sign, so the user is told.
    """
    usual, *others = readings
    rivals = [unit for unit in others if readings[unit] != readings[usual]]
    if not rivals:
        return readings[usual]
    if any(quotes):
        faults = {
            unit: sum(bool(offset_fault(text, *pair)) for pair in zip(spans, quotes, strict=True))
            for unit, spans in readings.items()
        }
        return readings[min(faults, key=faults.__getitem__)]
    misfits = {
        unit: sum(not _fits_words(text, *span) for spans in readings[unit] for span in spans)
        for unit in [usual, *rivals]
    }
    best = min(misfits, key=misfits.__getitem__)
    is_likely = (
        usual != CHARACTERS
        or best == UTF16
        or any(offset_fault(text, s, None) for s in readings[usual])
    )
    unit = best if is_likely else usual
    if best != usual or (UTF16 in rivals and misfits[UTF16] == misfits[usual]):
        other = usual if unit != usual else best if best != usual else UTF16
        cause = f"no mention is quoted, so its offsets may count {other}; read as {unit}"
        source.warn("offsets", line, cause)
    return readings[unit]


def in_characters(
    source: InputFile,
    line: int,
    text: str,
    notes: Sequence[Quoted],
    usual: str = CHARACTERS,
    is_certain: bool = False,
) -> list[Spans]:
    """The spans of each of a record's annotations, whatever their offsets count.

    Only the `usual` unit is tried if the format `is_certain` of it.
    """
    readings: dict[str, list[Spans]] = {}
    is_certain = is_certain or not notes or (text.isascii() and "\r\n" not in text)
    others = [] if is_certain else [CHARACTERS, UTF16, BYTES, _WITHOUT_RETURNS]
    for unit in dict.fromkeys([usual, *others]):
        place = to_characters(text, unit)
        readings[unit] = [[(place(a), place(b)) for a, b in spans] for spans, _ in notes]
    quotes = [quoted for _, quoted in notes]
    chosen = best_reading(source, line, text, readings, quotes)
    if not any(quotes):
        places = [span for spans in chosen for span in spans if 0 <= span[0] < span[1] <= len(text)]
        cut = [(a, b) for a, b in places if splits_word(text, a) or splits_word(text, b)]
        if 2 * len(cut) > len(places):
            cause = (
                f"its offsets cut words, as in {shown(text[slice(*cut[0])])}; was its text changed?"
            )
            source.warn("offsets", line, cause)
    return chosen
