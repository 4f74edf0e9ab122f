"""`nearner train`."""

from pathlib import Path
from typing import Annotated

import typer

import nearner
from nearner.cli import options


def train(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="The pipeline's folder.")
    ],
    targets: Annotated[list[Path] | None, options.TARGET] = None,
    sources: options.Sources = None,
    strategy: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="in-domain, out-domain, pool, stack, relabel, augment (or m1 to m6); "
            "rank-prior; general, which starts from the base's tagger; "
            "or auto, which cross-validates and picks.",
            show_default="auto",
        ),
    ] = None,
    base: options.Base = None,
    config: options.ConfigFile = None,
    label_map: options.LabelMap = None,
    gazetteers: options.Gazetteers = None,
    unlabelled: options.Unlabelled = None,
    keep_unannotated: options.KeepUnannotated = False,
    encoding: options.Encoding = None,
    name: Annotated[
        str | None,
        typer.Option(
            "--name", metavar="NAME", help="The pipeline's name.", show_default="pipeline"
        ),
    ] = None,
) -> None:
    """Train a pipeline on annotated corpora, or adapt one to unlabelled text."""
    nearner.train(
        targets,
        source=sources,
        strategy=strategy,
        base=base,
        config=config,
        label_map=label_map,
        gazetteer=gazetteers,
        unlabelled=unlabelled,
        keep_unannotated=keep_unannotated,
        encoding=encoding,
        output=output,
        name=name,
    )
