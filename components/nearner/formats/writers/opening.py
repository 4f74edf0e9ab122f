"""Opening an output so that a file appears whole, and a stream is only added to."""

from __future__ import annotations

import gzip
import os
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from nearner.files.atomic import atomic_path
from nearner.files.errors import InputError
from nearner.files.guard import is_stream


def scratch_file(path: Path | None) -> IO[bytes]:
    """A nameless file on the disk of an output that is open, as there is room for it there."""
    folder = None if path is None or is_stream(path) else path.resolve().parent
    return tempfile.TemporaryFile(dir=folder)


@contextmanager
def opened(path: Path | None) -> Iterator[IO[bytes]]:
    if path is None:
        sys.stdout.flush()
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif is_stream(path):
        with path.open("ab") as file:
            yield file
    else:
        with atomic_path(path) as draft, _created(draft, path) as file:
            if path.suffix.lower() == ".gz":
                with gzip.GzipFile("", "wb", 6, file, mtime=0) as compressed:
                    yield cast(IO[bytes], compressed)
            else:
                yield file
            file.flush()
            os.fsync(file.fileno())


def _created(draft: Path, path: Path) -> IO[bytes]:
    try:
        draft.touch(stat.S_IMODE(path.stat().st_mode) | 0o200 if path.exists() else 0o666)
        return draft.open("wb")
    except OSError as error:
        raise InputError(path, None, f"cannot be written: {error.strerror}") from error
