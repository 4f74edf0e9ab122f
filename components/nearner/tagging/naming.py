"""Naming each input's output in a folder, and pointing out the outputs that no input has."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from pathlib import Path

from nearner.files.errors import InputError, NearnerWarning
from nearner.tagging import ledger
from nearner.tagging.ledger import Stamp


def name_outputs(
    folder: Path, files: Mapping[Path, Path], stamps: Mapping[str, Stamp], extension: str
) -> dict[Path, str]:
    """An input keeps the name that it had. No name is that of another input's or a user's file."""
    sources = {file: ledger.source_of(file, folder) for file in files}
    earlier = {stamp.source: name for name, stamp in stamps.items()}
    names = {file: earlier[source] for file, source in sources.items() if source in earlier}
    taken = {name.casefold() for name in names.values()}

    def is_free(name: str, file: Path) -> bool:
        if name.casefold() in taken:
            return False
        stamp = stamps.get(name)
        if stamp is None or not (folder / name).exists():
            return not (folder / name).exists()
        # The same input, copied; or one that has taken its place, being moved or compressed.
        return is_orphan(folder, stamp) or stamp.digest == ledger.digest_of(file)

    for file, relative in files.items():
        if file not in names:
            choices = ledger.names_for(relative, sources[file], extension)
            if not (name := next((name for name in choices if is_free(name, file)), None)):
                raise InputError(file, None, f"every name for its output is taken in {folder}")
            names[file] = name
            taken.add(name.casefold())
    inputs = {file.resolve() for file in files}
    for name in names.values():
        if (folder / name).resolve() in inputs:
            raise InputError(folder / name, None, "is both an input and an output")
    return {file: names[file] for file in files}


def is_orphan(folder: Path, stamp: Stamp) -> bool:
    return not stamp.source or not (folder / stamp.source).exists()


def warn_of_old_outputs(
    folder: Path, stamps: Mapping[str, Stamp], ours: set[str], redone: list[str], recipe: str
) -> None:
    """`ours` are the outputs of this run's inputs, and `redone` those of them that are not done."""
    there = {name: stamp for name, stamp in stamps.items() if (folder / name).exists()}
    others = {name: stamp for name, stamp in there.items() if name not in ours}
    notes = {
        "whose input, pipeline, options or content changed, to be made again": [
            name for name in redone if name in there
        ],
        "of other inputs, made with another pipeline or options, and left as they are": [
            name for name, stamp in others.items() if stamp.recipe != recipe
        ],
        "whose inputs are gone, left as they are": [
            name for name, stamp in others.items() if is_orphan(folder, stamp)
        ],
    }
    for note, names in notes.items():
        if names:
            listed = ", ".join(map(repr, names[:10]))
            message = f"outputs in {folder} {note}: {len(names):,}, such as {listed}"
            warnings.warn(message, NearnerWarning, stacklevel=2)
