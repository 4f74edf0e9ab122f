"""A library's saved folder as arrays of bytes, so that it can live inside one of our files."""

from __future__ import annotations

import tempfile
import zlib
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from nearner.files.errors import InputError, NearnerError

_PREFIX = "file:"


def saved_files(*savers: Callable[[Path], object]) -> dict[str, np.ndarray]:
    """Whatever the `savers` write into one folder."""
    with tempfile.TemporaryDirectory() as folder:
        for save in savers:
            save(Path(folder))
        return {
            _PREFIX + path.relative_to(folder).as_posix(): np.fromfile(path, np.uint8)
            for path in sorted(Path(folder).rglob("*"))
            if path.is_file()
        }


def take_shared(
    arrays: dict[str, np.ndarray], folder: Path, subfolders: Collection[str]
) -> dict[str, int]:
    """Remove the files that these subfolders of `folder` have too. Returns their checksums."""
    shared = {}
    for key in list(arrays):
        name = key.removeprefix(_PREFIX)
        is_there = name.partition("/")[0] in subfolders and (folder / name).is_file()
        if is_there and np.array_equal(np.fromfile(folder / name, np.uint8), arrays[key]):
            shared[name] = zlib.crc32(arrays.pop(key).data)
    return shared


def read_shared(shared: Mapping[str, int], folder: Path, origin: str) -> dict[str, np.ndarray]:
    """Undo `take_shared`. `origin` is the file that names them."""
    arrays = {}
    for name, checksum in shared.items():
        path = folder / name
        is_there = ".." not in Path(name).parts and not Path(name).is_absolute() and path.is_file()
        data = np.fromfile(path, np.uint8) if is_there else None
        if data is None or zlib.crc32(data.data) != checksum:
            cause = f"needs the {name} that it was saved with; copy the whole pipeline again"
            raise InputError(origin, None, cause)
        arrays[_PREFIX + name] = data
    return arrays


@contextmanager
def restored_folder(arrays: Mapping[str, np.ndarray]) -> Iterator[Path]:
    """A temporary folder with the files among `arrays`."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        for key, data in arrays.items():
            if key.startswith(_PREFIX):
                path = (folder / key.removeprefix(_PREFIX)).resolve()
                if folder not in path.parents:
                    raise NearnerError(f"a saved component names a file outside itself: {key!r}")
                path.parent.mkdir(parents=True, exist_ok=True)
                data.tofile(path)
        yield folder
