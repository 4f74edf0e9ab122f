"""Which files are read, what kind of output is meant, and keeping the two apart."""

from __future__ import annotations

import contextlib
import os
import re
import shutil
import warnings
from collections.abc import Iterable
from pathlib import Path

from nearner.files.errors import InputError, NearnerWarning
from nearner.formats.listing import input_files
from nearner.tagging.ledger import STAMPS, Stamps

STDIN = Path("-")

# How `atomic_path` names what it has not finished.
_DRAFT = re.compile(r"\.(.*)\.[0-9a-f]{8}\.part")
_DRAFT_NAME_LENGTH = 80


def find_files(inputs: Iterable[Path], folder: Path | None) -> dict[Path, Path]:
    """Each input file once, with its path below the folder that was named.

    What lies in the output `folder` is left out of an input folder that holds it, and so are
    the outputs that an earlier run made from that folder.
    """
    files: dict[Path, Path] = {}
    seen: set[Path] = set()
    for named in inputs:
        is_folder = named != STDIN and named.is_dir()
        if is_folder and folder and named.resolve() == folder.resolve():
            raise InputError(folder, None, "is an input folder; name another for the output")
        holds_output = is_folder and folder and folder.resolve().is_relative_to(named.resolve())
        listed = input_files(named)
        if folder and holds_output:
            listed = [f for f in listed if not f.resolve().is_relative_to(folder.resolve())]
        if is_folder and (outputs := _earlier_outputs(named, listed)):
            message = f"{named}: left out {len(outputs):,} output(s) of an earlier run over it"
            warnings.warn(f"{message}, such as {min(outputs).name}", NearnerWarning, stacklevel=2)
            seen |= outputs
        for file in listed:
            if (place := file.resolve()) in seen:
                continue
            seen.add(place)
            files[file] = file.relative_to(named) if is_folder else Path(file.name)
    return files


def _earlier_outputs(named: Path, files: list[Path]) -> set[Path]:
    """Those of the `files` in the folder `named` that nearner made from others of them."""
    places, outputs = {file.resolve() for file in files}, set()
    for stamps in named.rglob(STAMPS):
        folder = stamps.parent
        for name, stamp in Stamps(folder).of_format("").items():
            if stamp.source and (folder / stamp.source).resolve() in places:
                outputs.add((folder / name).resolve())
    return outputs & places


def remove_drafts(outputs: Iterable[Path]) -> None:
    """Remove what a killed run left of these outputs, and nothing of any others."""
    names: dict[Path, set[str]] = {}
    for output in map(Path.resolve, outputs):
        names.setdefault(output.parent, set()).add(output.name[:_DRAFT_NAME_LENGTH])
    for folder, ours in names.items():
        for draft in folder.glob(".*.part"):
            if (match := _DRAFT.fullmatch(draft.name)) and match[1] in ours:
                with contextlib.suppress(OSError):
                    (shutil.rmtree if draft.is_dir() else os.unlink)(draft)
