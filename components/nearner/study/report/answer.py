"""The answer in words: how should these corpora be combined, and what will that give?"""

from __future__ import annotations

from typing import NamedTuple

from nearner.study.comparison.results import BASELINE, Estimate, Results, TargetResult

SAMPLE = (
    "Sample results: they come from a small model-written, model-labelled sample, "
    "and meet no target."
)
PIPELINE_CAUTION = (
    "If a source pipeline was trained on any of the target's documents, "
    "its out-domain and stack scores are too high."
)
CORPORA_DIFFER = (
    "The public release of C1 and C2 differs a little from the paper's corpora, "
    "most in C2's phenotypes."
)
#: A smaller gain in F1 is not worth doubling a corpus for.
_WORTH_WHILE = 0.01


class Answer(NamedTuple):
    headline: str
    detail: str


def percent(share: float | None) -> str:
    return "–" if share is None else f"{100 * share:.1f}"


def points(change: float) -> str:
    return f"{100 * change:+.1f}".replace("-", "−")


def between(estimate: Estimate, *, signed: bool = False) -> str:
    show = points if signed else percent
    return f"{show(estimate.low)} to {show(estimate.high)}"


def _gain(gain: Estimate) -> str:
    verdict = "differs from zero" if gain.excludes_zero else "cannot be told from zero"
    return (
        f"{points(gain.value)} points (95% interval {between(gain, signed=True)}), which {verdict}"
    )


def _alone(target: TargetResult) -> Answer:
    score = target.best.f1
    detail = f"The 95% interval is {between(score)}."
    if len(curve := target.curves.get(BASELINE, [])) > 1:
        (fewer, before), (more, after) = curve[-2:]
        detail += (
            f" Going from {fewer:,} to {more:,} training documents changed F1 by "
            f"{points(after - before)} points."
        )
    return Answer(f"On {target.name}, in-domain training gives F1 {percent(score.value)}.", detail)


def answer(target: TargetResult) -> Answer:
    baseline, *others = target.strategies
    if not others:
        return _alone(target)
    best, rival = target.best, max(others, key=lambda strategy: strategy.overall.f)
    headline = f"On {target.name}, {best.name} scores best, with F1 {percent(best.overall.f)}."
    if best is baseline:
        rivals = f"strategy that uses {', '.join(target.sources)}" if target.sources else "other"
        detail = f"No {rivals} does better. The nearest is {rival.name}, at {_gain(rival.gain)}."
    else:
        detail = (
            f"Its gain over in-domain training ({percent(baseline.overall.f)}) is "
            f"{_gain(best.gain)}."
        )
    if len(others) > 1:
        detail += (
            f" It was picked from {len(others)} on these same folds, "
            "so that figure leans a little high."
        )
    return Answer(headline, detail)


def outlook(target: TargetResult) -> str:
    """Whether to go on annotating, for the best strategy that has a forecast."""
    foretold = [strategy for strategy in target.strategies if strategy.name in target.forecasts]
    if not foretold:
        return ""
    name = max(foretold, key=lambda strategy: strategy.overall.f).name
    f1, gain = target.forecasts[name].f1, target.forecasts[name].gain
    advice = "More annotation should pay." if gain.value >= _WORTH_WHILE else "It would add little."
    return (
        f"Twice the annotation would probably give {name} F1 {percent(f1.value)} "
        f"(95% interval {between(f1)}), a gain of {points(gain.value)} points "
        f"({between(gain, signed=True)}). {advice}"
    )


def cautions(results: Results) -> list[str]:
    found = [*results.leaks, *([PIPELINE_CAUTION] if results.pipelines else [])]
    targets = {target.name for target in results.targets}
    counts = [
        f"{corpus.inexpressible:,} in {corpus.name}"
        for corpus in results.corpora
        if corpus.inexpressible and corpus.name in targets
    ]
    if counts:
        found.append(
            "Gold mentions that do not fit the tokens and sentences count as misses: "
            f"{', '.join(counts)}."
        )
    return found
