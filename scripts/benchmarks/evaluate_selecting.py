"""Simulated annotation, in rounds: documents from `nearner.select` against random ones."""

from itertools import product
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from spacy.language import Language
from spacy.tokens import Doc

import nearner
from adapting import BASE, CORPORA, SEEDS, f1_on, pool_of, run_trials, save_table, test_set
from nearner.cli.app import run_script
from nearner.study.plots import COLOURS, styled

ROUND, MOST = 20, 120
STRATEGIES = ("general", "in-domain")


def _trained(annotated: list[Doc], strategy: str) -> Language:
    return nearner.train(annotated, base=BASE, strategy=strategy)


def _point(annotated: list[Doc], model: Language, corpus: str) -> tuple[int, float]:
    return sum(len(doc.text.split()) for doc in annotated), f1_on(model, test_set(corpus))


def annotation(corpus: str, strategy: str, seed: int) -> dict[str, list[tuple[int, float]]]:
    """Words and F1 after each round. Both ways start from the same random documents."""
    pool = pool_of(corpus, seed)
    by_id, annotated = {doc.user_data["id"]: doc for doc in pool}, pool[:ROUND]
    model = _trained(annotated, strategy)
    selected = [_point(annotated, model, corpus)]
    while len(annotated) < MOST:
        chosen = nearner.select(pool, model=model, n=ROUND, exclude=annotated)
        annotated = annotated + [by_id[one["id"]] for one in chosen]
        model = _trained(annotated, strategy)
        selected.append(_point(annotated, model, corpus))
    drawn = (pool[:size] for size in (2 * ROUND, 4 * ROUND, MOST))
    random = [selected[0], *(_point(docs, _trained(docs, strategy), corpus) for docs in drawn)]
    return {"selected": selected, "random": random}


def words_to_reach(curve: np.ndarray, goal: float) -> float | None:
    """Where the curve (rounds, 2) first comes up to this F1, between rounds too."""
    words, f1 = curve.T
    if f1.max() < goal:
        return None
    first = int(np.argmax(f1 >= goal))
    return float(
        np.interp(goal, f1[max(first - 1, 0) : first + 1], words[max(first - 1, 0) : first + 1])
    )


def _draw(curves: dict[tuple[str, str, str], np.ndarray], file: Path) -> None:
    figure = Figure(figsize=(9, 3.2), layout="constrained")
    for axes, (corpus, title) in zip(figure.subplots(1, 3), CORPORA.items(), strict=True):
        for strategy, colour in zip(STRATEGIES, COLOURS, strict=False):
            for way, line in [("selected", "-"), ("random", "--")]:
                words, f1 = curves[corpus, strategy, way].T
                label = f"{strategy}, {way}"
                axes.plot(words / 1000, f1, line, color=colour, marker=".", label=label)
        styled(axes).set(title=title, xlabel="Thousands of words annotated", xlim=(0, None))
    figure.axes[0].set_ylabel("F1")
    lines, labels = figure.axes[0].get_legend_handles_labels()
    figure.legend(lines, labels, loc="outside lower center", ncols=4, frameon=False)
    figure.savefig(file, dpi=110, metadata={"Software": None})


def evaluate_selecting(figure: Path = Path("docs/curves.png")) -> None:
    found = run_trials(annotation, list(product(CORPORA, STRATEGIES, SEEDS)))
    curves = {
        (corpus, strategy, way): np.mean([found[corpus, strategy, s][way] for s in SEEDS], axis=0)
        for corpus, strategy, way in product(CORPORA, STRATEGIES, ("selected", "random"))
    }
    _draw(curves, figure)
    rows = []
    for strategy, (corpus, title) in product(STRATEGIES, CORPORA.items()):
        words, goal = curves[corpus, strategy, "random"][-1]
        needed = words_to_reach(curves[corpus, strategy, "selected"], goal)
        saved = [f"{needed:,.0f}", f"{1 - needed / words:.0%}"] if needed else ["Not reached", ""]
        rows.append([f"`{strategy}`, {title}", float(goal), f"{words:,.0f}", *saved])
    head = ["", f"F1 after {MOST} random documents", "Their words", "Selected words for that F1"]
    save_table("selecting", [*head, "Saved"], rows)


if __name__ == "__main__":
    run_script(evaluate_selecting)
