"""HPO concept recognition on GSC+, by the `hpo` spans of doc.spans["gazetteer"].

GSC+ was labelled with an older HPO, so its ids are first brought up to date.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from spacy.language import Language

from nearner.formats.record import Mention, Record
from nearner.lexicon.readers.obo import parse
from nearner.lexicon.source import TermFile
from nearner.scoring.concepts import recognition_scores


def current_ids(ontology: Path) -> dict[str, str]:
    """Today's id for each one that was merged or replaced."""
    concepts = parse(TermFile(ontology)).own()
    merged = {old: concept.id for concept in concepts for old in concept.links["alt_id"]}
    replaced = {c.id: c.links["replaced_by"][0] for c in concepts if c.links["replaced_by"]}
    return {old: replaced.get(new, new) for old, new in (replaced | merged).items()}


def score_hpo_matches(
    nlp: Language, records: Sequence[Record], current: Mapping[str, str]
) -> dict[str, float]:
    gold, found = [], []
    for record, doc in zip(records, nlp.pipe(record.text for record in records), strict=True):
        gold.append(
            [replace(m, kb_id=current.get(m.kb_id or "", m.kb_id)) for m in record.mentions]
        )
        matches = [span for span in doc.spans["gazetteer"] if span.label_ == "hpo"]
        found.append([Mention(s.start_char, s.end_char, s.label_, s.kb_id_) for s in matches])
    return recognition_scores(gold, found)
