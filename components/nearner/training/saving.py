"""Saving a pipeline as a folder, in place of an earlier one and of nothing else."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from spacy.language import Language

from nearner.files import guard
from nearner.files.atomic import atomic_path
from nearner.files.errors import InputError

_PARTS = re.compile(
    r"config\.cfg|meta\.json|tokenizer|[^/]+/(model|knowledge)\.bin"
    r"|vocab/(strings\.json|vectors|vectors\.cfg|key2row|lookups\.bin)"
)


def _looks_like_a_part(folder: Path, name: str) -> bool:
    config = folder / "config.cfg"
    if not (config.is_file() and b"nearner" in config.read_bytes()):
        return False
    if name == "README.md":
        return b"Made with nearner" in (folder / name).read_bytes()
    return bool(_PARTS.fullmatch(name))


def check_destination(folder: Path, inputs: Iterable[Path] = ()) -> None:
    """Saving replaces the folder, so it must be new, empty, or as nearner saved it."""
    if not folder.exists():
        return
    if not folder.is_dir():
        raise InputError(folder, None, "is a file; a pipeline is saved as a folder")
    guard.check_folder(folder, guard.files_below(folder), partial(_looks_like_a_part, folder))
    guard.refuse_inputs_within(folder, inputs)


def save_pipeline(nlp: Language, folder: Path, card: str | None = None) -> None:
    check_destination(folder)
    with atomic_path(folder) as draft:
        nlp.to_disk(draft)
        if card is not None:
            (draft / "README.md").write_text(card, encoding="utf-8")
        guard.seal(draft, guard.files_below(draft))
