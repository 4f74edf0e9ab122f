"""What nearner's components share: spaCy's methods, and noting on the Doc that they have run."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, TypeVar

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import raise_error

from nearner.collector import collector_paused
from nearner.files import atomic
from nearner.files.errors import InputError, NearnerError, NearnerWarning
from nearner.formats.docbin import DOMAIN_KEY
from nearner.pipes.grouping import Handover, in_groups
from nearner.pipes.producers import Producers
from nearner.pipes.settings import check_initialize_names
from nearner.text.batch import Batch
from nearner.text.batch_cache import batch_of
from nearner.text.history import have_run, note_run

Examples = Callable[[], Iterable[Example]]
ErrorHandler = Callable[[str, Any, list[Doc], Exception], Any]

_Component = TypeVar("_Component", bound="Component")


class Domains(NamedTuple):
    """Which Docs a component works on, by their `_.domain`. It passes the others on untouched."""

    only: Collection[str] = ()
    skip: Collection[str] = ()

    def chosen(self, docs: Sequence[Doc]) -> Sequence[Doc]:
        if not self.only and not self.skip:
            return docs
        domains = [doc.user_data.get(DOMAIN_KEY) for doc in docs]  # type: ignore[call-overload]
        if all(map(self.include, set(domains))):
            return docs
        return [doc for doc, domain in zip(docs, domains, strict=True) if self.include(domain)]

    def include(self, domain: str | None) -> bool:
        return domain not in self.skip and (not self.only or domain in self.only)


class Component:
    """A subclass has `annotate`, or `run` if it needs no arrays; and `dump` and `restore` if it
    has anything to save."""

    #: Its name is noted on each Doc under this.
    ROLE: ClassVar[str]
    #: The roles of the components that read what this one gives, and so must come after it.
    READ_BY: ClassVar[tuple[str, ...]] = ()
    #: The file in its folder, if it saves anything.
    FILE: ClassVar[str | None] = None

    domains = Domains()

    def __init__(self, nlp: Language, name: str) -> None:
        self.nlp, self.name = nlp, name
        #: The earlier component to read from, by role, where there could be several.
        self.inputs: dict[str, str] = {}
        self._error_handler: ErrorHandler = raise_error

    def annotate(self, batch: Batch) -> None:
        raise NotImplementedError

    def run(self, docs: Sequence[Doc]) -> None:
        self.annotate(batch_of(docs).read_by(Producers(self.nlp, self.name, self.inputs)))

    def _process(self, docs: Sequence[Doc]) -> None:
        self._check_order(docs[0])
        if chosen := self.domains.chosen(docs):
            self.run(chosen)
        self.note_run(docs)

    def note_run(self, docs: Sequence[Doc]) -> None:
        note_run(docs, self.ROLE, self.name)

    def _check_order(self, doc: Doc) -> None:
        """A second component of a role may be a side line, so it draws only a warning."""
        readers = [name for role in self.READ_BY for name in have_run(doc, role)]
        if readers:  # The Doc may have been through a pipeline before.
            earlier = list(takewhile(self.name.__ne__, self.nlp.pipe_names))
            readers = [name for name in readers if name in earlier]
        if readers and self.name not in (others := have_run(doc, self.ROLE)):
            fault = (
                f"'{readers[0]}' has already run, so it cannot use what '{self.name}' gives; "
                f"add '{self.name}' with before='{readers[0]}'"
            )
            if not others:
                raise NearnerError(fault)
            warnings.warn(fault, NearnerWarning, stacklevel=1)

    def __call__(self, doc: Doc) -> Doc:
        self._process([doc])
        return doc

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        for group in in_groups(docs, batch_size):
            try:
                with collector_paused():
                    self._process(group)
            except Exception:
                if self._error_handler is raise_error:
                    raise
                yield from self._one_by_one(group)
            else:
                yield from Handover(group)

    def _one_by_one(self, docs: list[Doc]) -> Iterator[Doc]:
        """So that a failure costs only the Docs that cause it."""
        for doc in docs:
            try:
                self._process([doc])
            except Exception as error:
                self._error_handler(self.name, self, [doc], error)
            else:
                yield doc

    def set_error_handler(self, error_handler: ErrorHandler) -> None:
        self._error_handler = error_handler

    def get_error_handler(self) -> ErrorHandler:
        return self._error_handler

    def initialize(
        self, get_examples: Examples | None = None, *, nlp: Language | None = None
    ) -> None:
        self.join(nlp)

    def join(self, nlp: Language | None) -> None:
        """Start initialising, as a part of `nlp`: it may have been sourced from another."""
        self.nlp = nlp or self.nlp
        check_initialize_names(self.nlp)

    def dump(self) -> bytes:
        return b""

    def restore(self, data: bytes, origin: str) -> None:
        """`origin` names the data in errors."""

    def to_bytes(self, *, exclude: Collection[str] = ()) -> bytes:
        """Here and below, "model" in `exclude` leaves out all that it has learnt or been given."""
        return b"" if "model" in exclude else self.dump()

    def from_bytes(self: _Component, data: bytes, *, exclude: Collection[str] = ()) -> _Component:
        if data and "model" not in exclude:
            self.restore(data, f"the bytes given to '{self.name}'")
        return self

    def to_disk(self, path: str | Path, *, exclude: Collection[str] = ()) -> None:
        if self.FILE and "model" not in exclude:
            atomic.write_bytes(Path(path) / self.FILE, self.dump())

    def from_disk(
        self: _Component, path: str | Path, *, exclude: Collection[str] = ()
    ) -> _Component:
        if self.FILE and "model" not in exclude:
            file = Path(path) / self.FILE
            if not file.is_file():
                raise InputError(file, None, "missing from the pipeline; copy or train it again")
            self.restore(file.read_bytes(), str(file))
        return self
