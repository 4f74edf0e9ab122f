"""CoNLL columns: a token a line, with tags in IOB1, IOB2, BILOU or IOBES."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from nearner.files.errors import InputError
from nearner.formats.blocks import DocumentMark, Sentence, documents
from nearner.formats.input_file import InputFile, Items, shown
from nearner.formats.readers.conll_layout import (
    HEADINGS,
    LABEL_STUDIO,
    NO_TOKEN,
    TAG,
    Layout,
    cells_of,
    layout_of,
)
from nearner.formats.record import Mention

_MARK = re.compile(
    r"-DOCSTART-|###MEDLINE:\s*(\S+)"
    r"|#\s*(?:newdoc(?:\s+id)?|doc_?id|document)\s*(?:[=:]\s*(.*)|$)"
)


def recognises(source: InputFile) -> bool:
    if source.head.startswith("-DOCSTART-") or source.suffix in (".conll", ".iob", ".bio"):
        return True
    if not (layout := layout_of(source.head_lines)):
        return False
    rows = [row for row in map(cells_of, source.head_lines) if len(row) == layout.width]
    tags = [row[layout.tag] for row in rows]
    is_table = not TAG.fullmatch(tags[0]) and {"title", "abstract"} & set(map(str.lower, rows[0]))
    if layout.is_bare and (len(tags) < 4 or any(row[layout.token].count(" ") > 2 for row in rows)):
        return False  # Too little to go by, or a table with a column such as blood groups.
    # "Loss of E-cadherin" looks like a tagged token too, but prose has no column of O.
    return len(tags) > 1 and "O" in map(str.upper, tags) and not is_table


def _mentions(tags: Sequence[str], spans: Sequence[tuple[int, int]]) -> list[Mention]:
    """One reading serves every scheme: a tag goes on only a mention that is open with its label."""
    mentions: list[Mention] = []
    open_label = None
    for tag, (start, end) in zip(tags, spans, strict=True):
        prefix, label = tag[0].upper(), tag[2:] or "ENTITY"
        if prefix in "IMLE" and label == open_label:
            mentions[-1] = Mention(mentions[-1].start, end, label)
        elif prefix != "O":
            mentions.append(Mention(start, end, label))
        open_label = label if prefix in "BIM" else None
    return mentions


def _is_joined(before: list[str], row: list[str], layout: Layout) -> bool:
    """Whether the file says that no space came between two tokens."""
    if layout.start is not None:
        return before[layout.start + 1] == row[layout.start]
    if layout.space is not None:
        return before[layout.space] == "-"
    return "SpaceAfter=No" in before[-1]


def _sentence(rows: list[list[str]], layout: Layout) -> Sentence:
    parts, spans = [], []
    end = 0
    for index, row in enumerate(rows):
        gap = "" if index == 0 or _is_joined(rows[index - 1], row, layout) else " "
        parts += [gap, row[layout.token]]
        start, end = end + len(gap), end + len(gap) + len(row[layout.token])
        spans.append((start, end))
    tags = [row[layout.tag] for row in rows]
    if layout.is_bare:
        tags = [tag if tag.upper() == "O" else f"I-{tag}" for tag in tags]
    return Sentence("".join(parts), _mentions(tags, spans))


def _parts(
    source: InputFile, lines: Iterable[str], layout: Layout
) -> Iterator[Sentence | DocumentMark | InputError]:
    rows: list[list[str]] = []
    for number, line in enumerate(lines, 1):
        cells, mark = layout.cells(line), _MARK.match(line)
        if not mark and len(cells) == layout.width and layout.is_tag(cells[layout.tag]):
            if number == 1 and cells[layout.tag].lower() in HEADINGS:
                continue
            rows.append(cells)
        elif mark or not cells:
            if rows:
                yield _sentence(rows, layout)
                rows = []
            if mark:
                yield DocumentMark((mark[1] or mark[2] or "").strip() or None)
        elif line.startswith("#"):
            continue
        elif len(cells) != layout.width:
            yield source.error(number, f"expected {layout.width} columns, found {shown(line)}")
        elif number == 1 and cells[layout.tag].isalpha():
            continue  # A first line that is no token names the columns.
        elif source.with_mentions:
            yield source.error(number, f"{shown(cells[layout.tag])} is no tag such as O or B-Gene")
        else:
            rows.append([*cells[: layout.tag], "O", *cells[layout.tag + 1 :]])
    if rows:
        yield _sentence(rows, layout)


def sentences(source: InputFile) -> Iterator[Sentence | DocumentMark | InputError]:
    if layout := layout_of(source.head_lines):
        return _parts(source, source.lines(), layout)
    if all(line.startswith(NO_TOKEN) for line in source.head.split("\n") if line.strip()):
        return iter([])
    raise source.error(1, "no column of tags such as O, B-Gene and I-Gene")


def _tasks(source: InputFile) -> Iterator[Sentence | DocumentMark | InputError]:
    cause = "read as Label Studio's export, with a document between each two blank lines"
    source.warn("tasks", None, f"{cause}. Its JSON export keeps the ids and the exact text")
    for part in sentences(source):
        yield part
        if isinstance(part, Sentence):
            yield DocumentMark()


def read(source: InputFile) -> Items:
    lines = source.head.split("\n")
    marks = sum(bool(_MARK.match(line)) for line in lines)
    if marks == 1 and lines[0].strip() == "-DOCSTART- -X- O" and LABEL_STUDIO in source.head:
        return documents(source, _tasks(source), marked=True)
    # Many corpora have one mark at the top, and no more.
    marked = marks > 1 or (marks == 1 and len(lines) < 1000)
    return documents(source, sentences(source), marked)
