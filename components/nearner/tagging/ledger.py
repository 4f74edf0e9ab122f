"""What an output folder holds: for each output, a stamp that says what it was made from."""

from __future__ import annotations

import dataclasses
import hashlib
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import nearner
from nearner.files.written import checksum
from nearner.formats.input_file import plain_name
from nearner.running.fingerprints import fingerprint, folder_fingerprint
from nearner.running.store import JsonStore
from nearner.tagging.options import TagOptions
from nearner.tagging.tagger import tagger_for

#: Where an output folder keeps its stamps.
STAMPS = ".nearner"
#: The options that are in every recipe. A newer one is there only when it is set, so that adding
#: an option does not outdate the outputs that were made without it.
_FIRST_OPTIONS = (
    "model",
    "output_format",
    "input_format",
    "columns",
    "domain",
    "labels",
    "min_confidence",
    "concepts",
    "run",
)


@dataclass
class Stamp:
    """It is written once to claim the output's name, and again when the output is whole."""

    #: The input's path from the output folder, and the digest of its bytes.
    source: str
    digest: str = ""
    #: The digest of the pipeline and the options.
    recipe: str = ""
    #: The output's size, or None until it is whole.
    size: int | None = None
    skipped: int = 0
    messages: list[str] = field(default_factory=list)
    #: The digest of the output as it was written. Release 0.1.0 kept none.
    output: str | None = None


class Stamps(JsonStore[Stamp]):
    """The stamps of an output folder, by each output's path in it."""

    kind = "stamp"

    def __init__(self, outputs: Path) -> None:
        super().__init__(outputs / STAMPS)

    def fields_of(self, result: Stamp) -> dict[str, Any]:
        return dataclasses.asdict(result)

    def decode(self, name: str, content: Any) -> Stamp:
        return Stamp(**content)

    def of_format(self, extension: str) -> dict[str, Stamp]:
        """A damaged stamp comes back blank: its output is ours, and is made again."""
        names = (name for name in self.names() if name.endswith(extension))
        return {name: self.load(name) or Stamp("") for name in names}


def digest_of(file: Path) -> str | None:
    try:
        return checksum(file)
    except OSError:  # Reading it will tell why.
        return None


def source_of(file: Path, folder: Path) -> str:
    """Relative, so that stamps stay true when both folders move together."""
    try:
        return Path(os.path.relpath(file.resolve(), folder.resolve())).as_posix()
    except ValueError:  # On another drive.
        return file.resolve().as_posix()


def recipe_of(settings: TagOptions) -> str:
    """The same for the same release, options, terms and pipeline, wherever their files lie."""
    tagger = tagger_for(settings)
    model = (tagger.folder and folder_fingerprint(Path(tagger.folder))) or settings.model
    options = dataclasses.asdict(dataclasses.replace(settings, model=model, run=""))
    if tagger.terms:
        options["terms"] = hashlib.sha256(tagger.terms.to_bytes()).hexdigest()
    defaults = dataclasses.asdict(TagOptions(model))
    given = {k: v for k, v in options.items() if k in _FIRST_OPTIONS or v != defaults[k]}
    return fingerprint(nearner.__version__, given)


def names_for(relative: Path, source: str, extension: str) -> Iterator[str]:
    """Names for an input's output, plainest first: a.xml.gz gives a.jsonl, then a.xml.gz.jsonl."""
    stem = plain_name(relative).stem
    unique = hashlib.sha256(os.fsencode(source)).hexdigest()[:12]
    for name in (stem, relative.name, f"{stem[:50]}-{unique}"):
        if len(os.fsencode(name)) <= 230:
            yield (relative.parent / f"{name}{extension}").as_posix()
