"""Which of a pipeline's labels a user's labels mean, as "Gene" means GGP."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

from spacy.language import Language

from nearner.formats.record import Record
from nearner.pipes.loading import entity_labels
from nearner.pipes.source import entities_of

#: So many documents are enough to tell.
_MOST_DOCUMENTS = 200
#: A label must overlap this share of another's mentions to be what that one means. It is under a
#: half, since a corpus's diseases are partly what the shipped pipelines call phenotypes.
_LEAST_SHARE = 0.4


def matching_labels(nlp: Language, records: Sequence[Record]) -> dict[str, str]:
    """For each label of the records that `nlp` lacks, the one that it gives the same mentions."""
    known = set(entity_labels(nlp))
    records = [r for r in records if any(mention.label not in known for mention in r.mentions)]
    records = records[:: 1 + len(records) // _MOST_DOCUMENTS] if known else []
    totals, overlaps = Counter[str](), defaultdict[str, Counter[str]](Counter)
    for record, found in zip(records, entities_of(nlp, (r.text for r in records)), strict=True):
        for mention in record.mentions:
            totals[mention.label] += 1
            overlaps[mention.label].update(
                sorted({m.label for m in found if m.start < mention.end and mention.start < m.end})
            )
    return {
        label: ours
        for label in sorted(totals.keys() - known)
        for ours, count in overlaps[label].most_common(1)
        if count >= _LEAST_SHARE * totals[label]
    }
