"""The corpora and pipelines that a user gives to `train` or `compare`, read and checked."""

from __future__ import annotations

import shlex
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TypeVar

import spacy
from spacy.language import Language

from nearner.files.errors import InputError, NearnerError
from nearner.formats.annotated import state_annotated
from nearner.formats.given import DocList, GivenCorpus, annotated_records, documents_in
from nearner.formats.label_map import LabelMap
from nearner.formats.listing import input_files
from nearner.formats.record import Record
from nearner.pipes.loading import entity_labels, load_pipeline
from nearner.training.leaks import without_copies

#: No more unlabelled documents than this are read, in equal shares from each corpus of them.
MOST_UNLABELLED = 2000

_Given = TypeVar("_Given")


@dataclass
class Inputs:
    target: list[Record] = field(default_factory=list)
    #: The source corpora. They share no document and no domain name with the target.
    sources: list[Record] = field(default_factory=list)
    #: The sources that are trained pipelines, by name.
    pipelines: dict[str, Language] = field(default_factory=dict)
    unlabelled: list[Record] = field(default_factory=list)
    #: Already applied to the corpora; it is still to be applied to what the pipelines find.
    label_map: Mapping[str, str] = field(default_factory=dict)
    #: Sentences on sources that may hold the target's documents.
    leaks: list[str] = field(default_factory=list)

    @property
    def annotated(self) -> list[Record]:
        return [*self.target, *self.sources]


def labels_in(records: Sequence[Record]) -> set[str]:
    return {mention.label for record in records for mention in record.mentions}


def _is_pipeline(name: str) -> bool:
    path = Path(name)
    return (path / "config.cfg").is_file() or (not path.exists() and spacy.util.is_package(name))


def require_shared_label(
    name: str, labels: Collection[str], wanted: Collection[str], whose: str = "target"
) -> None:
    if not wanted or set(labels) & set(wanted):
        return
    pairs = [(a, b) for a in sorted(labels) for b in sorted(wanted)]
    alike = [(a, b) for a, b in pairs if a[:3].lower() == b[:3].lower()] or pairs[:1]
    options = " ".join(f"--label-map {shlex.quote(f'{old}={new}')}" for old, new in alike)
    raise InputError(
        name,
        None,
        f"its labels ({', '.join(sorted(labels)) or 'none'}) include none of the {whose}'s "
        f"({', '.join(sorted(wanted))}). Say which mean the same, for example: {options}",
    )


def _renamed(source: list[Record], taken: Collection[str | None]) -> list[Record]:
    """Two corpora are two domains even if their files have one name, as `a/train` and `b/train`."""
    names = {record.domain: record.domain for record in source}
    for old in names:
        number = 1
        while names[old] in taken:
            names[old] = f"{old}-{(number := number + 1)}"
    return [replace(record, domain=names[record.domain]) for record in source]


def read_inputs(
    targets: Sequence[GivenCorpus],
    sources: Sequence[GivenCorpus | Language],
    *,
    label_map: Mapping[str, str] | None = None,
    unlabelled: Sequence[GivenCorpus] = (),
    keep_unannotated: bool = False,
    encoding: str | None = None,
) -> Inputs:
    """`sources` are corpora, or trained pipelines, or their folders or names."""
    renaming = LabelMap(label_map)
    inputs = Inputs(label_map=renaming)
    if not targets and not sources:
        raise NearnerError("give a corpus to learn from, with --target or --source")
    read = partial(
        annotated_records, label_map=renaming, keep_unannotated=keep_unannotated, encoding=encoding
    )
    corpora: dict[str, list[Record]] = {}
    for given in _distinct(targets):
        corpora[str(given)] = _renamed(read(given), {record.domain for record in inputs.target})
        inputs.target += corpora[str(given)]
    state_annotated(corpora, by_chance=0)
    for source in _distinct(sources):
        name = str(source)
        if isinstance(source, Language):
            name = f"pipeline {len(inputs.pipelines) + 1}"
        elif not isinstance(source, DocList) and _is_pipeline(name):
            source = load_pipeline(name)
        if isinstance(source, Language):
            inputs.pipelines[name] = source
            labels = set(map(renaming.rename, entity_labels(source)))
        else:
            records = read(source)
            taken = {record.domain for record in [*inputs.target, *inputs.sources]}
            kept, leaks = without_copies(name, records, inputs.target)
            inputs.sources += _renamed(kept, taken)
            inputs.leaks += leaks
            labels = labels_in(records)
        require_shared_label(name, labels, labels_in(inputs.target))
    renaming.check()
    for given in (pools := _distinct(unlabelled)):
        files = [] if isinstance(given, DocList) else input_files(given)
        texts = (r for r in documents_in([given], files, None, encoding=encoding) if r.text.strip())
        share = islice(texts, -(-MOST_UNLABELLED // len(pools)))
        if not (records := [Record(r.id, r.text, title_end=r.title_end) for r in share]):
            raise InputError(str(given), None, "no documents")
        inputs.unlabelled += records
    return inputs


def _distinct(given: Sequence[_Given]) -> list[_Given]:
    """A file that is named twice, in any spelling, counts once."""
    keys = (Path(one).resolve() if isinstance(one, str | Path) else id(one) for one in given)
    return list(dict(zip(keys, given, strict=True)).values())
