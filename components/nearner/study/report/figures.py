"""The report's plots, each as inline SVG."""

from __future__ import annotations

from matplotlib.ticker import MaxNLocator

from nearner.formats.writers.safe import encodable, one_line
from nearner.study.comparison.results import Estimate, TargetResult
from nearner.study.plots import COLOURS, GREY, new_figure, svg

#: A bin of confidence with fewer predictions is not drawn.
FEWEST_IN_A_BIN = 10


def _text(name: str) -> str:
    """Short, and not to be read as a formula."""
    short = name if len(name) <= 32 else f"{name[:14]}…{name[-17:]}"
    return encodable(one_line(short)).replace("$", r"\$")


def intervals(estimates: dict[str, Estimate], axis: str, width: float = 4.9) -> str:
    """Changes in F1, a row for each name. Filled dots differ from zero."""
    figure, axes = new_figure(width, 0.9 + 0.26 * len(estimates))
    axes.axvline(0, color=GREY, linewidth=1)
    for row, estimate in enumerate(estimates.values()):
        axes.plot([100 * estimate.low, 100 * estimate.high], [row, row], color=COLOURS[0])
        fill = COLOURS[0] if estimate.excludes_zero else "white"
        axes.plot(100 * estimate.value, row, "o", color=COLOURS[0], markerfacecolor=fill)
    axes.set_yticks(range(len(estimates)), [_text(name) for name in estimates])
    axes.set(ylim=(len(estimates) - 0.5, -0.5), xlabel=axis)
    axes.grid(False, axis="y")
    return svg(figure)


def scores(target: TargetResult, published: dict[str, float]) -> str:
    count = len(target.strategies)
    figure, axes = new_figure(4.9, 0.9 + 0.26 * count)
    for row, strategy in enumerate(target.strategies):
        axes.plot([100 * strategy.f1.low, 100 * strategy.f1.high], [row, row], color=COLOURS[0])
        axes.plot(100 * strategy.f1.value, row, "o", color=COLOURS[0])
        if (theirs := published.get(f"f1/{strategy.name}/ALL")) is not None:
            axes.plot(theirs, row, "x", color=COLOURS[1])
    axes.set_yticks(range(count), [_text(strategy.name) for strategy in target.strategies])
    axes.set(ylim=(count - 0.5, -0.5), xlabel="F1")
    axes.grid(False, axis="y")
    return svg(figure)


def gains(target: TargetResult) -> str:
    """Strategies that learn no target label would set the scale, so they show only if alone."""
    others = target.strategies[1:]
    shown = [strategy for strategy in others if strategy.uses_target] or others
    return intervals(
        {strategy.name: strategy.gain for strategy in shown}, "Gain over in-domain, in points of F1"
    )


def learning_curve(target: TargetResult) -> str:
    figure, axes = new_figure(4.9, 3.2)
    for name, curve in target.curves.items():
        sizes, values = zip(*curve, strict=True)
        scores = [100 * value for value in values]
        colour = axes.plot(sizes, scores, "o-", label=_text(name), markersize=4)[0].get_color()
        if forecast := target.forecasts.get(name):
            twice, f1 = forecast.documents, forecast.f1
            axes.plot([sizes[-1], twice], [scores[-1], 100 * f1.value], ":", color=colour)
            axes.plot([twice, twice], [100 * f1.low, 100 * f1.high], color=colour, linewidth=1)
            axes.plot(twice, 100 * f1.value, "o", color=colour, markerfacecolor="white")
    if unaided := [strategy for strategy in target.strategies if not strategy.uses_target]:
        best = max(unaided, key=lambda strategy: strategy.overall.f)
        axes.axhline(100 * best.overall.f, color=GREY, linestyle="--", label=_text(best.name))
    axes.set(xlabel="Target documents trained on", ylabel="F1", xlim=(0, None))
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    axes.legend(frameon=False, loc="lower right")
    return svg(figure)


def reliability(target: TargetResult) -> str:
    """Of in-domain training and the best strategy."""
    figure, axes = new_figure(4.9, 3.6)
    axes.plot([0, 1], [0, 1], color=GREY, linestyle="--", linewidth=1)
    for strategy in {
        strategy.name: strategy for strategy in (target.strategies[0], target.best)
    }.values():
        if strategy.calibration_error is not None:
            bins = [row for row in strategy.confidence_bins if row[0] >= FEWEST_IN_A_BIN]
            stated = [confidence / count for count, _, confidence in bins]
            found = [right / count for count, right, _ in bins]
            label = f"{_text(strategy.name)}, error {strategy.calibration_error:.3f}"
            axes.plot(stated, found, "o-", label=label, markersize=4, clip_on=False)
            axes.legend(frameon=False, loc="upper left")
    axes.set(xlim=(0, 1), ylim=(0, 1), xlabel="Mean confidence", ylabel="Share that is right")
    return svg(figure)
