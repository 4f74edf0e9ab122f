"""Reading tagged documents, and refusing what only looks like them."""

from __future__ import annotations

import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from nearner.files import guard
from nearner.files.compression import file_name
from nearner.files.errors import InputError, NearnerError, NearnerWarning, import_extra
from nearner.formats.input_file import InputFile, open_input, shown
from nearner.formats.listing import input_files
from nearner.formats.readers.json_record import record_from_dict
from nearner.formats.reading import read_records
from nearner.formats.record import Record
from nearner.summary.folder import FILES

OnError = Callable[[InputError], None]

TAG_FIRST = "give what `nearner tag INPUT -o tagged.jsonl` writes"
#: How the outputs that cannot be read back begin, and what they are.
_DEAD_ENDS = [
    (r"id([\t,])start\1end\1label\1text\1", "a table of mentions, without their sentences"),
    (r"(?is)<!DOCTYPE html>", "a page for people to read"),
    (r'(?s)[\[{].*"phenopacketSchemaVersion"', "phenopackets, without their documents' text"),
]
#: In a reader's error, a way to get at untagged text, which is of no use here.
_ADVICE_TO_TAG = re.compile("--abstract-column|--from text")
#: A file is untagged if so many documents at its start are.
_UNTAGGED = 1000
#: It is odd for so many documents to have no mention between them.
_SUSPECT = 20


def tagged_files(inputs: Iterable[Path]) -> list[Path]:
    """Each file once, in order. A summary that lies in an input folder is no input."""
    files: dict[Path, Path] = {}
    for named in inputs:
        for file in input_files(named):
            if file == named or file.name not in FILES or not (file.parent / guard.SEAL).exists():
                files.setdefault(file.resolve(), file)
    return list(files.values())


def read_tagged(
    file: Path, format: str | None, encoding: str | None, stem: str | None, on_error: OnError
) -> Iterator[Record]:
    """`on_error` gets each bad record, and each untagged one in a file that has tagged ones."""
    name = file_name(file)
    tagged, has_mentions = 0, False
    untagged: list[InputError] = []  # They wait until the file is known to have tags.
    for record in _records(file, format, encoding, stem, on_error):
        if record.is_annotated or record.layers:
            tagged += bool(record.text)
            has_mentions = has_mentions or any(record.all_mentions())
            yield record
        else:
            untagged.append(InputError(name, f"document {shown(record.id)}", "it is not tagged"))
        if tagged:
            for error in untagged:
                on_error(error)
            untagged.clear()
        elif len(untagged) >= _UNTAGGED:
            break
    if untagged:
        raise InputError(name, None, f"holds no tags that can be read; {TAG_FIRST}")
    if tagged >= _SUSPECT and not has_mentions:
        message = f"{name}: none of its {tagged:,} documents has a mention; is it tagged?"
        warnings.warn(message, NearnerWarning, stacklevel=2)


def _records(
    file: Path, format: str | None, encoding: str | None, stem: str | None, on_error: OnError
) -> Iterator[Record]:
    if file.is_file():  # A pipe can be read only once.
        with open_input(file, encoding=encoding) as source:
            if source.first_block.startswith(b"PAR1"):
                yield from _parquet_records(source, on_error)
                return
            start = source.first_block.decode("ascii", "ignore")
            for pattern, kind in _DEAD_ENDS:
                if re.match(pattern, start):
                    raise source.error(None, f"this is {kind}; {TAG_FIRST}")
    try:
        yield from read_records(file, format, on_error=on_error, encoding=encoding, stem=stem)
    except InputError as error:
        if not _ADVICE_TO_TAG.search(error.cause):
            raise
        raise InputError(error.file, None, f"not tagged documents; {TAG_FIRST}") from error


def _parquet_records(source: InputFile, on_error: OnError) -> Iterator[Record]:
    """Its rows have the fields of JSON Lines."""
    arrow = import_extra("pyarrow", "parquet")
    parquet = import_extra("pyarrow.parquet", "parquet")
    source.place = "row"
    try:
        with parquet.ParquetFile(source.path) as table:
            rows = (row for batch in table.iter_batches(256) for row in batch.to_pylist())
            for number, row in enumerate(rows, 1):
                try:
                    record = record_from_dict(source, number, row)
                except InputError as error:
                    on_error(error)
                except NearnerError as error:
                    on_error(source.error(number, str(error)))
                else:
                    record.id = record.id or f"{source.stem}-{number}"
                    yield record
    except (arrow.ArrowException, OSError) as error:
        raise source.error(None, f"damaged or cut short ({error})") from error
