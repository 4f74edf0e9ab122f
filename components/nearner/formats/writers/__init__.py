"""Writing records. Each format is a `Writer` in a file of its own, listed in `WRITERS`."""

from __future__ import annotations

import os
import sys
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from nearner import registry
from nearner.files.errors import InputError, NearnerError
from nearner.files.guard import is_stream
from nearner.formats.offsets import BYTES, CHARACTERS
from nearner.formats.record import Record
from nearner.formats.writers import (
    bioc,
    brat,
    conll,
    docbin,
    doccano,
    html,
    jsonl,
    label_studio,
    parquet,
    phenopacket,
    pubtator,
    table,
    terminal,
)
from nearner.formats.writers.base import Expected, Writer, output_path, warn_of_losses
from nearner.formats.writers.outside import OutsideWriter

_BUILT_IN: dict[str, Writer] = {
    "jsonl": jsonl.JsonLines(),
    "pubtator": pubtator.PubTator(),
    "bioc": bioc.BioC(BYTES),
    "brat": brat.Brat(),
    "conll": conll.Conll(),
    "tsv": table.Table(".tsv", "\t"),
    "csv": table.Table(".csv", ","),
    "parquet": parquet.Parquet(),
    "docbin": docbin.DocBin(),
    "html": html.Page(),
    "text": terminal.Text(),
    # Their extensions select the formats above, so only --to names these.
    "phenopacket": phenopacket.Phenopackets(),
    "bioc-characters": bioc.BioC(CHARACTERS),
    "label-studio": label_studio.LabelStudio(),
    "doccano": doccano.Doccano(),
}
WRITERS = registry.Parts[Writer](registry.writers, OutsideWriter, _BUILT_IN)


def choose_format(path: Path | None, format: str | None) -> str:
    """The format asked for, else that of the path's extension, else standard output's."""
    if format is not None:
        for name in WRITERS:
            if name.lower() == format.lower():
                return name
        raise NearnerError(f"unknown output format {format!r}; choose from {', '.join(WRITERS)}")
    if path is None:
        return "text" if sys.stdout.isatty() else "jsonl"
    if is_stream(path):
        return "jsonl"
    file_name = path.name.lower().removesuffix(".gz")
    for name in WRITERS:
        with suppress(NearnerError):  # A broken package is reported when --to names its writer.
            if file_name.endswith(tuple(map(str.lower, WRITERS[name].extensions))):
                return name
    cause = f"its name does not tell the format; give --to, one of {', '.join(WRITERS)}"
    raise InputError(path, None, cause)


def write_records(
    records: Iterable[Record], path: str | os.PathLike[str] | None, format: str | None = None
) -> None:
    """Write to a file or folder that appears whole, or to standard output for "-".

    Whatever the format cannot hold is counted in a warning.
    """
    target = output_path(path)
    writer = WRITERS[choose_format(target, format)].for_output(path)
    writer.check(target)
    losses: Counter[str] = Counter()
    writer.save(writer.pieces(records, losses), target, Expected())
    warn_of_losses(losses)
