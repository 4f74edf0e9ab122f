"""Documents as a user gives them: by a path, or as spaCy Docs."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import tee
from pathlib import Path
from typing import Any

from spacy.tokens import Doc

from nearner.files.compression import file_name
from nearner.files.errors import InputError
from nearner.formats.corpus import (
    corpus_name,
    corpus_of,
    read_corpus,
    records_by_file,
    warn_adjusted,
)
from nearner.formats.docbin import from_doc
from nearner.formats.listing import distinct_stems, input_files
from nearner.formats.reading import read_records
from nearner.formats.record import Record
from nearner.formats.repeats import noting_repeats

#: Keys of `doc.user_data` that say where a Doc was read, so that it trains as its file would.
FILE_KEY, CORPUS_KEY = "file", "corpus"


@dataclass(frozen=True)
class DocList:
    #: What messages call them, and the domain of those that name none.
    name: str
    docs: Iterable[Doc]
    #: The files that the Docs were read from, as far as `records` has come.
    files: set[Path] = field(default_factory=set, compare=False)

    def __str__(self) -> str:
        return self.name

    def records(self) -> Iterator[tuple[Doc, Record]]:
        for number, doc in enumerate(self.docs, 1):
            if not isinstance(doc, Doc):
                cause = f"a spaCy Doc is needed, not {type(doc).__name__}"
                raise InputError(self.name, f"item {number}", cause)
            if isinstance(file := doc.user_data.get(FILE_KEY), str):
                self.files.add(Path(file))
            record = from_doc(doc)
            record.id = record.id or f"{self.name}-{number}"
            yield doc, record


GivenCorpus = Path | str | DocList


def documents_in(
    corpora: Sequence[GivenCorpus], files: Collection[Path], format: str | None, **options: Any
) -> Iterator[Record]:
    """Every record, for its text alone. Of the paths' files, only `files` are read, each once.

    The `options` are those of `read_records`.
    """
    stems, waiting = distinct_stems(files), set(files)
    for corpus in corpora:
        if isinstance(corpus, DocList):
            yield from (record for _, record in corpus.records())
            continue
        for file in filter(waiting.__contains__, input_files(corpus)):
            waiting.remove(file)
            stem = stems.get(file)
            yield from read_records(file, format, with_mentions=False, stem=stem, **options)


def read_together(
    paths: Sequence[Path], format: str | None, **options: Any
) -> Iterator[tuple[Path, Path, Record]]:
    """What `records_by_file` gives, and then the warnings that concern all of it."""
    adjusted, name = Counter[str](), ", ".join(map(file_name, paths[:3]))
    places, others = tee(records_by_file(paths, format, adjusted=adjusted, **options))
    for record in noting_repeats((record for _, _, record in others), name):
        yield (*next(places)[:2], record)
    warn_adjusted(name, adjusted)


def origin(path: Path, file: Path) -> dict[str, str]:
    """For the `user_data` of a Doc from `file`, which `path` names or holds."""
    return {FILE_KEY: file_name(file), CORPUS_KEY: corpus_name(path)}


def annotated_records(
    corpus: GivenCorpus,
    *,
    domain: str | None = None,
    label_map: Mapping[str, str] | None = None,
    keep_overlaps: bool = False,
    keep_unannotated: bool = False,
    name_domains: bool = True,
    encoding: str | None = None,
) -> list[Record]:
    """A corpus to train or score on, as `read_corpus` describes."""
    options: dict[str, Any] = {"domain": domain, "label_map": label_map}
    options.update(keep_overlaps=keep_overlaps, name_domains=name_domains)
    if not isinstance(corpus, DocList):
        return read_corpus(corpus, keep_unannotated=keep_unannotated, encoding=encoding, **options)
    records, by_file = [], defaultdict(list)
    for doc, record in corpus.records():
        if keep_unannotated and not record.is_annotated:
            record.unannotated = ()
        if name_domains and isinstance(name := doc.user_data.get(CORPUS_KEY), str):
            record.domain = record.domain or name
        if isinstance(file := doc.user_data.get(FILE_KEY), str) and record.text.strip():
            by_file[file].append(record)
        records.append(record)
    return corpus_of(records, corpus.name, by_file=by_file, **options)
