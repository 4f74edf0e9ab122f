"""CSV and TSV: a header row, then a document a row. A workbook's sheets are read the same way."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from nearner.files.errors import InputError, NearnerError
from nearner.files.tables import columns_named, plain_header, split_rows_or_errors
from nearner.formats.attributes import value_from_text
from nearner.formats.columns import ROLES, find_columns, first_id
from nearner.formats.input_file import InputFile, Items, shown, titled_record
from nearner.formats.markup import without_markup
from nearner.formats.readers import label_studio
from nearner.formats.readers.json_record import MENTION_KEYS, record_from_dict
from nearner.formats.record import Record
from nearner.formats.unused import note_unused

TAKES_COLUMNS = ROLES

#: The header may come after this many rows of captions.
_HEADER_ROWS = 20
_PUBMED_EXPORT = {"pmid", "title", "citation", "firstauthor", "journalbook"}
_MENTION_TABLE = {"start", "end", "label", "text"}
_NO_ABSTRACT = ("[No abstract available]", "No abstract available")
#: A few words that are no id, and no sentence that has broken out of its cell.
_HEADING = re.compile(r"\D\S*( +\S+){,7}(?<![.,;])")
#: Each row with its line, or its fault.
Rows = Iterator[tuple[int, list[str] | InputError]]


def _is_header(source: InputFile, cells: list[str]) -> bool:
    found = find_columns(cells, source.columns)
    has_text = found.keys() & {"title", "abstract"} or label_studio.is_flat(dict.fromkeys(cells))
    return bool(has_text) and source.columns.keys() <= found.keys()


def recognises(source: InputFile) -> bool:
    if source.suffix in (".csv", ".tsv") or source.columns:
        return True
    found = islice(split_rows_or_errors(source.head_lines, source.name), _HEADER_ROWS)
    rows = [cells for _, cells in found if isinstance(cells, list)]
    for index, cells in enumerate(rows):
        if len(cells) > 1 and _is_header(source, cells):
            # Prose can start "Title, abstract, and ...", but then no rows of that width follow.
            alike = sum(len(row) == len(cells) for row in rows[index + 1 :])
            has_id = "id" in find_columns(cells, {})
            return has_id or 2 * alike > len(rows) - index - 1
    return False


def _refusal(source: InputFile, header: list[str]) -> str | None:
    """Why a table with this header holds no documents."""
    names = set(map(plain_header, header))
    if names >= _PUBMED_EXPORT and "abstract" not in find_columns(header, source.columns):
        return (
            "PubMed's CSV export has no abstracts. In PubMed, choose Save, then the format "
            "'PubMed', and give that file; or fetch these PMIDs with `nearner tag --pmid`"
        )
    if names >= _MENTION_TABLE and not source.columns:
        return (
            "a table of mentions, without their documents' text. Give the documents as JSON "
            "Lines, or, to tag the mentions themselves, --abstract-column text"
        )
    return None


def find_header(source: InputFile, rows: Rows) -> list[str]:
    seen = []
    for number, cells in islice(rows, _HEADER_ROWS):
        if isinstance(cells, list) and _is_header(source, cells):
            if cause := _refusal(source, cells):
                raise source.error(number, cause)
            return cells
        seen.append((number, cells if isinstance(cells, list) else []))
    number, cells = max(seen, key=lambda row: len(row[1]), default=(1, []))
    if source.columns:
        cause = f"no header row with the columns {', '.join(map(shown, source.columns.values()))}"
    else:
        cause = "no column named title, abstract or text; name one with --abstract-column"
    raise source.error(number, f"{cause} (found {', '.join(map(shown, cells[:12]))})")


class _Table:
    def __init__(self, source: InputFile, header: list[str]) -> None:
        self.source, self.header = source, header
        self.found = find_columns(header, source.columns)
        #: A row that stops short of this many cells lacks its title or its abstract.
        self.needed = 1 + max(self.found.get(role, [0])[0] for role in ("title", "abstract"))
        self._mentions = self.found.get("mentions") or columns_named(header, MENTION_KEYS)
        self._is_label_studio = label_studio.is_flat(dict.fromkeys(header))

    def _first(self, role: str, cells: list[str]) -> tuple[int | None, str]:
        texts = ((at, cells[at].strip()) for at in self.found.get(role, []))
        return next(
            ((at, text) for at, text in texts if text and text not in _NO_ABSTRACT), (None, "")
        )

    def _is_annotated(self, cells: list[str]) -> bool:
        """Whether a cell holds mentions as JSON."""
        return (
            self._is_label_studio
            or any(
                re.match(r'\[\s*\{\s*"(start|end)', cell) and '"labels"' in cell for cell in cells
            )
            or any(re.match(r'\[\s*(\]|\[\s*\d|\{\s*")', cells[at]) for at in self._mentions)
        )

    def _annotated_record(self, line: int, cells: list[str]) -> Record:
        texts = {at for role in ("title", "abstract") for at in self.found.get(role, [])}
        values = [
            value_from_text(cell) if cell.startswith("[") and at not in texts else cell
            for at, cell in enumerate(cells)
        ]
        fields = dict(zip(self.header, values, strict=False))
        if label_studio.is_flat(fields):
            return label_studio.record_of(self.source, line, fields)
        named = {
            plain_header(k) if plain_header(k) in MENTION_KEYS else k: v for k, v in fields.items()
        }
        return record_from_dict(self.source, line, {k: v for k, v in named.items() if v != ""})

    def record(self, line: int, cells: list[str]) -> Record:
        if self._is_annotated(cells):
            return self._annotated_record(line, cells)
        # Data frames write whole numbers as "123.0" in a column that has gaps.
        ids = ((self.header[at], cells[at].strip()) for at in self.found.get("id", []))
        record_id = re.sub(r"^(\d+)\.0$", r"\1", first_id(ids))
        (title_at, title), (abstract_at, abstract) = (
            self._first(r, cells) for r in ("title", "abstract")
        )
        if abstract_at is not None and plain_header(self.header[abstract_at]) != "text":
            abstract = without_markup(abstract)
        record = titled_record(record_id, without_markup(title), abstract)
        unused = (
            (name, _as_json(cell))
            for at, (name, cell) in enumerate(zip(self.header, cells, strict=False))
            if at not in (title_at, abstract_at) and cell not in _NO_ABSTRACT
        )
        note_unused(self.source, unused, record.text, has_abstract="abstract" in self.found)
        return record.mark_unannotated()


def _as_json(cell: str) -> object:
    """Data frames write their lists as Python does, which is near enough to be recognised."""
    if not cell.startswith(("[", "{")):
        return cell
    return value_from_text(cell.translate({39: '"', 40: "[", 41: "]"}))


def records(source: InputFile, header: list[str], rows: Rows) -> Items:
    table, width = _Table(source, header), len(header)
    for number, cells in rows:
        if isinstance(cells, InputError):
            yield cells
        elif cells == header:
            continue  # Exports that were joined end to end.
        elif len(cells) == 1 and width > 2 and _HEADING.fullmatch(cells[0].strip()):
            cause = f"a line of one cell is left out, as a heading between rows: {shown(cells[0])}"
            source.warn(f"heading {number}", number, cause)
        elif any(map(str.strip, cells[width:])) or len(cells) < min(max(table.needed, 2), width):
            cause = f"{len(cells)} cells under a header of {width}; check its quotation marks"
            yield source.error(number, cause)
        else:
            if len(cells) < width and any(header[len(cells) :]):
                cause = f"{len(cells)} cells under a header of {width}; the last are read as empty"
                source.warn("short", number, cause)
            try:
                yield table.record(number, cells + [""] * (width - len(cells)))
            except NearnerError as error:
                yield error if isinstance(error, InputError) else source.error(number, str(error))


def read(source: InputFile) -> Items:
    rows = split_rows_or_errors(source.lines(), source.name)
    return records(source, find_header(source, rows), rows)
