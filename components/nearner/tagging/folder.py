"""A folder as output: a file for each input file, and a rerun does only what is missing."""

from __future__ import annotations

import warnings
from collections import Counter
from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from nearner.files.atomic import atomic_path
from nearner.files.errors import InputError, NearnerWarning
from nearner.formats.listing import distinct_stems
from nearner.formats.writers import WRITERS
from nearner.running.workers import Workers
from nearner.tagging import ledger
from nearner.tagging.ledger import Stamp, Stamps
from nearner.tagging.naming import is_orphan, name_outputs, warn_of_old_outputs
from nearner.tagging.options import TagOptions
from nearner.tagging.paths import remove_drafts
from nearner.tagging.stream import TAGGING, Report, file_input, read_inputs, tag_to
from nearner.tagging.tagger import tagger_for
from nearner.tagging.tally import Tally, failed_file


@dataclass(frozen=True)
class _Job:
    file: Path
    #: What its documents are named after, if another input has the same stem.
    stem: str | None
    folder: Path
    #: The output's path in the folder.
    name: str
    source: str
    recipe: str
    settings: TagOptions
    #: The output is there, but not as nearner wrote it, and so may hold a user's corrections.
    is_changed: bool


def tag_to_folder(
    folder: Path, files: Mapping[Path, Path], settings: TagOptions, workers: Workers, report: Report
) -> None:
    """`files` maps each input file to its path below the folder that it was found in."""
    extension = WRITERS[settings.output_format].extensions[0]
    store = Stamps(folder)
    recipe, stamps = ledger.recipe_of(settings), store.of_format(extension)
    names, stems = name_outputs(folder, files, stamps, extension), distinct_stems(files)
    jobs = []
    for file, name in names.items():
        stamp, exists = stamps.get(name), (folder / name).is_file()
        is_changed = bool(stamp and exists and not _is_as_written(folder / name, stamp))
        source = ledger.source_of(file, folder)
        job = _Job(file, stems.get(file), folder, name, source, recipe, settings, is_changed)
        if stamp and _is_done(job, stamp):
            if stamp.source != source and is_orphan(folder, stamp):
                store.save(name, replace(stamp, source=source))
            kept = Counter(kept_files=1, skipped_before=stamp.skipped)
            report(Tally(kept, messages=stamp.messages))
        else:
            jobs.append(job)
    redone = [job.name for job in jobs if not job.is_changed]
    warn_of_old_outputs(folder, stamps, set(names.values()), redone, recipe)
    outputs = [folder / name for name in names.values()]
    outputs += [store.path(name) for name in names.values()]
    remove_drafts(outputs)
    _run(jobs, workers, report)
    remove_drafts(outputs)  # Those of Dask workers that died.


def _is_as_written(output: Path, stamp: Stamp) -> bool:
    if stamp.output is None:  # Release 0.1.0 kept only the size.
        return stamp.size in (None, output.stat().st_size)
    return stamp.output == ledger.digest_of(output)


def _is_done(job: _Job, stamp: Stamp) -> bool:
    whole = stamp.size is not None and (job.folder / job.name).is_file() and not job.is_changed
    return whole and stamp.recipe == job.recipe and stamp.digest == ledger.digest_of(job.file)


def _run(jobs: list[_Job], workers: Workers, report: Report) -> None:
    """Workers take whole files if there are enough to share out evenly, else chunks of each."""
    sizes = {job: job.file.stat().st_size if job.file.exists() else 0 for job in jobs}
    even = 2 * workers.count * max(sizes.values(), default=0) <= sum(sizes.values())
    if workers.count == 1 or not (even or workers.remote):
        for job in jobs:
            _tag_file(job, workers, report)
        return
    largest_first = sorted(jobs, key=sizes.__getitem__, reverse=True)
    for _, tally in workers.as_finished(_tag_file_alone, largest_first):
        report(tally)


def _tag_file_alone(job: _Job) -> Tally:
    tally = Tally()
    with TAGGING, warnings.catch_warnings(record=True) as caught:
        tagger_for(job.settings)  # A pipeline that cannot be loaded ends the run, not one file.
        warnings.simplefilter("always", NearnerWarning)
        _tag_file(job, Workers(), tally.add)
    tally.messages += [f"warning: {warning.message}" for warning in caught]
    return tally


def _tag_file(job: _Job, workers: Workers, report: Report) -> None:
    tally = Tally()

    def note(more: Tally) -> None:
        tally.add(more)
        report(more)

    output = job.folder / job.name
    stamp = Stamp(job.source, ledger.digest_of(job.file) or "", job.recipe)
    # Until the new one is whole, the stamp vouches for the output that is there, if that is ours.
    stamp.output = "" if job.is_changed else ledger.digest_of(output) or ""
    Stamps(job.folder).save(job.name, stamp)
    records = read_inputs(
        [file_input(job.file, job.settings, job.stem)], note, keep_going=False, name=str(job.file)
    )
    try:
        with atomic_path(output) if job.is_changed else nullcontext(output) as draft:
            tag_to(draft, records, job.settings, workers, note)
            if job.is_changed and not _begins_with(draft, output):
                cause = "has been changed since nearner wrote it; to have it made again, remove it"
                raise InputError(output, None, cause)
    except InputError as error:
        # Nothing was written for the records before the fault, so they do not count as tagged.
        lost = {
            key: -tally.counts[key] for key in ("tagged", "deletions", "mentions", "phenotypes")
        }
        report(Tally(Counter(lost)))
        report(failed_file(error))
        if output.exists() and not job.is_changed:
            report(Tally(messages=[f"warning: {output} is from an earlier run, and out of date"]))
        return
    if job.is_changed:
        report(Tally(messages=[f"warning: {output} was cut short, and has been made again"]))
    stamp.size, stamp.output = output.stat().st_size, ledger.digest_of(output)
    stamp.skipped, stamp.messages = tally.counts["skipped"], tally.messages
    Stamps(job.folder).save(job.name, stamp)


def _begins_with(new: Path, old: Path) -> bool:
    """Then `old` was only cut short, and nothing is lost by replacing it."""
    with new.open("rb") as ours, old.open("rb") as theirs:
        return all(
            ours.read(len(block)) == block for block in iter(partial(theirs.read, 1 << 20), b"")
        )
