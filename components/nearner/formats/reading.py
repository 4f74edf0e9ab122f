"""Reading records from a file, a folder or standard input, in any format that nearner knows."""

from __future__ import annotations

import os
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Protocol

import catalogue

from nearner import registry
from nearner.files.errors import InputError, NearnerError, NearnerWarning
from nearner.formats.columns import ROLES
from nearner.formats.input_file import COMPRESSED, MAX_TEXT, InputFile, Items, open_input, shown
from nearner.formats.listing import distinct_stems, input_files
from nearner.formats.lookalikes import lookalike
from nearner.formats.readers import (
    bioc,
    brat,
    conll,
    docbin,
    europepmc,
    jats,
    jsonl,
    lines,
    medline,
    opennlp,
    pubmed,
    pubmed_text,
    pubtator,
    ris,
    table,
    task1b,
    text,
    webanno,
    wos,
    xlsx,
)
from nearner.formats.readers.outside import OutsideReader
from nearner.formats.record import Record
from nearner.formats.unused import warn_of_unused


class Reader(Protocol):
    def recognises(self, source: InputFile) -> bool: ...

    def read(self, source: InputFile) -> Items: ...


# The first to recognise a file reads it.
_BUILT_IN: dict[str, Reader] = {
    "docbin": docbin,
    "xlsx": xlsx,
    "brat": brat,
    "task1b": task1b,
    "pubmed": pubmed,
    "jats": jats,
    "bioc": bioc,
    "europepmc": europepmc,
    "jsonl": jsonl,
    "webanno": webanno,
    "pubtator": pubtator,
    "medline": medline,
    "ris": ris,
    "wos": wos,
    "pubmed-text": pubmed_text,
    "opennlp": opennlp,
    "conll": conll,
    "csv": table,
    "tsv": table,
    "text": text,
    "lines": lines,
    # The JSON reader knows these tools' records by their keys.
    **dict.fromkeys(["label-studio", "doccano", "prodigy"], jsonl),
}
#: By the names that `--from` takes.
READERS = registry.Parts[Reader](registry.readers, OutsideReader, _BUILT_IN)

# Many formats share these, so here an outside reader gets only what would else be plain text.
_SHARED_EXTENSIONS = (".txt", ".xml", ".json", ".jsonl", ".csv", ".tsv")
# A file of these kinds is never empty unless its download or copy failed.
_NEVER_EMPTY = (*COMPRESSED, ".xml", ".nxml", ".spacy", ".xlsx")


@lru_cache(maxsize=1)
def _outside_readers(registered: tuple[object, ...]) -> dict[str, Reader]:
    """Those that load. Looking for them is slow, so it is redone only when `registered` changes."""
    readers = {}
    for name in (name for name in READERS if name not in _BUILT_IN):
        try:
            readers[name] = READERS[name]
        except (NearnerError, TypeError, AttributeError) as error:
            warnings.warn(f"the reader '{name}' is left out: {error}", NearnerWarning, stacklevel=2)
    return readers


def _format_of(source: InputFile) -> str:
    registered = catalogue.Registry(registry.readers.namespace).get_all()
    outside = _outside_readers(tuple(registered.items()))
    claimed = next((name for name in outside if outside[name].recognises(source)), None)
    if claimed and source.suffix not in _SHARED_EXTENSIONS:
        return claimed
    found = next((name for name in _BUILT_IN if _BUILT_IN[name].recognises(source)), None)
    if name := (claimed or found) if found in ("text", None) else found:
        return name
    kind, advice = lookalike(source) or ("another format", "convert it to JSON Lines")
    raise source.error(
        None,
        f"not a format that nearner reads: it looks like {kind}, and starts {shown(source.head)}. "
        f"{advice[0].upper()}{advice[1:]}; or, to take it all as plain text, give --from text",
    )


def _warn_of_idle_columns(source: InputFile, format: str) -> None:
    for role, name in source.columns.items():
        if role not in getattr(READERS[format], "TAKES_COLUMNS", ()):
            message = f"--{role}-column {shown(name)} does not apply to the {format} format"
            warnings.warn(message, NearnerWarning, stacklevel=2)


def recognise(
    file: Path, encoding: str | None = None, columns: Mapping[str, str] | None = None
) -> str:
    """The name of a file's format."""
    with open_input(file, columns, encoding) as source:
        return _format_of(source)


def _items(source: InputFile, format: str | None) -> Items:
    if not source.first_block.strip(b" \t\r\n\xef\xbb\xbf") and len(source.first_block) < 1000:
        if source.path.suffix.lower() in _NEVER_EMPTY and source.path.stat().st_size == 0:
            raise source.error(None, "the file is empty; was it cut short?")
        warnings.warn(f"{source.name} is empty", NearnerWarning, stacklevel=2)
        return
    reader = READERS[name := format or _format_of(source)]
    _warn_of_idle_columns(source, name)
    has_mentions = getattr(reader, "HOLDS_MENTIONS", True)
    number = 0
    for number, item in enumerate(reader.read(source), 1):
        source.end_record()
        if isinstance(item, Record):
            item.id = item.id or f"{source.stem}-{number}"
            if not has_mentions:
                item.mark_unannotated()
            if not item.text and not item.deleted:
                source.warn(
                    "empty", None, f"a record has no text, and the first is {shown(item.id)}"
                )
            if len(item.text) > MAX_TEXT:
                cause = f"its text is over the limit of {MAX_TEXT:,} characters"
                item = InputError(source.name, f"record {number}", cause)
        yield item
    warn_of_unused(source)
    if format and not number and not reader.recognises(source):
        raise source.error(
            None, f"no records in the {format} format; it starts {shown(source.head)}"
        )


def read_records(
    path: str | os.PathLike[str],
    format: str | None = None,
    *,
    on_error: Callable[[InputError], None] | None = None,
    columns: Mapping[str, str] | None = None,
    adjusted: Counter[str] | None = None,
    encoding: str | None = None,
    with_mentions: bool = True,
    stem: str | None = None,
) -> Iterator[Record]:
    """Stream the records of a file, a folder or "-", with their mentions as the file has them.

    `on_error` gets each bad record, and reading goes on; without it, the error is raised. A fault
    that ends a file is always raised. `columns` names a table's column for each of `ROLES`.
    `adjusted` counts the mentions that were "discontinuous", or "moved" to their quoted text.
    `encoding` is that of every file that has no byte-order mark. Unless `with_mentions`, a reader
    may leave them out, and finds no fault in them. `stem` names a file's records that have no id.
    """
    if format and format not in READERS and (format := format.lower()) not in READERS:
        raise NearnerError(
            f"unknown input format {shown(format)}; choose from {', '.join(READERS)}"
        )
    columns = {role: name for role, name in (columns or {}).items() if name}
    if unknown := columns.keys() - set(ROLES):
        raise NearnerError(f"unknown column {shown(min(unknown))}; choose from {', '.join(ROLES)}")
    files = input_files(path)
    stems = distinct_stems(files)
    for file in files:
        with open_input(file, columns, encoding) as source:
            source.with_mentions, source.stem = with_mentions, stem or stems.get(file, source.stem)
            for item in _items(source, format):
                if isinstance(item, Record):
                    yield item
                elif on_error:
                    on_error(item)
                else:
                    raise item
            if adjusted is not None:
                adjusted.update(source.adjusted)
