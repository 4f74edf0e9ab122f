"""HPO concept recognition on GSC+ and on the physical-exam findings.

Both were labelled with an older HPO, so their ids are first brought up to date.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from nearner.formats.doc_spans import layer_mentions
from nearner.formats.record import CONCEPTS, PHENOTYPES, Mention, Record
from nearner.lexicon.readers.obo import parse
from nearner.lexicon.source import TermFile
from nearner.scoring.concepts import recognition_scores
from nearner.text.flags import NEGATED

Scores = dict[str, dict[str, float]]


def current_ids(ontology: Path) -> dict[str, str]:
    """Today's id for each one that was merged or replaced."""
    concepts = parse(TermFile(ontology)).own()
    merged = {old: concept.id for concept in concepts for old in concept.links["alt_id"]}
    replaced = {c.id: c.links["replaced_by"][0] for c in concepts if c.links["replaced_by"]}
    return {old: replaced.get(new, new) for old, new in (replaced | merged).items()}


def phenotypes(doc: Doc) -> list[Mention]:
    return layer_mentions(doc, PHENOTYPES)


def outermost_phenotypes(doc: Doc) -> list[Mention]:
    """Without those nested in a longer one, which some corpora do not mark."""
    found = phenotypes(doc)
    return [
        one
        for one in found
        if not any(
            other.start <= one.start and one.end <= other.end and _is_nested(doc, one, other)
            for other in found
        )
    ]


def _is_nested(doc: Doc, one: Mention, other: Mention) -> bool:
    """A member of a list is not nested in another that shares its words."""
    is_list = any(joint in doc.text[other.start : other.end] for joint in (",", " and ", " or "))
    return (one.start, one.end) != (other.start, other.end) and not is_list


def gazetteer_matches(doc: Doc) -> list[Mention]:
    return [mention for mention in layer_mentions(doc, CONCEPTS) if mention.label == "hpo"]


def _anywhere(documents: Sequence[Sequence[Mention]]) -> list[list[Mention]]:
    """Each document's set of ids."""
    ids = ({mention.kb_id for mention in mentions} for mentions in documents)
    return [[Mention(0, 1, "PHE", one) for one in own] for own in ids]


def score_phenotypes(
    nlp: Language,
    records: Sequence[Record],
    current: Mapping[str, str],
    found_in: Callable[[Doc], list[Mention]] = phenotypes,
    observed_only: bool = False,
) -> Scores:
    """By mention, whose characters and id must be exact, and by each document's set of ids.

    With `observed_only`, negated findings count on neither side.
    """

    def counted(mentions: Sequence[Mention]) -> list[Mention]:
        return [m for m in mentions if not (observed_only and m.attributes.get(NEGATED))]

    gold = [
        [replace(m, kb_id=current.get(m.kb_id or "", m.kb_id)) for m in counted(record.mentions)]
        for record in records
    ]
    found = [counted(found_in(doc)) for doc in nlp.pipe(record.text for record in records)]
    return {
        "mention": recognition_scores(gold, found),
        "document": recognition_scores(_anywhere(gold), _anywhere(found)),
    }
