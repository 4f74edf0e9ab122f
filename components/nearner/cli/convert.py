"""`nearner convert`: rewrite documents and their mentions in another format."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from nearner.cli import options
from nearner.files.compression import file_name
from nearner.files.errors import NearnerError
from nearner.formats.record import Record


def convert(
    inputs: Annotated[list[Path], typer.Argument(help="Files or folders; - is standard input.")],
    output: Annotated[
        str,
        typer.Option(
            "--output",
            "-o",
            metavar="OUT",
            help="A file, or a folder for brat and phenopackets.",
            show_default="standard output",
        ),
    ] = "-",
    from_format: Annotated[
        str | None,
        typer.Option("--from", help="The input's format. By default, its content tells."),
    ] = None,
    to_format: Annotated[
        str | None, typer.Option("--to", help="The output's format. By default, its name tells.")
    ] = None,
    domain: Annotated[str | None, typer.Option(help="The domain to give every document.")] = None,
    keep_unannotated: options.KeepUnannotated = False,
    encoding: options.Encoding = None,
    id_column: Annotated[str | None, options.column("id")] = None,
    title_column: Annotated[str | None, options.column("title")] = None,
    abstract_column: Annotated[str | None, options.column("abstract")] = None,
    mentions_column: Annotated[str | None, options.column("mentions")] = None,
) -> None:
    """Convert corpora or Medline records to another format."""
    if not output:
        raise typer.BadParameter("-o needs a name")

    from nearner.files import guard
    from nearner.formats.columns import chosen_columns
    from nearner.formats.given import read_together
    from nearner.formats.listing import input_files, with_side_files
    from nearner.formats.writers import write_records
    from nearner.formats.writers.base import output_path

    files = [file for path in inputs for file in input_files(path)]
    columns = chosen_columns(id_column, title_column, abstract_column, mentions_column)
    totals: Counter[str] = Counter()

    def records() -> Iterator[Record]:
        for _, _, record in read_together(
            inputs,
            from_format,
            keep_unannotated=keep_unannotated,
            encoding=encoding,
            columns=columns,
        ):
            record.domain = domain or record.domain
            totals.update(documents=1, mentions=len(record.mentions))
            yield record
        if not totals:
            raise NearnerError(f"no documents in {', '.join(map(file_name, inputs))}")

    with guard.replacing(output_path(output), with_side_files(files)):
        write_records(records(), output, to_format)
    typer.echo(f"{totals['documents']:,} documents, {totals['mentions']:,} mentions", err=True)
