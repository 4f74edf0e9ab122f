"""Whether `compare` foretells what twice the annotation gives, on documents that it never saw."""

from itertools import product
from statistics import mean
from typing import Any

import nearner
from adapting import BASE, CORPORA, SEEDS, f1_on, pool_of, run_trials, save_table, test_set
from nearner.cli.app import run_script

SIZES = (30, 80)
STRATEGIES = ("general", "in-domain")


def doubling(corpus: str, size: int, seed: int) -> list[dict[str, Any]]:
    """For each strategy, the forecast from `size` documents, and what then happened."""
    pool, found = pool_of(corpus, seed), []
    results = nearner.compare(pool[:size], base=BASE, strategy=STRATEGIES, repeats=1, jobs=1)
    for strategy, forecast in results["targets"][0]["forecasts"].items():
        sizes = forecast["documents"] // 2, forecast["documents"]
        models = (nearner.train(pool[:n], base=BASE, strategy=strategy) for n in sizes)
        before, after = (f1_on(model, test_set(corpus)) / 100 for model in models)
        found.append({"forecast": forecast, "f1": after, "gain": after - before})
    return found


def evaluate_forecast() -> None:
    found = run_trials(doubling, list(product(CORPORA, SIZES, SEEDS)))
    cases, rows = [case for trial in found.values() for case in trial], []
    for key, title in [("f1", "F1"), ("gain", "Gain")]:
        pairs = [(case["forecast"][key], case[key]) for case in cases]
        inside = sum(told["low"] <= real <= told["high"] for told, real in pairs)
        figures = [
            mean(told["value"] for told, _ in pairs),
            mean(real for _, real in pairs),
            mean(abs(told["value"] - real) for told, real in pairs),
            mean(told["high"] - told["low"] for told, _ in pairs),
        ]
        rows.append([title, *(100 * one for one in figures), f"{inside} of {len(pairs)}"])
    head = ["Means, in points", "Foretold", "Real", "Error", "Interval's width", "Inside it"]
    save_table("forecast", head, rows)


if __name__ == "__main__":
    run_script(evaluate_forecast)
