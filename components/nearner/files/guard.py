"""The rule for every output: nearner replaces or deletes only what it wrote, and never an input.

A single file is known by the list in `written`. A folder carries its own list, its seal.
"""

from __future__ import annotations

import json
import os
import re
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from nearner.files import written
from nearner.files.atomic import write_json
from nearner.files.errors import InputError

SEAL = ".nearner-seal"
NOT_OURS = "nearner did not write it, or it has been changed since"

_DESCRIPTOR = re.compile(r"/dev/std(in|out|err)|/(dev|proc/[\w-]+)/fd/\d+")
# What file browsers leave in any folder that they show.
_LITTER = (".DS_Store", "Thumbs.db")


def is_stream(path: Path | None) -> bool:
    """Standard output, a descriptor, a device or a pipe, which is added to and never replaced."""
    if path is None or _DESCRIPTOR.fullmatch(os.path.abspath(path)):
        return True
    return path.exists() and not path.is_file() and not path.is_dir()


def _status(path: Path | None, stream: IO[str]) -> os.stat_result | None:
    try:
        return os.fstat(stream.fileno()) if path is None or str(path) == "-" else path.stat()
    except (OSError, ValueError):
        return None


def refuse_inputs(output: Path | None, inputs: Iterable[Path]) -> None:
    """None is standard output, which a shell may have pointed at an input."""
    target = _status(output, sys.stdout)
    if target and stat.S_ISREG(target.st_mode):
        for file in inputs:
            if (source := _status(file, sys.stdin)) and os.path.samestat(source, target):
                raise InputError(output or file, None, "is both an input and the output")


@contextmanager
def replacing(output: Path | None, inputs: Iterable[Path] = ()) -> Iterator[None]:
    """Surround the work that makes the file `output`. A refusal comes before any of it."""
    refuse_inputs(output, inputs)
    if output is None or is_stream(output):
        yield
        return
    if output.is_file() and output.stat().st_size and not written.is_written_by_nearner(output):
        raise InputError(output, None, f"exists, and {NOT_OURS}; name another, or remove it")
    yield
    if output.is_file():
        written.note(output)


def files_below(folder: Path) -> list[str]:
    """By their paths from it. A link counts as a file, even if it leads to a folder."""
    paths = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return sorted(p.relative_to(folder).as_posix() for p in paths if p.name not in (SEAL, *_LITTER))


def seal(folder: Path, names: Iterable[str]) -> None:
    """Record that nearner wrote these files of the folder, as they now are."""
    files = {name: written.checksum(folder / name) for name in names if (folder / name).is_file()}
    write_json(folder / SEAL, files)


def read_seal(folder: Path) -> dict[str, str] | None:
    """Each sealed file's checksum, or None if the folder has no seal that can be read."""
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((folder / SEAL).read_bytes()))
    return None


def check_folder(folder: Path, names: Iterable[str], looks_ours: Callable[[str], bool]) -> None:
    """Refuse to replace or delete these files of the folder, unless nearner wrote them all.

    Release 0.1.0 sealed no folder, so without a seal `looks_ours` judges each name.
    """
    sealed = read_seal(folder)
    for name in names:
        if os.path.lexists(file := folder / name) and not (
            file.is_file()
            and (looks_ours(name) if sealed is None else sealed.get(name) == written.checksum(file))
        ):
            cause = f"holds '{name}', and {NOT_OURS}; name another folder, or move that file"
            raise InputError(folder, None, cause)


def refuse_inputs_within(folder: Path, inputs: Iterable[Path]) -> None:
    """For a folder that is replaced whole."""
    for path in inputs:
        if path.exists() and path.resolve().is_relative_to(folder.resolve()):
            raise InputError(folder, None, f"is or holds the input {path}; name another folder")
