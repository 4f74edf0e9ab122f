"""The folder that a summary goes in. It may hold other files, which stay as they are."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from nearner.files import guard, written
from nearner.files.atomic import atomic_path, write_json
from nearner.files.errors import InputError
from nearner.tagging.paths import remove_drafts

CONCEPTS, PAIRS, PAGE = FILES = ("concepts.csv", "pairs.csv", "index.html")


def check(folder: Path, inputs: Sequence[Path] = ()) -> None:
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not nearest.is_dir():
        raise InputError(nearest, None, "is a file; the summary goes in a folder")
    if not os.access(nearest, os.W_OK):
        raise InputError(nearest, None, "may not be written to; name another folder")
    for name in FILES:
        guard.refuse_inputs(folder / name, inputs)
    guard.check_folder(folder, FILES, looks_ours=lambda _: False)


@contextmanager
def drafts(folder: Path) -> Iterator[dict[str, Path]]:
    """Where to write each of `FILES`. None takes its place until all are whole."""
    remove_drafts(folder / name for name in FILES)
    with ExitStack() as stack:
        paths = {name: stack.enter_context(atomic_path(folder / name)) for name in FILES}
        yield paths
        checksums = {name: written.checksum(path) for name, path in paths.items()}
        check(folder)  # Again, as a large summary takes long.
    sealed = guard.read_seal(folder) or {}  # Another command's files stay sealed.
    write_json(folder / guard.SEAL, sealed | checksums)
