"""`nearner.compare`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from nearner.api import arguments
from nearner.api.arguments import Corpora, Pairs, PathName, Sources, file_errors
from nearner.api.learning import inputs_of, paths_of, recipe_of
from nearner.files.errors import NearnerError
from nearner.study.comparison.run import Study, run_study
from nearner.study.report.folder import claim, write_outputs
from nearner.study.validation.arms import Plan
from nearner.study.validation.engine import Engine


@file_errors()
def compare(
    target: Corpora,
    *,
    source: Sources | None = None,
    strategy: str | Iterable[str] | None = None,
    both_directions: bool = False,
    repeats: int = 3,
    folds: int = 10,
    seed: int = 0,
    ablation: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    base: PathName | None = None,
    config: PathName | None = None,
    label_map: Pairs | None = None,
    gazetteer: Pairs | None = None,
    unlabelled: Corpora | None = None,
    keep_unannotated: bool = False,
    encoding: str | None = None,
    output: PathName | None = None,
) -> dict[str, Any]:
    """Cross-validate the ways to combine a target with its sources.

    The keywords are the options of `nearner compare`, and the result is what its results.json
    holds. With an `output` folder, the report is written too, and a second call resumes.
    """
    arguments.check_count("repeats", repeats, 1, 1000)
    arguments.check_count("folds", folds, 2)
    arguments.check_count("seed", seed, 0)
    arguments.check_count("jobs", 1 if jobs is None else jobs, 1)
    folder = None if output is None else arguments.path_of(output, "output")
    sources = arguments.corpora_of(source, "source", pipelines=True)
    targets = arguments.corpora_of(target, "target")
    pools = arguments.corpora_of(unlabelled, "unlabelled")
    recipe = recipe_of(base, config, gazetteer, encoding)
    inputs = inputs_of(targets, sources, label_map, pools, keep_unannotated, encoding)
    if not inputs.target:
        raise NearnerError("a comparison needs a target")
    if both_directions and (len(set(map(str, sources))) != 1 or inputs.pipelines):
        raise NearnerError("--both-directions needs just one --source, and that a corpus")
    plan = Plan(int(repeats), int(folds), int(seed))
    study = Study(plan, arguments.names_of(strategy), both_directions, ablation)
    read = paths_of(recipe, [*targets, *sources, *pools])
    engine = Engine(None if folder is None else claim(folder, read), jobs, scheduler)
    results, disagreements = run_study(inputs, recipe, study, engine)
    if folder is not None:
        write_outputs(results, disagreements, folder)
    return results.model_dump(mode="json")
