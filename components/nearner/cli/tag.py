"""`nearner tag`."""

from __future__ import annotations

import math
from pathlib import Path
from typing import Annotated, Any

import typer

from nearner.cli import options


def _option(panel: str, help: str, *flags: str, **more: Any) -> Any:
    return typer.Option(*flags, help=help, rich_help_panel=panel, show_default=False, **more)


def _column(role: str) -> Any:
    return options.column(role, rich_help_panel="Input")


_FROM = _option(
    "Input",
    "pubmed, jats, medline, ris, wos, pubtator, bioc, jsonl, csv, xlsx, text, lines and more. "
    "By default, recognised by content.",
    "--from",
    metavar="FORMAT",
)
_ENCODING = _option(
    "Input",
    "The files' encoding, such as shift_jis. By default, Unicode or Windows-1252.",
    metavar="NAME",
)
_MODEL = _option(
    "Tagging",
    "A spaCy pipeline's name or folder. By default, the best at hand.",
    "--model",
    "-m",
    metavar="MODEL",
)
_DOMAIN = _option(
    "Tagging", "The documents' domain, or 'none'. By default, it is predicted.", metavar="NAME"
)
_LABELS = _option("Tagging", "Keep only these labels, such as DIS,PHE.", metavar="LIST")
_CONFIDENCE = _option("Tagging", "Drop less probable mentions.", min=0, max=1, metavar="P")
_CONCEPTS = _option("Tagging", "Also list every gazetteer match, nested ones too.", "--concepts")
_PHENOTYPES = _option(
    "Tagging", "Also list the HPO terms, however they are worded, nested ones too.", "--phenotypes"
)
_IDS = _option(
    "Tagging",
    "Give the id in this vocabulary, such as MESH, where a concept has one. Repeatable.",
    metavar="PREFIX",
)
_TERMS = _option(
    "Tagging",
    "Tag the terms of a list, table or OBO file with this label and their ids. Repeatable.",
    metavar="LABEL=FILE",
)
_OUTPUT = _option(
    "Output",
    "A file, or a folder to get a file for each input. By default, standard output.",
    "--output",
    "-o",
    metavar="OUT",
)
_TO = _option(
    "Output",
    "jsonl, csv, tsv, parquet, docbin, pubtator, bioc, bioc-characters, conll, brat, "
    "label-studio, doccano, phenopacket, html or text. "
    "By default, by OUT's extension; else jsonl, or text on a terminal.",
    "--to",
    metavar="FORMAT",
)
_JOBS = _option("Scale", "Use this many cores.", "--jobs", "-j", min=1, max=1024, metavar="N")
_SCHEDULER = _option("Scale", "Use the Dask cluster at this address.", metavar="ADDRESS")
_PMID = _option("PubMed", "Fetch these records, such as 12058348,11704759.", metavar="LIST")
_QUERY = _option("PubMed", "Fetch the records that match this search. Repeatable.", metavar="TEXT")
_MAX_RESULTS = _option("PubMed", "Take only a search's N best matches.", min=1, metavar="N")
_API_KEY = _option("PubMed", "Your NCBI API key.", envvar="NCBI_API_KEY", metavar="KEY")
_EMAIL = _option("PubMed", "Where NCBI can reach you.", envvar="NCBI_EMAIL", metavar="ADDRESS")
_URL = _option(
    "PubMed", "E-utilities other than NCBI's.", envvar="NEARNER_EUTILS_URL", metavar="URL"
)


def tag(
    inputs: Annotated[
        list[Path] | None,
        typer.Argument(
            help="Files, folders, or - for standard input.", metavar="INPUT", show_default=False
        ),
    ] = None,
    source_format: Annotated[str | None, _FROM] = None,
    encoding: Annotated[str | None, _ENCODING] = None,
    id_column: Annotated[str | None, _column("id")] = None,
    title_column: Annotated[str | None, _column("title")] = None,
    abstract_column: Annotated[str | None, _column("abstract")] = None,
    model: Annotated[str | None, _MODEL] = None,
    domain: Annotated[str | None, _DOMAIN] = None,
    labels: Annotated[list[str] | None, _LABELS] = None,
    min_confidence: Annotated[float, _CONFIDENCE] = 0.0,
    concepts: Annotated[bool, _CONCEPTS] = False,
    phenotypes: Annotated[bool, _PHENOTYPES] = False,
    ids: Annotated[list[str] | None, _IDS] = None,
    terms: Annotated[list[str] | None, _TERMS] = None,
    output: Annotated[str | None, _OUTPUT] = None,
    target_format: Annotated[str | None, _TO] = None,
    jobs: Annotated[int, _JOBS] = 1,
    scheduler: Annotated[str | None, _SCHEDULER] = None,
    pmid: Annotated[list[str] | None, _PMID] = None,
    query: Annotated[list[str] | None, _QUERY] = None,
    max_results: Annotated[int | None, _MAX_RESULTS] = None,
    api_key: Annotated[str | None, _API_KEY] = None,
    email: Annotated[str | None, _EMAIL] = None,
    eutils_url: Annotated[str | None, _URL] = None,
) -> None:
    """Find the mentions in abstracts or any text, from files or from PubMed.

    The exit status is 1 if an input could not be read, and 3 if only some records were skipped.
    """
    wanted = {label.strip() for listed in labels or [] for label in listed.split(",")} - {""}
    prefixes = [one.strip() for listed in ids or [] for one in listed.split(",") if one.strip()]
    for is_wrong, fault in [
        (
            not (inputs or pmid or any(query or [])),
            "name a file, a folder or -, or give --pmid or --query",
        ),
        (scheduler and jobs > 1, "give -j or --scheduler, not both"),
        (max_results and not query, "--max-results needs --query"),
        (labels and not wanted, "--labels needs a label"),
        (ids and not prefixes, "--ids needs a vocabulary, such as MESH"),
        (math.isnan(min_confidence), "--min-confidence must be from 0 to 1"),
        (output == "", "-o needs a name"),
    ]:
        if is_wrong:
            raise typer.BadParameter(fault)

    from nearner.files.pairs import term_files
    from nearner.formats.columns import chosen_columns
    from nearner.formats.record import PHENOTYPES
    from nearner.pipes.loading import best_pipeline
    from nearner.tagging.fetching import pubmed_input
    from nearner.tagging.options import TagOptions
    from nearner.tagging.run import run

    fetched = pubmed_input(pmid or [], query or [], max_results, api_key, email, eutils_url)
    settings = TagOptions(
        model=model or best_pipeline(),
        output_format=target_format or "",
        input_format=source_format,
        encoding=encoding,
        columns=tuple(chosen_columns(id_column, title_column, abstract_column).items()),
        domain=domain,
        labels=tuple(sorted(wanted)),
        min_confidence=min_confidence,
        concepts=concepts,
        layers=(PHENOTYPES,) if phenotypes else (),
        ids=tuple(prefixes),
        terms=term_files(terms or []),
    )
    raise typer.Exit(run(inputs or [], fetched, output, settings, jobs, scheduler))
