"""Training and scoring the linker of `en_nearner_md`."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from spacy.language import Language

from nearner.formats.doc_spans import span_mentions
from nearner.formats.docbin import end_title
from nearner.formats.mentions import in_order, without_overlapped, without_overlaps
from nearner.formats.record import Mention, Record
from nearner.linking.rewording import GENE, TAXON
from nearner.pipes.preferred_ids import prefer_ids
from nearner.training.evaluation import predict

DOMAIN = "medline"
#: What a document of another corpus counts for, beside one of BioRED, whose conventions win.
_OTHER_WEIGHT = 0.5


def with_predicted_taxa(nlp: Language, records: Sequence[Record]) -> list[Record]:
    """The records that have ids. Those of genes get the tagger's taxa, if they mark none."""
    records = [record for record in records if any(m.kb_id for m in record.mentions)]
    lacking = [r for r in records if r.annotates(GENE) and not r.annotates(TAXON)]
    with nlp.select_pipes(disable=["linker"]):
        found = dict(zip(map(id, lacking), predict(nlp, lacking), strict=True))
    completed = []
    for record in records:
        taxa = [one for one in found.get(id(record), ()) if one.label == TAXON]
        taxa = without_overlapped(replace(record, mentions=taxa), record.mentions).mentions
        completed.append(replace(record, mentions=in_order([*record.mentions, *taxa])))
    return completed


def fit_linker(nlp: Language, records: Sequence[Record]) -> None:
    linker: Any = nlp.get_pipe("linker")
    linker.fit(records, [1.0 if record.domain == DOMAIN else _OTHER_WEIGHT for record in records])


def link_spans(
    nlp: Language, records: Sequence[Record], spans: Sequence[Sequence[Mention]]
) -> list[list[Mention]]:
    """The given mentions with the linker's ids, as under `--ids MESH`."""
    docs = []
    for record, mentions in zip(records, spans, strict=True):
        docs.append(doc := end_title(nlp.make_doc(record.text), record.title_end))
        found = (doc.char_span(m.start, m.end, m.label) for m in without_overlaps(mentions))
        doc.ents = [span for span in found if span is not None]  # type: ignore[assignment]
    needed: Collection[str] = ("spelling", "sentences", "abbreviations", "linker")
    linked = []
    for doc in nlp.pipe(docs, disable=[name for name in nlp.pipe_names if name not in needed]):
        prefer_ids(doc.ents, ["MESH"])
        linked.append(span_mentions(doc.ents))
    return linked
