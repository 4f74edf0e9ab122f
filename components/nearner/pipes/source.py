"""`nearner_source`: a whole trained pipeline inside another, its entities serving as features."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import takewhile
from pathlib import Path

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc

from nearner.crf.scheme import Scheme
from nearner.files import atomic, stored
from nearner.files.errors import NearnerError
from nearner.files.folders import read_shared, restored_folder, saved_files, take_shared
from nearner.formats.record import Mention
from nearner.pipes.base import Component, Examples
from nearner.pipes.loading import load_pipeline, made_by
from nearner.pipes.tagger import tag_hashes
from nearner.text.batch import Batch

#: Version 2 may name files of the pipeline's other components, in place of copies of them.
_KIND, _VERSION = "source pipeline", 2


def _linkers(nlp: Language) -> list[str]:
    """Ids are no features, so these are neither run nor saved."""
    return made_by(nlp, "nearner_linker")


def entities_of(nlp: Language, texts: Iterable[str]) -> Iterator[list[Mention]]:
    """What any spaCy pipeline finds in each text."""
    for doc in nlp.pipe(texts, disable=_linkers(nlp)):
        yield [Mention(span.start_char, span.end_char, span.label_) for span in doc.ents]


def _as_tags(batch: Batch, found: Sequence[Sequence[Mention]]) -> np.ndarray:
    scheme = Scheme("bilou", tuple(sorted({m.label for mentions in found for m in mentions})))
    spans = []
    for mentions, words, first in zip(
        found, batch.split(batch.characters), batch.doc_starts, strict=False
    ):
        for mention in mentions:
            start = first + words[:, 1].searchsorted(mention.start, "right")
            end = first + words[:, 0].searchsorted(mention.end)
            if start < end:
                spans.append((start, end, scheme.labels.index(mention.label)))
    return tag_hashes(scheme)[scheme.encode(np.array(spans, int).reshape(-1, 3), len(batch))]


class SourcePipe(Component):
    """The inner pipeline reads the raw text, so it may have any tokenizer and components."""

    ROLE = "tags"
    FILE = "model.bin"

    def __init__(self, nlp: Language, name: str) -> None:
        super().__init__(nlp, name)
        self.inner: Language | None = None

    def initialize(
        self,
        get_examples: Examples | None = None,
        *,
        nlp: Language | None = None,
        pipeline: str | None = None,
    ) -> None:
        self.join(nlp)
        if pipeline is not None:
            self.inner = load_pipeline(pipeline)

    def _require_inner(self) -> Language:
        if self.inner is None:
            raise NearnerError(f"the component '{self.name}' was not initialised with a pipeline")
        return self.inner

    def run(self, docs: Sequence[Doc]) -> None:
        self._require_inner()

    def tags(self, batch: Batch) -> np.ndarray:
        """(words,) the hash of each one's place in the inner pipeline's entities."""
        inner = self._require_inner()
        if inner not in batch.shared:
            with inner.memory_zone():
                found = list(entities_of(inner, (doc.text for doc in batch.docs)))
            batch.shared[inner] = _as_tags(batch, found)
        return batch.shared[inner]

    def _packed(self, beside: Path | None) -> bytes:
        """The files that the pipeline's folder `beside` has already are named, and left out."""
        if self.inner is None:
            return stored.pack(_KIND, 1, {}, {})
        # Through a folder, as spaCy's entity ruler loses its phrases in `from_bytes`.
        left_out = _linkers(self.inner)
        files = saved_files(partial(self.inner.to_disk, exclude=left_out))
        earlier = takewhile(self.name.__ne__, self.nlp.component_names)
        shared = take_shared(files, beside, list(earlier)) if beside else {}
        meta = {"left_out": left_out, **({"shared": shared} if shared else {})}
        return stored.pack(_KIND, _VERSION if shared else 1, meta, files)

    def dump(self) -> bytes:
        return self._packed(None)

    def to_disk(self, path: str | Path, *, exclude: Collection[str] = ()) -> None:
        if "model" not in exclude:
            is_in_pipeline = (Path(path).parent / "config.cfg").is_file()
            data = self._packed(Path(path).parent if is_in_pipeline else None)
            atomic.write_bytes(Path(path, self.FILE), data)

    def restore(self, data: bytes, origin: str) -> None:
        _, meta, files = stored.unpack(data, _KIND, _VERSION, origin)
        files = {**files, **read_shared(meta.get("shared", {}), Path(origin).parent.parent, origin)}
        if files:
            with restored_folder(files) as folder:
                self.inner = spacy.load(folder, exclude=meta.get("left_out", []))
