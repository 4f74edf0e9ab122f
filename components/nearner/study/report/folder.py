"""The folder that a comparison leaves: results, report, tables, and disagreements for review."""

from __future__ import annotations

import hashlib
import re
import shutil
from collections.abc import Sequence
from functools import partial
from itertools import count
from pathlib import Path

from nearner.files import guard
from nearner.files.atomic import write_text
from nearner.files.errors import InputError
from nearner.formats.record import Record
from nearner.formats.writers import write_records
from nearner.formats.writers.safe import encodable, one_line
from nearner.study.comparison.results import Results, load_results, save_results
from nearner.study.report.answer import SAMPLE, answer, cautions, outlook
from nearner.study.report.page import render
from nearner.study.report.tables import TABLES, csv_table

FOLDS, RESULTS, REPORT = "folds", "results.json", "report.html"
_FILES = (RESULTS, REPORT, *TABLES)
_REVIEW = "disagreements-"
#: In a brat folder: a checksum of the files as they were written.
_SEAL = ".unedited"


def claim(folder: Path, inputs: Sequence[Path] = ()) -> Path:
    """Make the folder ours before any work is done, and return the place for finished folds."""
    if folder.exists() and not folder.is_dir():
        raise InputError(folder, None, "is a file; the results go in a folder")
    if (folder / FOLDS).is_file():
        raise InputError(folder, None, f"holds a file '{FOLDS}'; name another folder")
    for name in _FILES:
        guard.refuse_inputs(folder / name, inputs)
    for review in folder.glob(f"{_REVIEW}*"):
        if _is_unedited(review):  # It would be replaced.
            guard.refuse_inputs_within(review, inputs)
    _check(folder)
    (folder / FOLDS).mkdir(parents=True, exist_ok=True)
    return folder / FOLDS


def _check(folder: Path) -> None:
    guard.check_folder(folder, _FILES, partial(_follows_from_results, folder))


def _follows_from_results(folder: Path, name: str) -> bool:
    try:
        results = load_results(folder / RESULTS)
    except (OSError, InputError):
        return False
    content = (folder / name).read_bytes()
    if name in TABLES:
        return content == (csv_table(results, name) or "").encode()
    return name == RESULTS or b"nearner report</title>" in content


def _checksum(folder: Path) -> bytes:
    digest = hashlib.sha256()
    for path in sorted(folder.iterdir()):
        if path.name != _SEAL:
            digest.update(ascii([path.name, path.is_file() and path.read_bytes()]).encode())
    return digest.hexdigest().encode()


def _is_unedited(folder: Path) -> bool:
    seal = folder / _SEAL
    return not folder.is_symlink() and seal.is_file() and seal.read_bytes() == _checksum(folder)


def _write_brat(records: Sequence[Record], folder: Path, stem: str, sample: bool) -> str:
    """A folder in which anything was changed stays, and the new one gets a number."""
    for number in count(1):
        path = folder / (stem if number == 1 else f"{stem}-{number}")
        if _is_unedited(path):
            shutil.rmtree(path)
        if not path.exists():
            break
    write_records(records, path, "brat")
    if sample:
        write_text(path / "README", SAMPLE + "\n")
    (path / _SEAL).write_bytes(_checksum(path))
    return path.name


def write_outputs(results: Results, disagreements: Sequence[list[Record]], folder: Path) -> None:
    _check(folder)  # Again, as a comparison takes long.
    stems: set[str] = set()
    for target, records in zip(results.targets, disagreements, strict=True):
        stem = _REVIEW + re.sub(r"[^\w-]+", "_", target.name[:40].lower())
        stems.add(stem := f"{stem}_back" if stem in stems else stem)
        if records:
            target.disagreements = _write_brat(records, folder, stem, results.sample)
    page = render({"": results})
    (folder / guard.SEAL).unlink(missing_ok=True)  # If this is cut short, their look will tell.
    save_results(results, folder / RESULTS)
    for name in TABLES:
        if table := csv_table(results, name):
            write_text(folder / name, table)
        else:
            (folder / name).unlink(missing_ok=True)  # An earlier run's.
    write_text(folder / REPORT, page)
    guard.seal(folder, _FILES)


def summary(results: Results, folder: Path) -> str:
    """For the terminal."""
    lines = [SAMPLE] if results.sample else []
    lines += [" ".join([*answer(target), outlook(target)]).strip() for target in results.targets]
    lines += [*cautions(results), f"The report is {folder / REPORT}"]
    return "\n".join(encodable(one_line(line)) for line in lines)
