"""One target with its sources, and the arm that each strategy makes of them."""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from spacy.language import Language

from nearner.adapt.strategies import PAPER, strategy_name
from nearner.adapt.strategy import StrategySettings
from nearner.files.errors import NearnerError
from nearner.study.comparison.corpora import FeaturisedCorpus
from nearner.study.comparison.results import BASELINE
from nearner.study.validation.arms import Arm, Fold, Plan, score
from nearner.study.validation.engine import Outcome, gather
from nearner.training.evaluation import predict
from nearner.training.inputs import Inputs, labels_in
from nearner.training.unlabelled import adapted_pipeline


def check_strategies(asked: Sequence[str], inputs: Inputs) -> list[str]:
    """Their usual names, once each."""
    names = list(dict.fromkeys(map(strategy_name, asked)))
    for name in names:
        served = inputs.pipelines and name in ("out-domain", "stack")
        if name not in (BASELINE, "general", "auto") and not inputs.sources and not served:
            more = "; a pipeline serves 'out-domain' and 'stack'" if inputs.pipelines else ""
            raise NearnerError(f"the strategy '{name}' needs a corpus as --source{more}")
    return names


@dataclass(frozen=True)
class Direction:
    target: FeaturisedCorpus
    sources: FeaturisedCorpus
    settings: StrategySettings
    unlabelled: FeaturisedCorpus | None = None
    #: The sources that are trained pipelines, and all feature families once theirs are added.
    pipelines: Mapping[str, Language] = field(default_factory=dict)
    stacked_families: Sequence[str] = ()

    def _applicable(self) -> list[str]:
        return [*self._with_sources(), *["general"] * self.target.has_general]

    def _with_sources(self) -> list[str]:
        if not self.sources.records:
            return ["out-domain", "stack"] if self.pipelines else []
        splits = labels_in(self.target.records) & set(self.settings.split_labels)
        names = [name for name in PAPER if name != "relabel" or splits]  # Else it equals `pool`.
        # It ranks features by how well they hold across source domains.
        return [*names, "rank-prior"] if len(self.sources.domains) > 1 else names

    def arms(self, asked: Sequence[str]) -> dict[str, Arm]:
        """By name, in-domain first. With none asked for, all that apply."""
        target, sources, arms = self.target.documents, self.sources.documents, {}
        unlabelled = self.unlabelled.documents if self.unlabelled else ()
        for name in dict.fromkeys([BASELINE, *(asked or self._applicable())]):
            if name == BASELINE:
                arms[name] = Arm(name, target, (), self.settings, unlabelled)
            elif name == "stack" and self.pipelines:
                arms[name] = self._stacked()
            elif sources or name != "out-domain":
                arms[name] = Arm(name, target, sources, self.settings, unlabelled)
        return arms

    def _stacked(self) -> Arm:
        """The pipelines' tags are features; source corpora are stacked on top of that."""
        target = self.target.featurised(self.stacked_families)
        sources = self.sources.featurised(self.stacked_families)
        unlabelled = self.unlabelled.featurised(self.stacked_families) if self.unlabelled else ()
        return Arm("stack" if sources else BASELINE, target, sources, self.settings, unlabelled)

    def score_pipelines(
        self, label_map: Mapping[str, str], plan: Plan
    ) -> dict[str, tuple[Arm, Outcome]]:
        """`out-domain` for each pipeline: it tags the target, and nothing is trained."""
        arm, found = Arm("out-domain", self.target.documents), {}
        alone = len(self.pipelines) == 1 and not self.sources.records
        for name, nlp in self.pipelines.items():
            start, change = time.process_time(), ""
            if self.unlabelled:
                nlp, change = adapted_pipeline(nlp, self.unlabelled.records)
            predicted = [
                [replace(m, label=label_map.get(m.label, m.label)) for m in mentions]
                for mentions in predict(nlp, self.target.records)
            ]
            result = score(arm, np.arange(len(predicted)), predicted, time.process_time() - start)
            outcome = gather(arm, plan, {Fold(0, 0, 0): replace(result, choice=change)})
            found["out-domain" if alone else f"out-domain ({name})"] = arm, outcome
        return found
