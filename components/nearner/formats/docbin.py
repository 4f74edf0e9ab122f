"""Records as spaCy Docs, and DocBin files of them."""

from __future__ import annotations

import os
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeGuard

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from nearner.files import atomic
from nearner.files.compression import file_name, read_blocks
from nearner.files.errors import InputError, NearnerError
from nearner.files.stored import check_version
from nearner.formats.details import ontologies_in
from nearner.formats.doc_spans import doc_mentions, layer_mentions, layer_names, set_spans
from nearner.formats.doc_tokens import split_at
from nearner.formats.input_file import plain_name
from nearner.formats.record import PHENOTYPES, RESERVED_GROUPS, Mention, Record
from nearner.text.tokenizer import Tokenizer

#: Format 1 kept a confidence by its span's offsets alone, and had no attributes.
FORMAT_VERSION = 2

_VERSION = "nearner_format"
_ATTRIBUTES = ["ORTH", "ENT_IOB", "ENT_TYPE", "ENT_KB_ID"]
# Where spaCy keeps `doc._.domain`. Using the key works whether or not the extension is set up.
DOMAIN_KEY = ("._.", "domain", None, None)
#: Holds the domain again if a pipeline chose it. The Doc then names no domain of its own.
PREDICTED_KEY = "predicted_domain"


def set_metadata(doc: Doc, record: Record) -> None:
    """Put the record's id, domain, title end, sections, version and deletion in `doc.user_data`."""
    data: dict[Any, Any] = {
        "id": record.id,
        DOMAIN_KEY: record.domain or record.predicted_domain,
        PREDICTED_KEY: None if record.domain else record.predicted_domain,
        "version": record.version,
        "title_end": record.title_end,
        "sections": [(part.start, part.end, part.label) for part in record.sections] or None,
        "deleted": record.deleted or None,
    }
    doc.user_data.update((key, value) for key, value in data.items() if value is not None)


def end_title(doc: Doc, title_end: int | None) -> Doc:
    """Start a sentence after the title, which may have no full stop."""
    if title_end and len(doc) > 1:
        after = bisect_left(doc, title_end, key=lambda token: token.idx)
        if 0 < after < len(doc):
            doc[after].is_sent_start = True
    return doc


def to_doc(record: Record, vocab: Vocab) -> Doc:
    """The record with nearner's tokens, split further wherever a mention starts or ends.

    The tokens of its unannotated stretches have no entity tag.
    """
    stretches = [(mention.start, mention.end) for _, mention in record.all_mentions()]
    stretches += [stretch for stretch in record.unannotated if stretch != (0, len(record.text))]
    for name in record.layers.keys() & RESERVED_GROUPS:
        raise NearnerError(f"document {record.id!r}: a layer cannot be called {name!r} in a Doc")
    for start, end in stretches:
        if not 0 <= start < end <= len(record.text):
            raise NearnerError(f"document {record.id!r}: {start}-{end} is not a span of its text")
    doc = split_at(Tokenizer(vocab)(record.text), stretches)
    set_metadata(doc, record)
    if record.annotated is not None:
        doc.user_data["annotated"] = sorted(record.annotated)
    set_spans(doc, record)
    return doc


def from_doc(doc: Doc, *, layers: bool = False) -> Record:
    """The mentions are the Doc's entities; if it has none, the spans of spaCy's `spancat`.

    Tokens with no entity tag are unannotated. Layers take time to read, and are left out unless
    asked for.
    """
    data: dict[Any, Any] = doc.user_data
    mentions, unannotated = doc_mentions(doc, saved_by_nearner=_VERSION in data)
    # Other programs use `user_data` too, so a value of another shape is not ours.
    text, title_end, labels = doc.text, data.get("title_end"), data.get("annotated")
    sections, version, domain = data.get("sections"), data.get("version"), data.get(DOMAIN_KEY)
    is_predicted = domain == data.get(PREDICTED_KEY)
    return Record(
        "" if data.get("id") is None else str(data["id"]),
        text,
        mentions,
        domain=None if is_predicted else domain,
        predicted_domain=domain if is_predicted else None,
        version=version if type(version) is int else None,
        title_end=title_end if type(title_end) is int and 0 <= title_end <= len(text) else None,
        sections=[Mention(*part) for part in sections] if _is_list(sections, _is_section) else [],
        layers={name: layer_mentions(doc, name) for name in layer_names(doc)} if layers else {},
        deleted=bool(data.get("deleted")),
        annotated=frozenset(labels) if _is_list(labels, lambda x: isinstance(x, str)) else None,
        unannotated=unannotated,
        ontologies=ontologies_of(doc) if layers else {},
    )


def ontologies_of(doc: Doc) -> dict[str, str]:
    """The version of each ontology that its phenotypes come from."""
    return ontologies_in(doc.spans[PHENOTYPES].attrs) if PHENOTYPES in doc.spans else {}


def _is_list(value: Any, fits: Callable[[Any], bool]) -> TypeGuard[Sequence[Any]]:
    return isinstance(value, list | tuple) and all(map(fits, value))


def _is_section(value: Any) -> bool:
    return isinstance(value, list | tuple) and list(map(type, value)) == [int, int, str]


def write_docbin(records: Iterable[Record], path: str | os.PathLike[str]) -> None:
    vocab = Vocab()
    docs = DocBin(attrs=_ATTRIBUTES, store_user_data=True)
    for record in records:
        doc = to_doc(record, vocab)
        doc.user_data[_VERSION] = FORMAT_VERSION
        docs.add(doc)
    atomic.write_bytes(path, docs.to_bytes())


def unpack_docbin(data: bytes, name: str, stem: str) -> Iterator[Record]:
    """The records of any DocBin's bytes. A Doc with no id is named `stem`-1, `stem`-2, ..."""
    try:
        docs = DocBin(store_user_data=True).from_bytes(data)
        for number, doc in enumerate(docs.get_docs(Vocab()), 1):
            check_version(doc.user_data.get(_VERSION, 1), FORMAT_VERSION, "corpus", name)
            record = from_doc(doc, layers=True)
            record.id = record.id or f"{stem}-{number}"
            yield record
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, IndexError, AssertionError) as error:
        raise InputError(name, None, "damaged or cut short, or not a spaCy DocBin") from error


def read_docbin(path: str | os.PathLike[str]) -> list[Record]:
    """Every record of a DocBin file, with all its mentions, overlapping ones too."""
    data = b"".join(read_blocks(path))
    return list(unpack_docbin(data, file_name(path), plain_name(Path(path)).stem))
