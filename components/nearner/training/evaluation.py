"""Scoring a trained pipeline on an annotated corpus."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from spacy.language import Language
from tqdm import tqdm

from nearner.formats.docbin import end_title, from_doc
from nearner.formats.record import Mention, Record
from nearner.pipes.loading import entity_labels, known_domains
from nearner.pipes.preferred_ids import prefer_ids
from nearner.scoring import ids as id_scoring
from nearner.scoring.exact import GOLD, count, entity_scores
from nearner.training.inputs import labels_in


def predict(
    nlp: Language,
    records: Sequence[Record],
    *,
    give_domain: bool = False,
    vocabularies: Mapping[str, str] | None = None,
) -> list[list[Mention]]:
    """Tag the records' raw text. With `give_domain`, the pipeline is told those that it knows.

    `vocabularies` has, for some labels, the one to give ids in wherever a concept has one.
    """
    nlp.max_length = max([nlp.max_length, *(len(record.text) for record in records)])

    domains = known_domains(nlp) if give_domain else set()

    def docs() -> Any:
        for record in tqdm(records, "Tagging", disable=None, delay=2, leave=False):
            doc = end_title(nlp.make_doc(record.text), record.title_end)
            doc._.domain = record.domain if record.domain in domains else None
            yield doc

    found, vocabularies = [], vocabularies or {}
    for doc in nlp.pipe(docs()):
        for span in doc.ents if vocabularies else ():
            if prefix := vocabularies.get(span.label_):
                prefer_ids([span], [prefix])
        found.append(from_doc(doc).mentions)
    return found


def merged_labels(nlp: Language, label_map: Mapping[str, str]) -> dict[str, str]:
    """The part of `label_map` that merges one of the pipeline's labels into another."""
    known = set(entity_labels(nlp))
    pairs = label_map.items()
    return {old: new for old, new in pairs if {old, new} <= known and new not in label_map}


def evaluate(
    nlp: Language,
    records: Sequence[Record],
    *,
    give_domain: bool = False,
    label_map: Mapping[str, str] | None = None,
    ids: bool = False,
) -> dict[str, Any]:
    """Exact-match scores over the corpus's labels. Labels that it never uses are not scored.

    `label_map` has been applied to the corpus. Where it merges two of the pipeline's own labels,
    as PHE=DIS does, it is applied to the predictions too.
    """
    known, merged = set(entity_labels(nlp)), merged_labels(nlp, label_map or {})
    labels, gold = sorted(labels_in(records)), [record.mentions for record in records]
    prefixes = id_scoring.vocabularies(gold) if ids else {}
    prefixes |= {old: prefixes[new] for old, new in merged.items() if new in prefixes}
    found = predict(nlp, records, give_domain=give_domain, vocabularies=prefixes)
    predicted = [
        record.scorable(replace(m, label=merged.get(m.label, m.label)) for m in mentions)
        for record, mentions in zip(records, found, strict=True)
    ]
    counts = count(gold, predicted, labels)
    return {
        "format": 1,
        "documents": len(records),
        **entity_scores(counts, labels),
        "mentions": dict(zip(labels, counts[..., GOLD].sum(axis=0).tolist(), strict=True)),
        "unscored_labels": sorted(known - set(labels) - set(merged)),
        **({"ids": id_scoring.id_scores(gold, predicted)} if ids else {}),
    }


def score_table(scores: dict[str, Any]) -> str:
    rows = [
        (name, score, scores["mentions"][name]) for name, score in scores["ents_per_type"].items()
    ]
    overall = {key: scores[f"ents_{key}"] for key in "prf"}
    rows.append(("all", overall, sum(scores["mentions"].values())))
    width = max(5, *(len(name) for name, _, _ in rows))
    lines = [f"{'label':<{width}}  precision     recall         F1   mentions"]
    for name, score, mentions in rows:
        figures = "".join(f"{100 * score[key]:>11.1f}" for key in "prf")
        lines.append(f"{name:<{width}}{figures}{mentions:>11,}")
    if scores["unscored_labels"]:
        lines.append(f"Not scored, as the corpus has none: {', '.join(scores['unscored_labels'])}")
    if "ids" in scores:
        lines += ["", *_id_table(scores["ids"], width)]
    return "\n".join(lines)


def _id_table(scores: dict[str, Any], width: int) -> list[str]:
    lines = [f"{'ids':<{width}}  precision     recall         F1       gold  by        vocabulary"]
    for level in ("document", "mention"):
        for label, levels in scores.items():
            figures = "".join(f"{100 * levels[level][key]:>11.1f}" for key in "prf")
            rest = f"{levels[level]['gold']:>11,}  {level:<10}{levels['vocabulary']}"
            lines.append(f"{label:<{width}}{figures}{rest}".rstrip())
    return lines
