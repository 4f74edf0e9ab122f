"""`nearner evaluate`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import nearner
from nearner.cli import options


def evaluate(
    model: Annotated[str, typer.Argument(help="A pipeline's folder or name.")],
    corpus: Annotated[Path, typer.Argument(help="An annotated file or folder.")],
    json_file: Annotated[
        Path | None, typer.Option("--json", metavar="FILE", help="Also write the scores here.")
    ] = None,
    domain: Annotated[
        str | None, typer.Option(metavar="NAME", help="Tell the pipeline the corpus's domain.")
    ] = None,
    ids: Annotated[
        bool, typer.Option("--ids", help="Also score the ids, by document and by mention.")
    ] = False,
    label_map: options.LabelMap = None,
    keep_unannotated: options.KeepUnannotated = False,
    encoding: options.Encoding = None,
) -> None:
    """Score a pipeline on an annotated corpus, by exact span and label."""
    from nearner.formats.writers.base import output_path
    from nearner.training.evaluation import score_table

    scores = nearner.evaluate(
        model,
        corpus,
        domain=domain,
        ids=ids,
        label_map=label_map,
        keep_unannotated=keep_unannotated,
        encoding=encoding,
        json=json_file,
    )
    takes_stdout = json_file is not None and output_path(json_file) is None
    print(score_table(scores), file=sys.stderr if takes_stdout else sys.stdout)
