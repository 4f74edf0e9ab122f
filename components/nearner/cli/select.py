"""`nearner select`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

import nearner
from nearner.cli import options


def select(
    pool: Annotated[
        list[Path],
        typer.Argument(metavar="POOL", help="Files or folders of text, or - for standard input."),
    ],
    model: Annotated[
        str | None,
        typer.Option(
            "--model",
            "-m",
            metavar="MODEL",
            help="The pipeline that is to learn from them.",
            show_default="the best at hand",
        ),
    ] = None,
    n: Annotated[int, typer.Option("-n", metavar="N", help="How many documents.")] = 20,
    exclude: Annotated[
        list[Path] | None,
        typer.Option(metavar="CORPUS", help="Documents that are annotated already; repeatable."),
    ] = None,
    labels: Annotated[
        list[str] | None,
        typer.Option(metavar="LIST", help="Choose for these labels only, such as DIS,PHE."),
    ] = None,
    source_format: Annotated[
        str | None,
        typer.Option(
            "--from", metavar="FORMAT", help="The pool's format.", show_default="by its content"
        ),
    ] = None,
    encoding: options.Encoding = None,
    id_column: Annotated[str | None, options.column("id")] = None,
    title_column: Annotated[str | None, options.column("title")] = None,
    abstract_column: Annotated[str | None, options.column("abstract")] = None,
    output: Annotated[
        str,
        typer.Option(
            "--output", "-o", metavar="OUT", help="Where to write.", show_default="standard output"
        ),
    ] = "-",
    to: Annotated[
        str | None,
        typer.Option(
            metavar="FORMAT",
            help="brat, label-studio, doccano, bioc, or any other format that tag writes.",
            show_default="by OUT's extension, else jsonl",
        ),
    ] = None,
) -> None:
    """Choose the documents that are most worth annotating next, and tag them for correction."""
    nearner.select(
        pool,
        model=model,
        n=n,
        exclude=exclude,
        labels=labels,
        format=source_format,
        encoding=encoding,
        id_column=id_column,
        title_column=title_column,
        abstract_column=abstract_column,
        output=output,
        to=to,
    )
