"""The files that a path stands for, and the names that their documents are given."""

from __future__ import annotations

import os
import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from nearner.files.errors import InputError, NearnerWarning
from nearner.formats.input_file import plain_name
from nearner.formats.readers import brat, task1b

_SIDE_FILES = re.compile(
    r".*\.(ann|a1|a2|rel|conf|md5|dtd|key)|(readme|licen[cs]e)(\.\w+)?|thumbs\.db|desktop\.ini"
    r"|~\$.*",  # Excel's lock on a workbook that is open.
    re.IGNORECASE,
)


def _walk(folder: Path, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    if folder.resolve() in above:
        return  # A link back to a folder that holds it.
    for entry in sorted(folder.iterdir()):
        if not entry.name.startswith(".") and entry.name != "__MACOSX":
            yield from _walk(entry, above | {folder.resolve()}) if entry.is_dir() else [entry]


def _text_of(annotations: Path) -> Path:
    if not (file := brat.beside(annotations, ".txt")):
        raise InputError(annotations, None, f"its text, {annotations.stem}.txt, is missing")
    return file


def _is_document(file: Path) -> bool:
    """A README is one too, if it has annotations."""
    if not _SIDE_FILES.fullmatch(file.name):
        return True
    return file.suffix.lower() == ".txt" and brat.annotations_of(file) is not None


def input_files(path: str | os.PathLike[str]) -> list[Path]:
    """The files that `path` stands for, sorted. Each can be given to `read_records` alone."""
    path = Path(path)
    if str(path) != "-" and not path.exists():
        raise InputError(path, None, "no such file or folder")
    if str(path) == "-" or not path.is_dir():
        return [_text_of(path) if path.suffix.lower() in brat.SUFFIXES else path]
    files = list(_walk(path))
    for file in files:
        if file.suffix.lower() in brat.SUFFIXES and not brat.beside(file, ".txt"):
            warnings.warn(f"{file} has no .txt beside it; left out", NearnerWarning, stacklevel=2)
    if not (files := list(filter(_is_document, files))):
        raise InputError(path, None, "this folder holds no file to read")
    # In the Task 1B release, all files but the abstracts are lists that describe them.
    return [file for file in files if task1b.synonym_list(file)] or files


def with_side_files(files: Iterable[Path]) -> Iterator[Path]:
    """All that is read for these files. It is lazy, as it looks at the disk for each."""
    for file in files:
        yield file
        yield from filter(None, (brat.beside(file, suffix) for suffix in brat.SUFFIXES))


def distinct_stems(files: Iterable[Path]) -> dict[Path, str]:
    """For the files that share their stem with another, a name that tells them apart.

    It is the path from the folder that they have in common, as in `p1/note`; with its extension if
    that is all that differs.
    """
    sharing = defaultdict(list)
    for file in dict.fromkeys(files):
        sharing[plain_name(file).stem].append(file)
    stems = {}
    for stem, group in sharing.items():
        if len(group) > 1:
            paths = [Path(os.path.abspath(file)) for file in group]
            common = os.path.commonpath([path.parent for path in paths])
            short = len({path.parent for path in paths}) == len(paths)
            for file, path in zip(group, paths, strict=True):
                name = path.parent.relative_to(common) / (stem if short else path.name)
                stems[file] = name.as_posix()
    return stems
