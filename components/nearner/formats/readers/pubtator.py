"""PubTator: `id|t|title`, `id|a|abstract`, then a tab-separated line for each annotation.

Passages may have names instead, as in `id|title|`, `id|abstract|` and `id|body|`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from nearner.files.errors import InputError
from nearner.formats.input_file import InputFile, Items, shown
from nearner.formats.mentions import concept_id, locate
from nearner.formats.offsets import in_characters
from nearner.formats.record import Mention, Record

_TEXT = re.compile(r"([^|\t]+)\|([A-Za-z][\w -]{,40})\|(.*)")
_TITLES = ("t", "title", "front")
_NUMBER = re.compile(r"\s*-?\d{1,12}\s*")
_Lines = list[tuple[int, str]]


def recognises(source: InputFile) -> bool:
    """A table may have the header "id|title|abstract", but then no other line has that id."""
    short = any(re.match(r"[^|\t]{1,200}\|[tT]\|", line) for line in source.head_lines[:5])
    named = r"(?i)([^|\t\n]{1,200})\|(title|front)\|.*\n(\1[|\t]|\s*\n\d+\|\2\|)|\d+\|title\|"
    return short or bool(re.match(named, source.head))


def _groups(source: InputFile) -> Iterator[_Lines]:
    group: _Lines = []
    group_id = None
    for number, line in enumerate(source.lines(), 1):
        if not line.strip() or (line.startswith("#") and "|" not in line and "\t" not in line):
            continue
        match = _TEXT.match(line)
        if match and (match[2] in ("t", "T") or match[1].strip() != group_id):
            if group:
                yield group
            group, group_id = [], match[1].strip()
        group.append((number, line))
    if group:
        yield group


def _note(
    source: InputFile, number: int, line: str, record: Record
) -> tuple[int, list[str]] | None:
    """An annotation's line and cells; None for a relation."""
    cells = [cell.strip() for cell in line.split("\t")]
    if len(cells) > 3 and cells[0] != record.id:
        raise source.error(number, f"an annotation of {shown(cells[0])} under {shown(record.id)}")
    offsets = [int(cell) for cell in cells[1:3] if _NUMBER.fullmatch(cell)]
    if len(cells) > 3 and not _NUMBER.fullmatch(cells[1]) and re.match(r"[A-Za-z]", cells[1]):
        return None
    if len(cells) < 5 or len(offsets) < 2 or not cells[4]:
        cause = f"expected id, start, end, mention and label between tabs, found {shown(line)}"
        raise source.error(number, cause)
    return number, cells


def _record(source: InputFile, group: _Lines) -> Record:
    record, kinds, texts, others = Record("", ""), [], [], []
    for number, line in group:
        match = _TEXT.match(line)
        if match and not (match[2] in ("a", "A") and "a" in kinds):
            record.id = match[1].strip()
            kinds.append(match[2].lower())
            texts.append(match[3])
        elif not texts or match:
            raise source.error(number, f"expected 'id|t|title', found {shown(line)}")
        else:
            others.append((number, line))
    while len(texts) > 1 and not texts[-1]:
        texts.pop()
    record.text = texts[0] if len(texts) == 1 else texts[0] + " " + "\n".join(texts[1:])
    record.title_end = len(texts[0]) if kinds[0] in _TITLES else None
    if source.with_mentions:
        notes = [note for number, line in others if (note := _note(source, number, line, record))]
        quoted = [([(int(cells[1]), int(cells[2]))], cells[3]) for _, cells in notes]
        places = in_characters(source, group[0][0], record.text, quoted)
        for (number, cells), spans in zip(notes, places, strict=True):
            start, end = locate(source, record.text, spans, cells[3], number)
            record.mentions.append(Mention(start, end, cells[4], concept_id("".join(cells[5:6]))))
    for number, line in others:
        if "\t" not in line and not line.startswith(f"{record.id} "):  # It may be text.
            raise source.error(number, f"neither a passage nor an annotation: {shown(line)}")
    return record


def read(source: InputFile) -> Items:
    for group in _groups(source):
        try:
            yield _record(source, group)
        except InputError as error:
            yield error
