"""`nearner.select`."""

from __future__ import annotations

import os
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any

from spacy.language import Language

from nearner.api import arguments
from nearner.api.arguments import Corpora, Model, PathName, file_errors, logger
from nearner.files import guard
from nearner.files.errors import InputError, NearnerError, NearnerWarning
from nearner.formats.columns import chosen_columns
from nearner.formats.given import DocList, GivenCorpus, documents_in
from nearner.formats.listing import input_files
from nearner.formats.reading import read_records
from nearner.formats.record import Record
from nearner.formats.writers import WRITERS, choose_format
from nearner.formats.writers.base import output_path, warn_of_losses
from nearner.formats.writers.jsonl import as_dict
from nearner.pipes.loading import best_pipeline, describe
from nearner.selection.choosing import choose
from nearner.tagging.options import TagOptions
from nearner.tagging.paths import find_files
from nearner.tagging.run import with_formats
from nearner.tagging.tagger import Tagging

#: The chosen documents are held in memory.
_MOST = 10_000


def _format_of(target: Path | None) -> str:
    with suppress(InputError):
        return choose_format(target, None) if target else "jsonl"
    return "jsonl"


def _annotated(corpora: Sequence[GivenCorpus], encoding: str | None) -> Iterator[Record]:
    for corpus in corpora:
        if isinstance(corpus, DocList):
            yield from (record for _, record in corpus.records())
        else:
            for file in input_files(corpus):
                yield from read_records(file, None, encoding=encoding)


def _skip(error: InputError) -> None:
    warnings.warn(f"skipped: {error}", NearnerWarning, stacklevel=2)


@file_errors()
def select(
    pool: Corpora,
    *,
    model: Model | None = None,
    n: int = 20,
    exclude: Corpora | None = None,
    labels: str | Iterable[str] | None = None,
    format: str | None = None,
    encoding: str | None = None,
    id_column: str | None = None,
    title_column: str | None = None,
    abstract_column: str | None = None,
    output: PathName | None = None,
    to: str | None = None,
) -> list[dict[str, Any]]:
    """The `n` documents of the `pool` that are most worth annotating next, best first.

    Each is a dict with the keys of JSON Lines output, and the model's mentions as `entities`.
    The keywords are the options of `nearner select`; `format` is `--from`.
    """
    arguments.check_count("n", n, 1, _MOST)
    if to is not None and output is None:
        raise NearnerError("`to` is the format of `output`; give that too")
    pools, excluded = arguments.corpora_of(pool, "pool"), arguments.corpora_of(exclude, "exclude")
    files = find_files([one for one in pools if isinstance(one, Path)], None)
    model = best_pipeline() if model is None else model
    target = None if output is None else output_path(arguments.path_of(output, "output"))
    settings = TagOptions(
        model=model.meta["name"] if isinstance(model, Language) else os.fspath(model),
        output_format=to or _format_of(target),
        input_format=format,
        labels=tuple(sorted(arguments.names_of(labels))),
    )
    settings = with_formats(settings, target, None)
    writer, given = WRITERS[settings.output_format].for_output(output), [*pools, *excluded]
    writer.check(target)
    columns = chosen_columns(id_column, title_column, abstract_column)
    records = documents_in(
        pools, files, settings.input_format, encoding=encoding, columns=columns, on_error=_skip
    )
    with guard.replacing(target, arguments.files_of(given)) if target else nullcontext():
        logger.info("Selecting with %s.", describe(settings.model))
        tagging = Tagging(arguments.pipeline_of(model), settings)
        chosen = choose(records, tagging, _annotated(excluded, encoding), n)
        if target:  # Only now is it known which files the Docs came from.
            guard.refuse_inputs(target, arguments.files_of(given))
        if output is not None:
            losses: Counter[str] = Counter()
            writer.save(writer.pieces(chosen, losses), target, tagging.expected)
            warn_of_losses(losses)
    return [as_dict(record) for record in chosen]
