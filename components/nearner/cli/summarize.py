"""`nearner summarize`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from nearner.cli import options


def summarize(
    tagged: Annotated[
        list[Path],
        typer.Argument(
            metavar="TAGGED", help="What `nearner tag` wrote: files, folders, or - for a pipe."
        ),
    ],
    output: Annotated[
        str,
        typer.Option(
            "--output",
            "-o",
            metavar="DIR",
            help="The folder for concepts.csv, pairs.csv and index.html.",
        ),
    ],
    generic: Annotated[
        bool, typer.Option("--generic", help="Keep generic words, such as 'drug' and 'gene'.")
    ] = False,
    source_format: Annotated[
        str | None,
        typer.Option(
            "--from", metavar="FORMAT", help="The input's format.", show_default="by its content"
        ),
    ] = None,
    encoding: options.Encoding = None,
) -> None:
    """Count the concepts in tagged documents, and which occur together, as tables and a page.

    The exit status is 1 if an input could not be read, and 3 if only some records were skipped.
    """
    if output in ("", "-"):
        raise typer.BadParameter("-o needs the name of a folder")

    from nearner.summary.run import run

    raise typer.Exit(run(tagged, Path(output), source_format, encoding, generic))
