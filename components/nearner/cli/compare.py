"""`nearner compare`."""

from pathlib import Path
from typing import Annotated

import typer

import nearner
from nearner.cli import options

Output = Annotated[
    Path,
    typer.Option("--output", "-o", metavar="DIR", help="The report's folder; a rerun resumes."),
]
Strategies = Annotated[
    list[str] | None,
    typer.Option(
        "--strategy",
        metavar="NAME",
        help="One to compare with in-domain: out-domain, pool, stack, relabel, augment, "
        "rank-prior, general or auto. Repeatable.",
        show_default="all that apply",
    ),
]
Repeats = Annotated[
    int, typer.Option(min=1, max=1000, metavar="N", help="Random reorderings of the documents.")
]
Folds = Annotated[int, typer.Option(min=2, metavar="N", help="Folds in each repeat.")]
Seed = Annotated[int, typer.Option(min=0, metavar="N", help="The seed that draws the folds.")]
Ablation = Annotated[
    bool, typer.Option("--ablation", help="Also leave out each feature family in turn.")
]
Jobs = Annotated[
    int | None,
    typer.Option(
        "--jobs", "-j", min=1, metavar="N", help="Worker processes.", show_default="all cores"
    ),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run the folds on this Dask cluster.")
]


def compare(
    targets: Annotated[list[Path], options.TARGET],
    output: Output,
    sources: options.Sources = None,
    strategies: Strategies = None,
    both_directions: Annotated[
        bool, typer.Option("--both-directions", help="Also swap the target and its one source.")
    ] = False,
    repeats: Repeats = 3,
    folds: Folds = 10,
    seed: Seed = 0,
    ablation: Ablation = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    base: options.Base = None,
    config: options.ConfigFile = None,
    label_map: options.LabelMap = None,
    gazetteers: options.Gazetteers = None,
    unlabelled: options.Unlabelled = None,
    keep_unannotated: options.KeepUnannotated = False,
    encoding: options.Encoding = None,
) -> None:
    """Cross-validate the ways to combine a target with its sources, and write a report."""
    from nearner.study.comparison.results import Results
    from nearner.study.report.folder import summary

    results = nearner.compare(
        targets,
        source=sources,
        strategy=strategies,
        both_directions=both_directions,
        repeats=repeats,
        folds=folds,
        seed=seed,
        ablation=ablation,
        jobs=jobs,
        scheduler=scheduler,
        base=base,
        config=config,
        label_map=label_map,
        gazetteer=gazetteers,
        unlabelled=unlabelled,
        keep_unannotated=keep_unannotated,
        encoding=encoding,
        output=output,
    )
    print(summary(Results.model_validate(results), output))
