"""The options that several commands share."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Any

import typer

TARGET = typer.Option(
    "--target", metavar="CORPUS", help="A corpus of the domain to serve; repeatable."
)
Sources = Annotated[
    list[str] | None,
    typer.Option(
        "--source",
        metavar="CORPUS",
        help="A corpus or trained pipeline of a nearby domain; repeatable.",
    ),
]
Base = Annotated[
    str | None,
    typer.Option(
        metavar="MODEL",
        help="The pipeline whose general tagger, gazetteers, word classes and linker are reused.",
        show_default="the best at hand",
    ),
]
ConfigFile = Annotated[
    Path | None,
    typer.Option("--config", metavar="FILE", help="A spaCy config.", show_default="the base's"),
]
LabelMap = Annotated[
    list[str] | None,
    typer.Option(metavar="OLD=NEW", help="Rename a label; with no NEW, leave it out. Repeatable."),
]
Gazetteers = Annotated[
    list[str] | None,
    typer.Option("--gazetteer", metavar="NAME=FILE", help="Add a term list; repeatable."),
]
Unlabelled = Annotated[
    list[Path] | None,
    typer.Option(metavar="PATH", help="Text of the target's domain to adapt to; repeatable."),
]
KeepUnannotated = Annotated[
    bool,
    typer.Option(
        "--keep-unannotated", help="Read documents that are not annotated as having no mentions."
    ),
]


def column(role: str, **more: Any) -> Any:
    help = f"The column, key or tag that holds the {role}."
    return typer.Option(metavar="NAME", help=help, show_default=False, **more)


Encoding = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="The text files' encoding, such as shift_jis.",
        show_default="Unicode or Windows-1252",
    ),
]
