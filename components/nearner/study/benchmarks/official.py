"""Training and scoring on a corpus's official splits, beside the peers. Times are CPU seconds."""

from __future__ import annotations

import json
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from nearner.files.atomic import atomic_path
from nearner.formats.docbin import read_docbin
from nearner.pipes.assembly import Recipe
from nearner.running.fingerprints import fingerprint
from nearner.scoring.alternatives import f1_with_alternatives
from nearner.scoring.calibration import confidence_bins, expected_calibration_error
from nearner.scoring.exact import count, precision_recall_f1
from nearner.study.benchmarks.peers import PEERS, Tag
from nearner.training.evaluation import predict
from nearner.training.inputs import Inputs, labels_in
from nearner.training.pipeline import train_pipeline


def _trained_peer(name: str, corpus: Path, folder: Path) -> tuple[Tag, float]:
    """The peer, and the seconds that its training took. It is kept in `folder`, and reused."""
    train, dev = (read_docbin(corpus / f"{split}.spacy") for split in ("train", "dev"))
    content = [(r.text, [(m.start, m.end, m.label) for m in r.mentions]) for r in [*train, *dev]]
    saved = folder / f"{corpus.name}-{name}-{fingerprint(content)[:8]}"
    if not saved.exists():
        print(f"Training {name} on {corpus.name}", flush=True)
        with atomic_path(saved) as draft:
            start = time.process_time()
            PEERS[name].train(train, dev, draft)
            (draft / "seconds").write_text(str(time.process_time() - start))
    return PEERS[name].load(saved), float((saved / "seconds").read_text())


def _trained_nearner(recipe: Recipe, corpus: Path, splits: Sequence[str]) -> tuple[Tag, float]:
    records = [record for split in splits for record in read_docbin(corpus / f"{split}.spacy")]
    start = time.process_time()
    nlp, _ = train_pipeline(Inputs(records), recipe, "in-domain")
    return (lambda test: predict(nlp, test)), time.process_time() - start


def _measure(tag: Tag, corpus: Path, split: str) -> dict[str, Any]:
    test = read_docbin(corpus / f"{split}.spacy")
    tag(test[:5])  # Loading the kernels is no part of the time.
    start = time.process_time()
    found = tag(test)
    seconds, gold = time.process_time() - start, [record.mentions for record in test]
    scores: dict[str, Any] = precision_recall_f1(count(gold, found, sorted(labels_in(test))))
    if (file := corpus / f"{split}-alternatives.json").exists():
        by_id = json.loads(file.read_bytes())
        scores["official_f"] = f1_with_alternatives(
            gold, found, [by_id.get(r.id, []) for r in test]
        )
    confidences = [mention.confidence for mentions in found for mention in mentions]
    if confidences and None not in confidences:
        scores["calibration_error"] = expected_calibration_error(confidence_bins(gold, found))
    return {**scores, "tagging_seconds": seconds}


def score_systems(
    corpus: Path, split: str, recipe: Recipe, peers_folder: Path | None
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each system's name and figures, on a split of the corpus whose DocBins are in `corpus`.

    The peers are left out if they have no folder.
    """
    systems = {}
    if peers_folder:
        systems = {name: _trained_peer(name, corpus, peers_folder) for name in PEERS}
    systems["nearner (train)"] = _trained_nearner(recipe, corpus, ["train"])
    if split == "test":
        systems["nearner (train + dev)"] = _trained_nearner(recipe, corpus, ["train", "dev"])
    for name, (tag, seconds) in systems.items():
        yield name, {**_measure(tag, corpus, split), "training_seconds": seconds}
