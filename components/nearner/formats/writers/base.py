"""What all writers share. Encoding a record is apart from saving it, so workers can encode."""

from __future__ import annotations

import os
import sys
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO, Any, NamedTuple

from nearner.files.errors import InputError, NearnerError, NearnerWarning
from nearner.files.guard import is_stream
from nearner.formats.input_file import shown
from nearner.formats.record import Mention, Record
from nearner.formats.writers.opening import opened
from nearner.formats.writers.safe import utf8
from nearner.text.flags import FLAGS

_LEFT_OUT = "left out, as this format cannot express them"
#: Once there are this many kinds of loss, further layers and attributes are counted together.
_NAMED_LOSSES = 20
_OTHER_COMPRESSIONS = (".bz2", ".xz", ".zip", ".zst")


class Expected(NamedTuple):
    """What might occur in an output, for formats that declare it whether or not it does."""

    labels: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    layers: tuple[str, ...] = ()


class Writer:
    """A text format needs only `extensions` and `encode`, and perhaps `head` and `tail`."""

    #: The extensions that select this format. Files that nearner names get the first.
    extensions: tuple[str, ...] = ()
    head = ""
    tail = ""
    binary = False
    holds_deletions = False
    #: Whether it holds what is not annotated and a record's other details.
    holds_details = False
    #: Whether its output is a folder, with files for each document.
    makes_folder = False
    #: The layers that it cannot do without. Tagging supplies them unasked.
    needs_layers: tuple[str, ...] = ()

    def for_output(self, name: str | os.PathLike[str] | None) -> Writer:
        """The writer that checks and saves the output of this name, as the user typed it."""
        return self

    def holds_layer(self, name: str) -> bool:
        """`encode` never sees a layer that the format does not hold: `pieces` counts it as lost."""
        return False

    def holds_attribute(self, name: str, value: Any) -> bool:
        """Likewise for an attribute of a mention."""
        return False

    def encode(self, record: Record, losses: Counter[str]) -> Any:
        """One record's piece of the output. Count in `losses` what the format cannot hold."""
        raise NotImplementedError

    def write(self, pieces: Iterable[Any], file: IO[bytes]) -> None:
        file.write(utf8(self.head))
        for piece in pieces:
            file.write(utf8(piece))
        file.write(utf8(self.tail))

    def check_installed(self) -> None:
        """Raise if the format needs an extra that is missing."""

    def check(self, path: Path | None) -> None:
        """Refuse a destination before any work is done. None is standard output."""
        if path is None and self.binary and sys.stdout.isatty():
            raise NearnerError("this format is not for a terminal; name a file with -o")
        if path is not None and path.is_dir():
            raise InputError(path, None, "is a folder; name a file to write")
        if path is not None and path.suffix.lower() in _OTHER_COMPRESSIONS:
            raise InputError(path, None, "nearner compresses only with gzip; end the name in .gz")

    def pieces(self, records: Iterable[Record], losses: Counter[str]) -> Iterator[Any]:
        for record in records:
            if record.deleted and not self.holds_deletions:
                losses[f"deletions {_LEFT_OUT}"] += 1
            else:
                yield self.encode(self._held(record, losses), losses)

    def _held(self, record: Record, losses: Counter[str]) -> Record:
        """The record without the layers and attributes that this format has no place for."""
        if not self.holds_details:
            _count_details(record, losses)
        if not record.layers and not any(mention.attributes for mention in record.mentions):
            return record
        mentions = [self._held_mention(mention, losses) for mention in record.mentions]
        layers = {}
        for name, layer in record.layers.items():
            if self.holds_layer(name):
                layers[name] = [self._held_mention(mention, losses) for mention in layer]
            elif layer:
                _count(losses, f"mentions of the layer {shown(name)}", len(layer))
        return replace(record, mentions=mentions, layers=layers)

    def _held_mention(self, mention: Mention, losses: Counter[str]) -> Mention:
        if not mention.attributes:
            return mention
        held = {}
        for name, value in mention.attributes.items():
            if self.holds_attribute(name, value):
                held[name] = value
            elif name in FLAGS:
                if value:
                    losses[f"flags ({', '.join(map(repr, FLAGS))}) {_LEFT_OUT}"] += 1
            else:
                _count(losses, f"values of the attribute {shown(name)}", 1)
        return (
            mention if len(held) == len(mention.attributes) else replace(mention, attributes=held)
        )

    def save(self, pieces: Iterable[Any], path: Path | None, expected: Expected) -> None:
        with opened(path) as file:
            self.write(pieces, file)


def _count_details(record: Record, losses: Counter[str]) -> None:
    if record.unannotated:
        loss = "unannotated stretches that this format shows as having no mentions"
        losses[loss] += len(record.unannotated)
    if record.annotated is not None:
        losses["documents that annotate only some labels, which this format cannot say"] += 1
    if (record.version or 1) > 1:
        losses[f"later versions of PMIDs, whose numbers are {_LEFT_OUT}"] += 1


def _count(losses: Counter[str], what: str, count: int) -> None:
    if f"{what} {_LEFT_OUT}" not in losses and len(losses) >= _NAMED_LOSSES:
        what = "other attributes and mentions of layers"
    losses[f"{what} {_LEFT_OUT}"] += count


def output_path(name: str | os.PathLike[str] | None) -> Path | None:
    """None for the names of standard output."""
    return None if name is None or os.fspath(name) in ("-", "/dev/stdout") else Path(name)


def means_folder(name: str | os.PathLike[str] | None) -> bool:
    """An existing folder, or a new name that ends in a slash or has no extension."""
    if name is None or (path := output_path(name)) is None:
        return False
    if path.exists() or is_stream(path):
        return path.is_dir()
    return os.fspath(name).endswith(("/", os.sep)) or not path.suffix


def warn_of_losses(losses: Counter[str]) -> None:
    for loss, count in losses.items():
        warnings.warn(f"{loss}: {count:,}", NearnerWarning, stacklevel=2)
