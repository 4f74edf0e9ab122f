"""Outputs that appear whole or not at all."""

from __future__ import annotations

import json
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(f".{path.name[:80]}.{uuid.uuid4().hex[:8]}.{suffix}")


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


@contextmanager
def atomic_path(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield a hidden path to make a file or folder at; on success it takes the place of `path`.

    It gets the permissions of what it replaces. A folder replaces a folder with all that it held,
    so callers ask `guard` first.
    """
    final = Path(path).resolve()
    final.parent.mkdir(parents=True, exist_ok=True)
    draft = _beside(final, "part")
    try:
        yield draft
        if final.exists() and final.is_dir() == draft.is_dir():
            shutil.copymode(final, draft)
        if draft.is_dir() and final.is_dir():
            old = final.rename(_beside(final, "old"))
            draft.rename(final)
            shutil.rmtree(old)
        else:
            draft.replace(final)
    finally:
        _remove(draft)


def write_bytes(path: str | os.PathLike[str], data: bytes) -> None:
    with atomic_path(path) as draft:
        draft.write_bytes(data)


def write_text(path: str | os.PathLike[str], text: str) -> None:
    write_bytes(path, text.encode("utf-8"))


def write_json(path: str | os.PathLike[str], data: Any) -> None:
    write_text(path, json.dumps(data, indent=2) + "\n")
