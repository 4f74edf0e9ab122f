"""From inputs to one output: records are read here, and tagged and encoded by the workers."""

from __future__ import annotations

import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from nearner.files.errors import InputError, NearnerError
from nearner.formats.reading import read_records
from nearner.formats.record import PHENOTYPES, Record
from nearner.formats.repeats import noting_repeats
from nearner.formats.writers import WRITERS
from nearner.formats.writers.base import Writer
from nearner.running.workers import Workers
from nearner.tagging.options import TagOptions
from nearner.tagging.tagger import tagger_for
from nearner.tagging.tally import Tally, failed_file, skipped_record

#: A chunk is one task. Its bounds do not depend on the workers, so neither does the output.
CHUNK_CHARACTERS = 200_000
CHUNK_RECORDS = 1000

#: Gives an input's records; its keyword `on_error` takes each bad one.
Input = Callable[..., Iterator[Record]]
Report = Callable[[Tally], None]

#: Held while tagging, since a Dask worker may run several tasks at once in threads.
TAGGING = threading.RLock()


def file_input(path: Path, settings: TagOptions, stem: str | None) -> Input:
    options: dict[str, Any] = {"columns": dict(settings.columns), "encoding": settings.encoding}
    return partial(
        read_records, path, settings.input_format, with_mentions=False, stem=stem, **options
    )


def read_inputs(
    inputs: Iterable[Input], report: Report, keep_going: bool, name: str = "the input"
) -> Iterator[Record]:
    """A fault that ends an input is raised, or with `keep_going` reported."""
    return noting_repeats(_records(inputs, report, keep_going), name)


def _records(inputs: Iterable[Input], report: Report, keep_going: bool) -> Iterator[Record]:
    for read in inputs:
        try:
            yield from read(on_error=lambda error: report(skipped_record(error)))
        except InputError as error:
            if not keep_going:
                raise
            report(failed_file(error))
        else:
            report(Tally(Counter(files=1)))


def tag_to(
    path: Path | None,
    records: Iterable[Record],
    settings: TagOptions,
    workers: Workers,
    report: Report,
    writer: Writer | None = None,
) -> None:
    """Tag the records and save them in their order, by default in one file.

    None is standard output.
    """

    def pieces() -> Iterator[Any]:
        for encoded, tally in workers.map(partial(_tag_chunk, settings), chunks(records)):
            yield from encoded
            report(tally)

    (writer or _writer(settings)).save(pieces(), path, tagger_for(settings).expected)


def _writer(settings: TagOptions) -> Writer:
    name = settings.output_format
    if name not in WRITERS:  # The run checked it, but in a process that may have other packages.
        raise NearnerError(f"a worker lacks the writer '{name}'; install its package there too")
    return WRITERS[name]


def chunks(records: Iterable[Record]) -> Iterator[list[Record]]:
    chunk, size = [], 0
    for record in records:
        record.mentions, record.layers = [], {}  # Not worth sending to a worker.
        chunk.append(record)
        size += len(record.text)
        if size >= CHUNK_CHARACTERS or len(chunk) >= CHUNK_RECORDS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _tag_chunk(settings: TagOptions, records: list[Record]) -> tuple[list[Any], Tally]:
    with TAGGING:
        tagged = tagger_for(settings).tag(records)
    mentions = [mention for record in tagged for mention in record.mentions]
    deletions = sum(record.deleted for record in tagged)
    tally = Tally(Counter(tagged=len(tagged) - deletions, deletions=deletions))
    tally.counts["mentions"] = len(mentions)
    if PHENOTYPES in settings.all_layers:
        tally.counts["phenotypes"] = sum(len(record.layers[PHENOTYPES]) for record in tagged)
    if settings.min_confidence:
        tally.counts["unscored"] = sum(mention.confidence is None for mention in mentions)
    return list(_writer(settings).pieces(tagged, tally.losses)), tally
