"""report.html: one page that runs no script and fetches nothing, made from results alone."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from html import unescape
from operator import getitem
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from nearner.formats.record import Mention
from nearner.formats.writers.html import HIGHLIGHT_CSS, highlight
from nearner.formats.writers.safe import encodable, printable
from nearner.scoring.bootstrap import RESAMPLES
from nearner.study.comparison.published import FEATURE_NUMBERS
from nearner.study.comparison.results import Results, Span
from nearner.study.report import answer, figures

_MEANINGS = {
    "in-domain": "the target alone",
    "out-domain": "the source alone",
    "pool": "both, merged",
    "stack": "the target, with source tags",
    "relabel": "both, with labels by domain",
    "augment": "both, with features by domain",
    "rank-prior": "the sources' general features",
    "general": "the target, starting from the general tagger",
    "auto": "chosen inside each training fold",
}


def _highlighted(text: str, spans: Sequence[Span]) -> Markup:
    return Markup(highlight(text, [Mention(*span) for span in spans]))


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("nearner.study.report"),
        autoescape=True,
        undefined=StrictUndefined,
        lstrip_blocks=True,
    )
    filters: dict[str, Any] = {
        "percent": answer.percent,
        "points": answer.points,
        "between": answer.between,
        "highlighted": _highlighted,
        "item": getitem,
        "whole": lambda number: f"{number:,.0f}",
        "fixed": lambda number, places: "–" if number is None else f"{number:,.{places}f}",
    }
    environment.filters.update(filters)
    environment.globals.update(
        words=answer,
        figures=figures,
        meanings=_MEANINGS,
        feature_numbers=FEATURE_NUMBERS,
        highlight_css=HIGHLIGHT_CSS,
        resamples=RESAMPLES,
    )
    return environment


def _title(fragment: str) -> str:
    heading = re.search(r"<h2[^>]*>(.*?)</h2>", fragment, re.DOTALL)
    return unescape(re.sub(r"<[^>]*>", "", heading[1])) if heading else "More"


def render(studies: Mapping[str, Results], sections: Sequence[str] = ()) -> str:
    """`studies` are by title. `sections` are trusted HTML, each with an <h2>, to go at the end."""
    template = _environment().get_template("page.html")
    extras = [(_title(fragment), Markup(fragment)) for fragment in sections]
    return encodable(printable(template.render(studies=studies, extras=extras))).lstrip()
