"""The readers that the manifest of corpora can name. Each takes a split's files and its `part`."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path

from nearner.files.errors import NearnerWarning
from nearner.formats.benchmarks import bc2gm, chemprot, deca, genia, gscplus, phenominer
from nearner.formats.overlap import content_key
from nearner.formats.reading import read_records
from nearner.formats.record import Record

Reader = Callable[[Sequence[Path], str], list[Record]]

_read_treebank = lru_cache(1)(genia.read_treebank)  # Its two parts are read in one slow pass.


def _in_format(format: str) -> Reader:
    """Bad records are left out unannounced: the manifest's counts say how many must remain."""

    def read(files: Sequence[Path], _: str) -> list[Record]:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", NearnerWarning)
            return [
                r for file in files for r in read_records(file, format, on_error=lambda _: None)
            ]

    return read


def _bc2gm(files: Sequence[Path], part: str) -> list[Record]:
    records = bc2gm.read_bc2gm(*files)
    if part == "rest":
        del records[9::10]
    return records[9::10] if part == "tenth" else records


def _abstracts(files: Sequence[Path], part: str) -> list[Record]:
    """The first row with each abstract, from tables in which some repeat and some are empty."""
    distinct: dict[str, Record] = {}
    for record in _in_format("csv")(files, part):
        if abstract := content_key(record.text[record.title_end or 0 :]):
            distinct.setdefault(abstract, record)
    return list(distinct.values())


READERS: dict[str, Reader] = {
    "pubtator": _in_format("pubtator"),
    "conll": _in_format("conll"),
    "abstracts": _abstracts,
    "bc2gm": _bc2gm,
    "chemprot": lambda files, _: chemprot.read_chemprot(*files),
    "c1": lambda files, _: phenominer.read_c1(*files),
    "c2": lambda files, _: phenominer.read_c2(*files),
    "nlpba": lambda files, _: phenominer.read_nlpba(*files),
    "deca": lambda files, organism: deca.read_deca(*files)[organism],
    "gscplus": lambda files, split: gscplus.read_gscplus(files[0], split),
    "treebank": lambda files, layer: _read_treebank(*files)[("pos", "chunk").index(layer)],
}
