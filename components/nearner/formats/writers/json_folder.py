"""A folder with a JSON file for each document, which later runs add to or renew."""

from __future__ import annotations

import shutil
import tempfile
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from nearner.files import guard
from nearner.files.errors import InputError, NearnerWarning
from nearner.formats.writers.safe import file_stem, utf8

_EXTENSION = ".json"
_DRAFTS = ".nearner-drafts-"


def _files(folder: Path) -> list[str]:
    entries = folder.iterdir() if folder.is_dir() else ()
    return sorted(e.name for e in entries if e.suffix.lower() == _EXTENSION and e.name[0] != ".")


def check(folder: Path) -> None:
    """Any name may turn out to be a document's, so each JSON file there must be nearner's own."""
    sealed = guard.read_seal(folder) or {}
    if not all(name.endswith(_EXTENSION) for name in sealed):
        raise InputError(folder, None, "holds the output of another command; name another folder")
    guard.check_folder(folder, _files(folder), looks_ours=lambda _: False)


@contextmanager
def _drafts_in(folder: Path) -> Iterator[Path]:
    """A hidden folder, in place of any that a killed run left. A failure leaves no trace."""
    is_new = not folder.exists()
    for old in folder.glob(f"{_DRAFTS}*"):
        shutil.rmtree(old, ignore_errors=True)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        scratch = tempfile.TemporaryDirectory(prefix=_DRAFTS, dir=folder)
    except OSError as error:
        raise InputError(folder, None, f"cannot be written: {error.strerror}") from error
    try:
        with scratch as drafts:
            yield Path(drafts)
    finally:
        if is_new and not any(folder.iterdir()):
            folder.rmdir()


def save(texts: Iterable[tuple[str, str]], folder: Path) -> None:
    """`texts` has each document's id and JSON. No file appears until all have been made."""
    made: list[str] = []
    used: Counter[str] = Counter()
    with _drafts_in(folder) as drafts:
        for document_id, text in texts:
            made.append(file_stem(document_id, used) + _EXTENSION)
            (drafts / made[-1]).write_bytes(utf8(text))
        check(folder)  # Someone may have put files there meanwhile.
        before = _files(folder)
        try:
            for name in made:
                if (folder / name).exists():
                    shutil.copymode(folder / name, drafts / name)
                (drafts / name).replace(folder / name)
        finally:
            guard.seal(folder, sorted({*before, *made}))
    if others := set(before).difference(made):
        message = f"files of other documents in {folder}, left as they are: {len(others):,}"
        warnings.warn(f"{message}, such as {min(others)!r}", NearnerWarning, stacklevel=2)
