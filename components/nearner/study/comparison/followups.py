"""The cheaper experiments that follow the comparison: learning curves and the ablation."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from nearner.scoring.exact import precision_recall_f1
from nearner.study.comparison.corpora import FeaturisedCorpus
from nearner.study.comparison.forecast import FEWEST_POINTS, forecast
from nearner.study.comparison.results import BASELINE, Estimate, Forecast
from nearner.study.comparison.summary import estimates
from nearner.study.validation.arms import Arm, Plan
from nearner.study.validation.engine import Engine, Outcome

_SHARES = (1 / 16, 1 / 8, 1 / 4, 1 / 2)
#: The ablation runs no more repeats than this, as it has an arm for every family.
ABLATION_REPEATS = 3


def learning_curves(
    arms: Mapping[str, Arm], outcomes: Mapping[str, Outcome], plan: Plan, engine: Engine
) -> tuple[dict[str, list[tuple[int, float]]], dict[str, Forecast]]:
    """In the first repeat: in-domain training, and the best other strategy that learns from the
    target. Then what each curve foretells."""
    mixed = [name for name, arm in arms.items() if name != BASELINE and arm.uses_target]
    mixed.sort(key=lambda name: -precision_recall_f1(outcomes[name].counts)["f"])
    names = [BASELINE, *mixed[:1]]
    whole = round(len(arms[BASELINE].target) * (1 - 1 / plan.folds))
    sizes = sorted({round(whole * share) for share in _SHARES} - {0, whole})
    smaller = [replace(arms[name], size=size) for name in names for size in sizes]
    found = iter(engine.run(smaller, replace(plan, repeats=1), "Learning curve"))
    curves, forecasts = {}, {}
    for name in names:
        points = [*((size, next(found)) for size in sizes), (whole, outcomes[name])]
        curves[name] = [(size, precision_recall_f1(point.counts[0])["f"]) for size, point in points]
        if len(points) >= FEWEST_POINTS:
            counts = {size: point.counts[0] for size, point in points}
            forecasts[name] = forecast(counts, outcomes[name].counts, arms[name].groups, plan.seed)
    return curves, forecasts


def ablation(
    corpus: FeaturisedCorpus, arm: Arm, outcome: Outcome, plan: Plan, engine: Engine
) -> dict[str, Estimate]:
    """The change in the F1 of `arm` without each family. Only one matrix is held at a time."""
    plan = replace(plan, repeats=min(plan.repeats, ABLATION_REPEATS))
    counts = [outcome.counts[: plan.repeats]]
    for number, family in enumerate(corpus.families, 1):
        rest = corpus.featurised([name for name in corpus.families if name != family])
        title = f"Without {family} ({number} of {len(corpus.families)})"
        counts.append(engine.run([replace(arm, target=rest)], plan, title)[0].counts)
    changes = [change for _, change in estimates(counts, arm.groups, plan.seed)[1:]]
    return dict(zip(corpus.families, changes, strict=True))
