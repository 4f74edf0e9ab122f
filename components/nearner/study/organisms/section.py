"""The experiment's results as a section of the report: an HTML fragment."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from statistics import mean
from typing import Any

from matplotlib.ticker import NullLocator

from nearner.adapt.prior import UNIFORM
from nearner.adapt.ranking import GENERALIZABILITY
from nearner.formats.writers.safe import one_line
from nearner.study.plots import GREY, new_figure, svg

Run = Mapping[str, Any]
_MODELS = {"maxent": "MaxEnt", "crf": "CRF"}
#: The columns of a row of scores that tell which system it is.
_SYSTEM = ("model", "ranking", "weighting", "biased")
_BASELINE = ("maxent", UNIFORM, "equal", False)
_METHOD = ("maxent", GENERALIZABILITY, "equal", False)


def _tag(name: str, text: object) -> str:
    return f"<{name}>{escape(one_line(str(text)))}</{name}>"


def _table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    body = "\n".join(f"<tr>{''.join(_tag('td', cell) for cell in row)}</tr>" for row in rows)
    cells = "".join(_tag("th", cell) for cell in head)
    return f"<table>\n<thead><tr>{cells}</tr></thead>\n<tbody>\n{body}\n</tbody>\n</table>"


def _scores(run: Run) -> dict[tuple[Any, ...], Mapping[str, Any]]:
    return {tuple(row[key] for key in _SYSTEM): row for row in run["scores"]}


def _gain(run: Run, system: tuple[Any, ...]) -> float:
    """In F1 points, over the same model with the uniform prior, equal weights and no bias."""
    scores = _scores(run)
    return 100 * (scores[system]["f"] - scores[(system[0], *_BASELINE[1:])]["f"])


def _adapted(run: Run, model: str, ranking: str) -> Mapping[str, Any]:
    return next(row for row in run["adapted"] if (row["model"], row["ranking"]) == (model, ranking))


def _prior(row: Mapping[str, Any]) -> str:
    return row["ranking"] + (", bias against O" if row["biased"] else "")


def summary(runs: Sequence[Run]) -> str:
    gains = {run["target"]: _gain(run, _METHOD) for run in runs}
    biased = mean(_gain(run, (*_BASELINE[:3], True)) for run in runs)
    plain = mean(100 * _scores(run)[_BASELINE]["f"] for run in runs)
    adapted, both = (
        mean(100 * _adapted(run, "maxent", ranking)["f"] for run in runs)
        for ranking in (UNIFORM, GENERALIZABILITY)
    )
    each = ", ".join(f"{name} {gain:+.1f}" for name, gain in gains.items())
    return (
        "Against the tuned uniform prior, ranking by generalizability changes the MaxEnt tagger's "
        f"F1 by {mean(gains.values()):+.1f} points on average ({each}). "
        f"A tuned bias against O alone changes it by {biased:+.1f}. "
        f"Adapting to the unlabelled text alone changes it by {adapted - plain:+.1f}, "
        f"and the ranking then by {both - adapted:+.1f} more."
    )


def _beside_slides(runs: Sequence[Run], slides: Sequence[Mapping[str, str]]) -> str:
    rows = []
    for run in runs:
        theirs = {row["method"]: row for row in slides if row["target"] == run["target"]}
        for system, method in [(_BASELINE, "baseline"), (_METHOD, "rank-prior")]:
            ours = _scores(run)[system]
            row = [run["target"], _prior(ours), *(f"{100 * ours[key]:.1f}" for key in "prf")]
            low, high = (100 * end for end in ours["gain_interval"])
            gain = f"{_gain(run, system):+.1f} ({low:+.1f} to {high:+.1f})"
            row.append(gain if system == _METHOD else "")
            if theirs:
                row += [theirs[method][key] for key in ("precision", "recall", "f1")]
                change = float(theirs[method]["f1"]) - float(theirs["baseline"]["f1"])
                row.append(f"{change:+.1f}" if system == _METHOD else "")
            rows.append(row)
    head = ["Held out", "Prior", "P", "R", "F1", "Gain (95% interval)"]
    head += ["Slides' P", "Slides' R", "Slides' F1", "Slides' gain"][: max(map(len, rows)) - 6]
    return _table(head, (row + [""] * (len(head) - len(row)) for row in rows))


def _with_unlabelled(runs: Sequence[Run]) -> str:
    rows = []
    for model, name in _MODELS.items():
        for run in runs:
            plain = _scores(run)[(model, *_BASELINE[1:])], _scores(run)[(model, *_METHOD[1:])]
            adapted = _adapted(run, model, UNIFORM), _adapted(run, model, GENERALIZABILITY)
            for text, (uniform, ranked) in [("without", plain), ("with", adapted)]:
                low, high = (100 * end for end in ranked["gain_interval"])
                share = f"{100 * (ranked['f'] - uniform['f']):+.1f} ({low:+.1f} to {high:+.1f})"
                f1 = (f"{100 * row['f']:.1f}" for row in (uniform, ranked))
                rows.append([name, run["target"], text, *f1, share])
    head = ["Model", "Held out", "Unlabelled text", "F1, uniform", "F1, generalizability"]
    return _table([*head, "The prior's share (95% interval)"], rows)


def _all_systems(runs: Sequence[Run]) -> str:
    rows = []
    for system, first in _scores(runs[0]).items():
        by_target = [_scores(run)[system] for run in runs]
        cells = [" / ".join(f"{100 * row[key]:.1f}" for key in "prf") for row in by_target]
        gain = mean(_gain(run, system) for run in runs)
        name = [_MODELS[first["model"]], _prior(first), first["weighting"]]
        rows.append(
            [*name, *cells, f"{100 * mean(row['f'] for row in by_target):.1f}", f"{gain:+.1f}"]
        )
    targets = [f"{run['target']}: P / R / F1" for run in runs]
    return _table(["Model", "Prior", "Weights", *targets, "Mean F1", "Mean gain"], rows)


def _choices(runs: Sequence[Run]) -> str:
    def row(run: Run) -> list[str]:
        uniform, ranked = (_scores(run)[system] for system in (_BASELINE, _METHOD))
        shares = ", ".join(f"{name} {share:.2f}" for name, share in run["similarity"].items())
        values = [f"{value:,.4g}" for value in (uniform["a"], ranked["a"], ranked["b"])]
        return [run["target"], ", ".join(run["sources"]), *values, shares]

    head = ["Held out", "Trained on", "Uniform variance", "a", "b", "Similarity weights"]
    return _table(head, map(row, runs))


def _curves(run: Run, key: str, axis: str) -> str:
    figure, axes = new_figure(6.5, 2.4)
    for ranking, points in run[key].items():
        places = [x for x, _ in points]
        axes.plot(places, [100 * f1 for _, f1 in points], marker="o", markersize=4, label=ranking)
    axes.axhline(100 * _scores(run)[_BASELINE]["f"], color=GREY, linestyle="--", label=UNIFORM)
    axes.set(xscale="log", xlabel=axis, ylabel="F1")
    if key == "by_b":
        axes.set_xticks(places, [f"{b:g}" for b in places])
        axes.xaxis.set_minor_locator(NullLocator())
    figure.legend(loc="outside right center", frameon=False)
    caption = _tag("figcaption", f"F1 on {run['target']} against {axis}.")
    return f"<figure>{svg(figure)}{caption}</figure>"


def _features(run: Run) -> str:
    columns = [run["general"], *run["specific"].values()]
    head = [f"General, without {run['target']}", *(f"Specific to {d}" for d in run["specific"])]
    longest = max(map(len, columns))
    return _table(
        head, ([column[i] if i < len(column) else "" for column in columns] for i in range(longest))
    )


def _data_note(results: Mapping[str, Any], compared: bool) -> str:
    if results["sample"]:
        return (
            "Sample results: these corpora are tiny, model-written and model-labelled. "
            "The figures show that the steps run, and measure nothing."
        )
    note = "Each corpus is held out in turn, and the tagger learns from the others."
    if compared:
        note += (
            " The slides used BioCreative Task 1B. The project runs on DECA's few hundred Task 1B"
            " abstracts as a stand-in, so the gains compare and the absolute scores do not."
        )
    return note


def section(results: Mapping[str, Any], slides: Sequence[Mapping[str, str]]) -> str:
    """`slides` are the rows of the published table; they are shown for targets of the same name."""
    runs = results["runs"]
    slides = [row for row in slides if any(row["target"] == run["target"] for run in runs)]
    method = (
        "Every variance, a, b and bias is chosen by holding out each training domain, and no label "
        "of the held-out corpus informs a choice. Gains are over the same model with the uniform "
        "prior and equal weights. Intervals come from a paired bootstrap over documents."
    )
    if len(runs) == 2:
        method += " Each run has a single source, whose two halves stand in for domains."
    unlabelled = (
        "Below, each tagger is also adapted to the held-out corpus's text, without its labels, as "
        "nearner train --unlabelled does. The prior's share compares two taggers adapted alike."
    )
    diagnostics = (
        "These curves are diagnostics, scored on the held-out corpus, and inform no choice. As b "
        "varies, the variance at rank 100 stays as chosen. The top features get the uniform prior."
    )
    features = (
        "General features rank high in every training domain. Specific ones rank high in one, but "
        "fall in the worse half of the merged ranking. Brackets hold offsets from the tagged word."
    )
    parts = [
        _tag("h2", "An unseen domain: the rank-based prior of Jiang and Zhai (2006)"),
        _tag("p", _data_note(results, bool(slides))),
        _tag("p", summary(runs)),
        _beside_slides(runs, slides),
        _tag("p", method),
        _choices(runs),
        _tag("p", unlabelled),
        _with_unlabelled(runs),
        _all_systems(runs),
        _tag("p", diagnostics),
        *(_curves(run, "by_b", "b") for run in runs),
        *(_curves(run, "by_top", "the number of top features kept") for run in runs),
        _tag("p", features),
        *map(_features, runs),
    ]
    return "\n".join(parts) + "\n"
