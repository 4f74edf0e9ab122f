"""A gazetteer's source: its files and its settings."""

from __future__ import annotations

import os
import re
from collections.abc import Generator, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import Any

from nearner.files.compression import read_blocks
from nearner.files.decoding import check_encoding, decode_blocks, split_lines
from nearner.files.errors import InputError, NearnerError

_HEAD_LINES, _HEAD_CHUNKS = 200, 16
_PART = re.compile(r"(.+\.RRF)\.a[a-z](\.gz)?", re.IGNORECASE)
_SETTINGS: dict[str, tuple[type, str]] = {
    "path": (list, "a path or a list of paths"),
    "format": (str, "a string"),
    "encoding": (str, "a string"),
    "prefix": (str, "a string"),
    "only": (list, "a string or a list of strings"),
    "categories": (bool, "true or false"),
    "variants": (bool, "true or false"),
    "max_length": (int, "a whole number"),
}


def _in_whole_lines(blocks: Iterable[bytes]) -> Generator[bytes, None, None]:
    """A part may end inside a character, which would make its encoding hard to tell."""
    rest = b""
    for block in blocks:
        cut = block.rfind(b"\n") + 1 or len(block)
        yield rest + block[:cut]
        rest = block[cut:]
    yield from filter(None, [rest])


class TermFile:
    """A file, which may be named through a zip archive: "terms.zip/data/hp.obo"."""

    def __init__(self, path: str | os.PathLike[str], encoding: str | None = None) -> None:
        self.path = Path(path).expanduser()
        #: The rest of it, if it comes in parts.
        self.later_parts: list[Path] = []
        self.name, self.encoding = str(self.path), encoding
        check_encoding(encoding, self.name)

    def chunks(self) -> Iterator[str]:
        """The text in pieces."""
        archive = next((parent for parent in self.path.parents if parent.is_file()), None)
        if archive is None:
            blocks = read_blocks(self.path.absolute() if self.name == "-" else self.path)
        else:
            blocks = read_blocks(archive, self.path.relative_to(archive).as_posix())
        if self.later_parts:
            blocks = _in_whole_lines(chain(blocks, *map(read_blocks, self.later_parts)))
        return decode_blocks(blocks, self.name, self.encoding)

    def lines(self) -> Iterator[str]:
        return split_lines(self.chunks(), self.name)

    def numbered(self) -> Iterator[tuple[int, str]]:
        """The lines that are not blank, with their numbers."""
        return ((number, line) for number, line in enumerate(self.lines(), 1) if line.strip())

    @cached_property
    def head(self) -> list[str]:
        """The first lines that are not blank. A file that is one huge line gives its start."""
        lines = split_lines(islice(self.chunks(), _HEAD_CHUNKS), self.name)
        return list(islice(filter(str.strip, lines), _HEAD_LINES))

    def error(self, line: int, cause: str) -> InputError:
        return InputError(self.name, f"line {line}", cause)


@dataclass(frozen=True)
class TermSource:
    """See docs/gazetteers.md for the meaning of each setting."""

    files: tuple[TermFile, ...]
    format: str | None = None
    prefix: str | None = None
    only: tuple[str, ...] = ()
    categories: bool = False
    variants: bool = False
    max_length: int | None = None

    @classmethod
    def from_settings(cls, name: str, settings: Any) -> TermSource:
        """Check a config's section. A path or a list of paths alone will also do."""
        given = dict(settings) if isinstance(settings, Mapping) else {"path": settings}
        checked = {key: _check(name, key, value) for key, value in given.items()}
        if not checked.get("path"):
            raise NearnerError(f"the gazetteer '{name}' needs a path")
        encoding = checked.pop("encoding", None)
        return cls(_files(checked.pop("path"), encoding), **checked)


def _files(paths: Iterable[str], encoding: str | None) -> tuple[TermFile, ...]:
    """The UMLS cuts a file anywhere, into NAME.aa.gz, NAME.ab.gz and so on. Those are one file."""
    files: dict[str, TermFile] = {}
    paths = list(dict.fromkeys(paths))
    parts = iter(sorted(filter(_PART.fullmatch, paths)))
    for path in (next(parts) if _PART.fullmatch(path) else path for path in paths):
        whole = _PART.sub(r"\1", path)
        if whole != path and whole in files:
            files[whole].later_parts.append(Path(path).expanduser())
        else:
            files[whole] = TermFile(path, encoding)
    return tuple(files.values())


def _check(name: str, key: str, value: Any) -> Any:
    if key not in _SETTINGS:
        known = ", ".join(_SETTINGS)
        raise NearnerError(f"the gazetteer '{name}' has an unknown setting '{key}'; use {known}")
    kind, expected = _SETTINGS[key]
    if kind is list:
        values = value if isinstance(value, list | tuple) else [value]
        if all(isinstance(item, str | int | os.PathLike) for item in values):
            return tuple(map(str, values))
    elif type(value) is kind:
        return value
    raise NearnerError(f"'{key}' of the gazetteer '{name}' must be {expected}, not {value!r}")
