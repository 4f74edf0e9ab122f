"""The documents that must not be chosen: those annotated already, and those just chosen."""

from __future__ import annotations

import re
from collections.abc import Iterable

from spacy.language import Language

from nearner.formats.near_copies import Originals, fingerprints
from nearner.formats.overlap import content_key
from nearner.formats.record import Record
from nearner.pipes.crf import default_taggers
from nearner.selection.worth import name_of

#: An id of PubMed or PMC. A smaller number may well be a row's, which another file also has.
_PUBLIC_ID = re.compile(r"(PMC)?\d{5,}")


class Taken:
    def __init__(self, annotated: Iterable[Record], nlp: Language) -> None:
        """What the user's own tagger has learnt from counts as annotated.

        Taggers that serve named domains are the shipped ones, and learnt from others' annotation.
        """
        own = [pipe for pipe in default_taggers(nlp) if not any(pipe.domains)]
        self._fingerprints = {one for pipe in own for one in pipe.seen.tolist()}
        self._originals, self._ids, self._keys = Originals(), set[str](), set[str]()
        #: The texts of the annotated mentions.
        self.names: set[str] = set()
        for record in annotated:
            self.add(record)
            self.names.update(name_of(record, mention) for mention in record.mentions)

    def add(self, record: Record) -> None:
        self._originals.add(record)
        self._keys.add(content_key(record.text))
        if _PUBLIC_ID.fullmatch(record.id):
            self._ids.add(record.id)

    def holds(self, record: Record) -> bool:
        return (
            record.id in self._ids
            or content_key(record.text) in self._keys
            or self._fingerprints.issuperset(fingerprints([record]).tolist())
            or any(self._originals.copied_by(record))
        )
