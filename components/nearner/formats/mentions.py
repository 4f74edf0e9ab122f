"""Checking mentions against their text, and the rule for those that overlap."""

from __future__ import annotations

import re
import unicodedata
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from nearner.files.errors import InputError, NearnerWarning
from nearner.formats.input_file import InputFile, shown
from nearner.formats.record import Mention, Record
from nearner.text.spelling import plain_spelling

Spans = Sequence[tuple[int, int]]

#: What corpora write where a mention has no concept.
_NO_ID = {"", "-", "-1", "None", "null"}
_NOT_QUOTED = re.compile(r'["\s]|\[?(\.\.\.|…)\]?')
_NUDGES = (0, 1, -1, 2, -2)
#: How many of a file's moved mentions get a warning of their own.
_NAMED = 10


def concept_id(written: object) -> str | None:
    text = str(written).strip()
    return None if text in _NO_ID else text


def _essence(text: str) -> str:
    # Corpora blank out quotation marks and line ends when they quote a mention, and mark its gaps.
    return _NOT_QUOTED.sub("", unicodedata.normalize("NFC", text)).casefold()


def _is_in_ascii(quoted: str, found: str) -> bool:
    """Whether `quoted` is `found` as a tool that knows only ASCII has it: "TGF-b" or "TGF-beta"."""
    if found.isascii() or not quoted.isascii():
        return False
    if _essence(quoted) == _essence(plain_spelling(found)):
        return True
    pairs = [pair for pair in zip(quoted, found, strict=False) if pair[1].isascii()]
    return len(quoted) == len(found) and bool(pairs) and all(a == b for a, b in pairs)


def offset_fault(text: str, spans: Spans, quoted: str | None) -> str | None:
    """Why `spans` are not the place of `quoted` in `text`, or None if they are."""
    for start, end in spans:
        if not 0 <= start < end <= len(text):
            return f"offsets {start}-{end} are no span of a text of {len(text)} characters"
    found = " ".join(text[start:end] for start, end in spans)
    if not quoted or found == quoted:
        return None
    # A mention in fragments may be quoted by its fragments, or whole.
    if _essence(quoted) in (_essence(found), _essence(text[spans[0][0] : spans[-1][1]])):
        return None
    if _is_in_ascii(quoted, found):
        return None
    offsets = ";".join(f"{start}-{end}" for start, end in spans)
    return f"offsets {offsets} hold {shown(found)}, but the annotation quotes {shown(quoted)}"


def _nudged(text: str, spans: Spans, quoted: str) -> Spans | None:
    """The spans, each moved by a character or two to where its part of `quoted` is."""
    if len(quoted) != sum(end - start + 1 for start, end in spans) - 1:
        return None
    moved = []
    for start, end in spans:
        part, quoted = quoted[: end - start], quoted[end - start + 1 :]
        near = (
            at for at in (start + by for by in _NUDGES) if at >= 0 and text.startswith(part, at)
        )
        if not 0 < len(part) == end - start or (at := next(near, None)) is None:
            return None
        moved.append((at, at + len(part)))
    return moved


def locate(
    source: InputFile,
    text: str,
    spans: Spans,
    quoted: str | None,
    line: int,
    file: Path | None = None,
) -> tuple[int, int]:
    """A mention's start and end, checked against its quoted text, on `line` of `file` or `source`.

    A mention in fragments runs from the first to the last.
    """
    if fault := offset_fault(text, spans, quoted):
        error = InputError(file, f"line {line}", fault) if file else source.error(line, fault)
        if not (moved := _nudged(text, spans, quoted or "")):
            raise error
        spans = moved
        source.adjusted["moved"] += 1
        if source.adjusted["moved"] <= _NAMED:
            warnings.warn(f"{error}; moved to fit", NearnerWarning, stacklevel=2)
    ordered = sorted(spans)
    if any(text[a[1] : b[0]].strip() for a, b in pairwise(ordered)):
        source.adjusted["discontinuous"] += 1
    return ordered[0][0], max(end for _, end in ordered)


def shifted(mentions: Iterable[Mention], by: int) -> list[Mention]:
    return [
        Mention(m.start + by, m.end + by, m.label, m.kb_id, m.confidence, m.attributes)
        for m in mentions
    ]


def trimmed(mention: Mention, text: str) -> Mention:
    """The mention without the white space at its ends."""
    covered = text[mention.start : mention.end]
    if len(stripped := covered.strip()) == len(covered):
        return mention
    start = mention.end - len(covered.lstrip())
    return replace(mention, start=start, end=start + len(stripped))


def in_order(mentions: Iterable[Mention]) -> list[Mention]:
    return sorted(mentions, key=lambda mention: (mention.start, -mention.end))


def without_overlapped(record: Record, others: Sequence[Mention]) -> Record:
    """The record without its mentions that overlap one of `others`."""
    kept = [m for m in record.mentions if all(m.end <= o.start or o.end <= m.start for o in others)]
    return replace(record, mentions=kept)


def without_overlaps(mentions: Iterable[Mention]) -> list[Mention]:
    """Where mentions overlap, keep the longest, and of equals the first. In text order."""
    ordered = in_order(mentions)
    if all(a.end <= b.start for a, b in pairwise(ordered)):
        return ordered
    taken = bytearray(max(mention.end for mention in ordered))
    kept = []
    for mention in sorted(ordered, key=lambda mention: mention.start - mention.end):
        if taken.find(1, mention.start, mention.end) < 0:
            taken[mention.start : mention.end] = b"\1" * (mention.end - mention.start)
            kept.append(mention)
    return in_order(kept)
