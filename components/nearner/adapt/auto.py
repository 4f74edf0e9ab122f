"""Choosing a strategy by cross-validation inside the training data."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from tqdm import tqdm

from nearner.adapt.combining import Augment, InDomain, Pool, Relabel, Stack
from nearner.adapt.general import General
from nearner.adapt.strategy import Strategy
from nearner.adapt.tagger import Tagger
from nearner.features.documents import Document, labels_of, with_annotation
from nearner.formats.overlap import content_key
from nearner.scoring.exact import count, precision_recall_f1
from nearner.scoring.folds import assign_folds, group_numbers

FOLDS = 5
#: In a tie the first wins.
CANDIDATES: dict[str, type[Strategy]] = {
    "general": General,
    "pool": Pool,
    "augment": Augment,
    "relabel": Relabel,
    "stack": Stack,
    "in-domain": InDomain,
}
#: `general` is nearly always the best for a small target, where cross-validation is least sure.
#: So another must beat it by this much F1.
_HEAD_START = 0.01


class Auto(Strategy):
    #: Each candidate's F1 in the last fit; empty if there was nothing to choose or to choose by.
    scores: dict[str, float]
    chosen: str

    def _candidates(self, target: Sequence[Document]) -> list[str]:
        names = list(CANDIDATES) if self.sources else ["general", "in-domain"]
        if not any(document.general is not None for document in target):
            names.remove("general")
        splits = set(labels_of(target)) & set(self.settings.split_labels)
        return [name for name in names if name != "relabel" or splits]

    def _cross_validate(self, target: Sequence[Document], names: Sequence[str]) -> dict[str, float]:
        groups = group_numbers([content_key(document.record.text) for document in target])
        labelled = {group for group, doc in zip(groups, target, strict=True) if doc.labels}
        if len(names) < 2 or len(labelled) < 2:
            return {}
        quick = replace(self.settings, training=replace(self.settings.training, runs=1))
        folds = assign_folds(groups, min(FOLDS, groups.max() + 1), quick.training.seed, 0)
        labels, scores = labels_of(target), {}
        for name in tqdm(names, "Trying strategies", disable=None, leave=False):
            strategy, gold, predicted = CANDIDATES[name](self.sources, quick), [], []
            for fold in range(folds.max() + 1):
                train = [doc for doc, number in zip(target, folds, strict=True) if number != fold]
                test = [doc for doc, number in zip(target, folds, strict=True) if number == fold]
                if labels_of(train):
                    gold += [document.record.mentions for document in test]
                    found = zip(test, strategy.fit(train).mentions(test), strict=True)
                    predicted += [doc.record.scorable(mentions) for doc, mentions in found]
            scores[name] = precision_recall_f1(count(gold, predicted, labels))["f"]
        return scores

    def fit(self, target: Sequence[Document]) -> Tagger:
        names = self._candidates(target)
        self.scores = self._cross_validate(with_annotation(target), names)
        self.chosen = max(
            names, key=lambda n: self.scores.get(n, 0) + _HEAD_START * (n == "general")
        )
        return CANDIDATES[self.chosen](self.sources, self.settings).fit(target)

    def explain(self) -> str:
        if not self.scores:
            too_few = f"Too few documents to compare strategies, so used {self.chosen}."
            return "" if self.chosen == "in-domain" else too_few
        scores = ", ".join(f"{name} {100 * f1:.1f}" for name, f1 in self.scores.items())
        said = f"Chose {self.chosen}, by F1 in cross-validation on the training data: {scores}."
        if self.scores[self.chosen] < max(self.scores.values()):
            said += " Another must beat it by a point, as so small a lead is mostly chance."
        return said
