"""What tagging needs to know of a pipeline's phenotype components."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from spacy.language import Language

from nearner.formats.attributes import NARROWER, flags_of
from nearner.formats.record import Mention
from nearner.pipes.loading import made_by
from nearner.text.flags import NEGATED

FACTORY = "nearner_phenotypes"


class Hierarchy:
    """Which terms are kinds of which. It is empty if the phenotypes come from another package."""

    def __init__(self, nlp: Language) -> None:
        pipes: list[Any] = [nlp.get_pipe(n) for n in made_by(nlp, FACTORY) if n in nlp.pipe_names]
        indexes = [pipe.require_learnt().index for pipe in pipes]
        self._terms = {id: (one, term) for one in indexes for term, id in enumerate(one.ids)}

    def _ancestors(self, term_id: str) -> list[str]:
        index, term = self._terms[term_id]
        return [index.ids[ancestor] for ancestor in index.ancestors(term)]

    def with_narrower(self, mentions: list[Mention]) -> list[Mention]:
        """Note on a negated term the kinds of it that its document affirms.

        A file has no ontology at hand, and its phenopacket must not exclude such a term.
        """
        if not any(NEGATED in mention.attributes for mention in mentions):
            return mentions
        affirmed = {m.kb_id for m in mentions if m.kb_id and not flags_of(m)}
        kinds: dict[str | None, list[str]] = {}
        for term_id in sorted(one for one in affirmed if one in self._terms):
            for ancestor in self._ancestors(term_id):
                kinds.setdefault(ancestor, []).append(term_id)
        return [
            replace(m, attributes={**m.attributes, NARROWER: kinds[m.kb_id]})
            if m.kb_id in kinds and NEGATED in flags_of(m)
            else m
            for m in mentions
        ]
