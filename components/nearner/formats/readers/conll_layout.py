"""Which column of a CoNLL file holds what, as its first lines show."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

TAG = re.compile(r"[Oo]|[BILUESMbiluesm][-_]\S.*|[BIES]")
#: What Label Studio puts between a token and its tag.
LABEL_STUDIO = " -X- _ "
NO_TOKEN = ("# ", "-DOCSTART-", "###")
#: What a first line may call the column of tags.
HEADINGS = ("tag", "tags", "label", "labels", "ner", "ne", "class", "type", "bio", "iob")
_LABELLED = re.compile(r"[BILUESM]-\S.*")
_BARE_LABEL = re.compile(r"[^\W\d][^\s,]{,40}( [^\s,]+){,3}")
_NUMBER = re.compile(r"[0-9]{1,12}")


class Layout(NamedTuple):
    width: int
    token: int
    tag: int
    #: The token's start in the original text; its end is in the next column.
    start: int | None
    #: "+" or "-", for whether a space follows.
    space: int | None
    #: Its tags are labels with no B- or I-, so a run of one label is one mention.
    is_bare: bool
    has_tabs: bool

    def is_tag(self, cell: str) -> bool:
        return bool((_BARE_LABEL if self.is_bare else TAG).fullmatch(cell))

    def cells(self, line: str) -> list[str]:
        """Where spaces part the columns, one may still lie in a label or in a token."""
        if self.is_bare and self.has_tabs and "\t" not in line and line.strip():
            return [line]  # Any two words would else pass for a token and its label.
        cells = cells_of(line)
        spare = len(cells) - self.width
        if spare <= 0 or "\t" in line or self.token != 0 or line.startswith("#"):
            return cells
        if self.tag == self.width - 1 and _LABELLED.fullmatch(cells[self.tag]):
            joined, inner = [*cells[: self.tag], " ".join(cells[self.tag :])], cells[self.tag + 1 :]
        else:
            joined, inner = (
                [" ".join(cells[: spare + 1]), *cells[spare + 1 :]],
                cells[1 : spare + 1],
            )
        # With a tag inside, it is two lines that have run together.
        return cells if any(cell == "O" or _LABELLED.fullmatch(cell) for cell in inner) else joined


def cells_of(line: str) -> list[str]:
    line = line.strip()
    if LABEL_STUDIO in line:
        token, _, tag = line.rpartition(LABEL_STUDIO)
        return [token, *LABEL_STUDIO.split(), tag]
    return [cell.strip() for cell in line.split("\t")] if "\t" in line else line.split()


def _has_bare_labels(column: Sequence[str]) -> bool:
    """Whether it is mostly O, and else has labels with no prefix. It may start with its name."""
    labels = [cell for cell in column[column[0].lower() in HEADINGS :] if cell.upper() != "O"]
    if 10 * len(labels) > 7 * len(column) or not all(map(_BARE_LABEL.fullmatch, labels)):
        return False
    return not any(map(_LABELLED.fullmatch, labels)) and not all(map(TAG.fullmatch, labels))


def layout_of(lines: Sequence[str]) -> Layout | None:
    rows = [cells_of(line) for line in lines if line.strip() and not line.startswith(NO_TOKEN)]
    if not rows:
        return None
    width, count = Counter(map(len, rows)).most_common(1)[0]
    if width < 2 or count < 0.6 * len(rows):
        return None
    columns = list(zip(*(row for row in rows if len(row) == width), strict=True))
    is_bare = _has_bare_labels(columns[-1])
    tagged = [
        sum(bool(TAG.fullmatch(cell)) for cell in column) >= 0.6 * count for column in columns
    ]
    if not is_bare and not any(tagged):
        return None
    tag = width - 1 if is_bare else max(at for at in range(width) if tagged[at])
    others = [at for at in range(width) if at != tag]
    numbers = [at for at in others if all(map(_NUMBER.fullmatch, columns[at]))]
    token = next((at for at in others if at not in numbers), others[0])
    start = next((at for at in numbers if at + 1 in numbers and at != token), None)
    if start is not None and int(columns[start + 1][0]) - int(columns[start][0]) != len(
        columns[token][0]
    ):
        start = None
    has_tabs = 2 * sum("\t" in line for line in lines) > count
    # A column of nothing but "-" is a placeholder.
    spaces = (at for at in others if at != token and {"+"} <= set(columns[at]) <= {"+", "-"})
    return Layout(width, token, tag, start, next(spaces, None), is_bare, has_tabs)
