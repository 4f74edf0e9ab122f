"""One run of `nearner tag`: every check that needs no tagging, then the work, then the counts."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Sequence
from contextlib import closing, nullcontext
from dataclasses import replace
from itertools import chain
from pathlib import Path

from nearner.collector import collector_frozen
from nearner.files import guard
from nearner.files.errors import InputError, NearnerError, NearnerWarning
from nearner.formats.listing import distinct_stems, with_side_files
from nearner.formats.reading import READERS
from nearner.formats.writers import WRITERS, choose_format
from nearner.formats.writers.base import Writer, means_folder, output_path
from nearner.formats.writers.safe import one_line
from nearner.pipes.loading import describe
from nearner.running.workers import Workers, dask_workers, local_workers
from nearner.tagging import paths
from nearner.tagging.folder import tag_to_folder
from nearner.tagging.options import TagOptions
from nearner.tagging.stream import Input, file_input, read_inputs, tag_to
from nearner.tagging.tagger import tagger_for
from nearner.tagging.tally import Progress


def run(
    inputs: Sequence[Path],
    fetched: Input | None,
    output: str | None,
    settings: TagOptions,
    jobs: int,
    scheduler: str | None,
) -> int:
    """Tag the files in `inputs`, then the `fetched` records, and give the exit status."""
    target = output_path(output)
    folder = target if means_folder(output) else None
    settings = with_formats(settings, target, folder)
    writer = WRITERS[settings.output_format].for_output(output)
    if writer.makes_folder:  # It is one output, however many inputs there are.
        folder = None
    if scheduler:  # Its workers start in other folders.
        inputs = [path if path == paths.STDIN else path.absolute() for path in inputs]
        folder = folder and folder.absolute()
        files_by_label = zip(settings.terms, settings.term_files, strict=True)
        terms = tuple((label, str(file.absolute())) for (label, _), file in files_by_label)
        settings = replace(settings, terms=terms)
        if Path(settings.model, "config.cfg").is_file():
            settings = replace(settings, model=str(Path(settings.model).absolute()))
    files = paths.find_files(inputs, target if writer.makes_folder else folder)
    _check_output(target, folder, list(files), fetched is not None, writer)
    if not files and (settings.input_format or settings.encoding or settings.columns):
        message = (
            "--from, --encoding and the names of columns apply only to files, and none is given"
        )
        warnings.warn(message, NearnerWarning, stacklevel=2)
    read = chain(with_side_files(files), settings.term_files)
    with nullcontext() if folder else guard.replacing(target, read):
        print(one_line(f"Tagging with {describe(settings.model)}"), file=sys.stderr)
        tagger_for(settings)
        with (
            collector_frozen(),
            dask_workers(scheduler) if scheduler else local_workers(jobs) as workers,
            closing(Progress(len(files), bool(target) or not sys.stdout.isatty())) as progress,
        ):
            if folder:
                tag_to_folder(folder, files, settings, workers, progress.add)
            else:
                _tag_to_one(target, list(files), fetched, settings, writer, workers, progress)
    return progress.finish()


def _tag_to_one(
    target: Path | None,
    files: list[Path],
    fetched: Input | None,
    settings: TagOptions,
    writer: Writer,
    workers: Workers,
    progress: Progress,
) -> None:
    paths.remove_drafts([] if target is None or guard.is_stream(target) else [target])
    stems = distinct_stems(files)
    sources = [file_input(file, settings, stems.get(file)) for file in files]
    # A file is whole or absent. Standard output cannot be taken back, so it gets the rest.
    records = read_inputs([*sources, *filter(None, [fetched])], progress.add, target is None)
    tag_to(target, records, settings, workers, progress.add, writer)


def with_formats(settings: TagOptions, target: Path | None, folder: Path | None) -> TagOptions:
    reader = settings.input_format and settings.input_format.lower()
    if reader and reader not in READERS:
        raise NearnerError(f"unknown input format {reader!r}; choose from {', '.join(READERS)}")
    writer = choose_format(target, settings.output_format or ("jsonl" if folder else None))
    for layer in settings.all_layers:
        if not WRITERS[writer].holds_layer(layer):
            able = ", ".join(name for name, w in WRITERS.built_in.items() if w.holds_layer(layer))
            raise NearnerError(f"{writer} has no place for --{layer}; choose from {able}")
    WRITERS[writer].check_installed()
    layers = tuple(dict.fromkeys([*settings.layers, *WRITERS[writer].needs_layers]))
    return replace(settings, input_format=reader, output_format=writer, layers=layers)


def _check_output(
    target: Path | None, folder: Path | None, files: list[Path], fetches: bool, writer: Writer
) -> None:
    if folder is None:
        writer.check(target)
        return
    if fetches or any(f == paths.STDIN or f.is_fifo() or f.is_char_device() for f in files):
        example = f"tagged{writer.extensions[0]}"
        cause = f"a folder as output needs files as input; name a file, such as {example}"
        raise InputError(folder, None, cause)
