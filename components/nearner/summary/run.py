"""One run of `nearner summarize`: the checks, the reading, the counting and the three files."""

from __future__ import annotations

import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from tqdm import tqdm

from nearner.files.compression import file_name
from nearner.files.errors import InputError, NearnerError
from nearner.formats.listing import distinct_stems, with_side_files
from nearner.formats.record import Record
from nearner.formats.writers.safe import encodable, one_line
from nearner.summary import folder, store
from nearner.summary.counting import count
from nearner.summary.inputs import TAG_FIRST, read_tagged, tagged_files
from nearner.summary.joining import join_keys
from nearner.summary.notes import notes
from nearner.summary.page import write_page
from nearner.summary.tables import write_concepts, write_pairs
from nearner.tagging.tally import LOG_INTERVAL, SKIPPED


def _say(message: str) -> None:
    tqdm.write(encodable(one_line(message)), sys.stderr)


def _read(
    files: list[Path], format: str | None, encoding: str | None, counts: Counter[str]
) -> Iterator[Record]:
    def skip(error: InputError) -> None:
        counts["skipped"] += 1
        _say(f"skipped: {error}")

    stems, logged = distinct_stems(files), time.monotonic()
    with tqdm(unit=" documents", leave=False, disable=not sys.stderr.isatty()) as bar:
        for file in files:
            for record in read_tagged(file, format, encoding, stems.get(file), skip):
                yield record
                counts["read"] += 1
                bar.update()
                if bar.disable and time.monotonic() - logged > LOG_INTERVAL:
                    logged = time.monotonic()
                    _say(f"{counts['read']:,} read")


def _named(inputs: Sequence[Path]) -> str:
    """Without their folders, as the page may be passed on."""
    names = [Path(file_name(path)).name or path.resolve().name for path in inputs[:3]]
    more = f" and {len(inputs) - len(names):,} more" if len(inputs) > len(names) else ""
    return encodable(one_line(", ".join(names) + more))


def run(
    inputs: Sequence[Path],
    output: Path,
    format: str | None,
    encoding: str | None,
    keep_generic: bool,
) -> int:
    """Summarise the files in `inputs` into the folder `output`, and give the exit status."""
    started, files = time.monotonic(), tagged_files(inputs)
    folder.check(output, list(with_side_files(files)))
    counts: Counter[str] = Counter()
    with store.temporary_database() as database:
        store.add_records(database, _read(files, format, encoding, counts))
        store.keep_current(database, counts)
        if not database.execute("SELECT 1 FROM mentions LIMIT 1").fetchone():
            lack = "no mentions in its documents" if counts["documents"] else "no documents"
            raise NearnerError(f"nothing to summarise: {_named(inputs)} has {lack}; {TAG_FIRST}")
        if time.monotonic() - started > LOG_INTERVAL:
            _say(f"Counting the concepts of {counts['documents']:,} documents")
        join_keys(database)
        count(database, keep_generic, counts)
        remarks = notes(database, counts, keep_generic)
        with folder.drafts(output) as paths:
            write_concepts(database, paths[folder.CONCEPTS])
            write_pairs(database, paths[folder.PAIRS])
            remarks += write_page(database, paths[folder.PAGE], _named(inputs), counts, remarks)
    for remark in remarks:
        _say(remark)
    totals = (f"{key.title()}: {counts[key]:,}" for key in ("documents", "concepts", "pairs"))
    _say(
        ". ".join([*totals, f"{time.monotonic() - started:.1f} s", f"Open {output / folder.PAGE}"])
    )
    return SKIPPED if counts["skipped"] else 0
