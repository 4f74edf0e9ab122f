"""What is cross-validated, and the work of one fold."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from nearner import registry
from nearner.adapt.strategies import STRATEGIES, make_strategy, strategy_name
from nearner.adapt.strategy import Strategy, StrategySettings
from nearner.features.documents import Document, labels_of
from nearner.formats.overlap import content_key
from nearner.formats.record import Mention
from nearner.scoring.calibration import confidence_bins
from nearner.scoring.exact import count
from nearner.scoring.folds import assign_folds, group_numbers


@dataclass(frozen=True)
class Plan:
    repeats: int = 1
    folds: int = 10
    #: It draws the folds. The trainer's own seed is in the settings, and the same in every fold.
    seed: int = 0


@dataclass(frozen=True, eq=False)
class Arm:
    """One strategy on one target, like an arm of a trial.

    Arms whose targets have the same texts get the same folds.
    """

    strategy: str
    target: Sequence[Document]
    sources: Sequence[Document] = ()
    settings: StrategySettings = field(default_factory=StrategySettings)
    unlabelled: Sequence[Document] = ()
    #: For a learning curve: train on just so many of a fold's training documents.
    size: int | None = None

    @cached_property
    def labels(self) -> list[str]:
        return labels_of(self.target)

    @cached_property
    def groups(self) -> np.ndarray:
        return group_numbers([content_key(document.record.text) for document in self.target])

    @property
    def uses_target(self) -> bool:
        """If not, one fit serves every fold of every repeat."""
        return STRATEGIES[strategy_name(self.strategy)].uses_target

    def added_strategy(self) -> Callable[..., Any] | None:
        """What the registry has for the strategy, if a package or the program added it."""
        name = strategy_name(self.strategy)
        return registry.strategies.get(name) if name in registry.strategies else None

    def split(self, plan: Plan, repeat: int, fold: int) -> tuple[np.ndarray, np.ndarray]:
        """The numbers of the training documents and of the test documents, in corpus order."""
        if not self.uses_target:
            return np.arange(0), np.arange(len(self.target))
        held_out = assign_folds(self.groups, plan.folds, plan.seed, repeat) == fold
        train = np.flatnonzero(~held_out)
        if self.size is not None:  # The same order for every size, so smaller sets nest in larger.
            random = np.random.default_rng([plan.seed, repeat, fold + 1])
            train = np.sort(random.permutation(train)[: self.size])
        return train, np.flatnonzero(held_out)


class Fold(NamedTuple):
    arm: int
    repeat: int
    number: int


@dataclass(frozen=True)
class FoldResult:
    documents: np.ndarray  #: (n,) the numbers of the test documents
    counts: np.ndarray  #: (n, labels, 3), as `scoring.exact.count` gives
    bins: np.ndarray  #: as `scoring.calibration.confidence_bins` gives
    cpu_seconds: float
    #: What the strategy chose, in words, if it chose anything.
    choice: str = ""
    #: For each test document; kept in the first repeat only.
    predictions: list[list[Mention]] | None = None


def score(
    arm: Arm, test: np.ndarray, predicted: Sequence[Sequence[Mention]], cpu_seconds: float
) -> FoldResult:
    """Score predictions for the documents `test`. Labels that the target never uses are dropped."""
    records, labels = [arm.target[number].record for number in test], set(arm.labels)
    gold = [record.mentions for record in records]
    kept = [
        record.scorable(mention for mention in found if mention.label in labels)
        for record, found in zip(records, predicted, strict=True)
    ]
    counts = count(gold, kept, arm.labels).astype(np.int32)
    return FoldResult(test, counts, confidence_bins(gold, kept), cpu_seconds, predictions=kept)


class Runner:
    """Runs any fold of its arms. Each worker gets one, and keeps what the sources alone teach."""

    def __init__(self, arms: Sequence[Arm], plan: Plan) -> None:
        self.arms, self.plan = arms, plan
        self._strategies: dict[tuple[int, int], Strategy] = {}
        self._warm = False

    def __reduce__(self) -> tuple[Any, ...]:
        added = {strategy_name(arm.strategy): arm.added_strategy() for arm in self.arms}
        return _rebuilt_runner, (self.arms, self.plan, added)

    def warm_up(self) -> None:
        """Compile or load the kernels, so that no fold is timed with that."""
        arm = self.arms[0]
        few = list(islice((document for document in arm.target if document.labels), 1))
        if few and not self._warm:
            make_strategy("in-domain", (), arm.settings).fit(few).mentions(few)
        self._warm = True

    def _strategy(self, number: int) -> Strategy:
        key, arm = (threading.get_ident(), number), self.arms[number]
        if key not in self._strategies:
            made = make_strategy(arm.strategy, arm.sources, arm.settings, arm.unlabelled)
            self._strategies[key] = made
        return self._strategies[key]

    def run(self, fold: Fold) -> FoldResult:
        arm, strategy = self.arms[fold.arm], self._strategy(fold.arm)
        train, test = arm.split(self.plan, fold.repeat, fold.number)
        training, start = [arm.target[number] for number in train], time.thread_time()
        predicted: list[list[Mention]] = [[] for _ in test]
        choice = ""
        if labels_of(training) or not arm.uses_target:
            tagger, choice = strategy.fit_adapted(training)
            predicted = tagger.mentions([arm.target[number] for number in test])
        result = replace(score(arm, test, predicted, time.thread_time() - start), choice=choice)
        return result if fold.repeat == 0 else replace(result, predictions=None)


def _rebuilt_runner(arms: Sequence[Arm], plan: Plan, added: Mapping[str, Any]) -> Runner:
    """A worker that was not forked lacks the strategies that the user's program registered."""
    for name, strategy in added.items():
        if strategy is not None:
            registry.strategies.register(name, func=strategy)
    return Runner(arms, plan)
