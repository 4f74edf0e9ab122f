"""Matplotlib figures as SVG to put inline in a page."""

from __future__ import annotations

import hashlib
import io
import re
import warnings

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

#: Told apart by colour-blind readers too (Okabe and Ito).
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")
GREY = "#6a737d"


def styled(axes: Axes) -> Axes:
    axes.set_prop_cycle(color=COLOURS)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(GREY)
    axes.tick_params(color=GREY)
    axes.grid(color="#e6e8eb")
    axes.set_axisbelow(True)
    return axes


def new_figure(width: float = 6.5, height: float = 3.0) -> tuple[Figure, Axes]:
    """A figure of one panel in the report's style. Sizes are in inches."""
    figure = Figure(figsize=(width, height), layout="constrained")
    return figure, styled(figure.add_subplot())


def svg(figure: Figure) -> str:
    """An <svg> element whose text stays text. The same figure gives the same bytes."""
    buffer = io.StringIO()
    with (
        matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "nearner"}),
        warnings.catch_warnings(),
    ):
        warnings.filterwarnings("ignore", "Glyph .* missing")  # The browser's fonts draw them.
        blank = dict.fromkeys(["Date", "Creator", "Format", "Type"])
        figure.savefig(buffer, format="svg", metadata=blank, transparent=True)
    markup = buffer.getvalue()
    markup = re.sub(r"<style.*?</style>", "", markup[markup.index("<svg") :], flags=re.DOTALL)
    # Ids must differ between the figures of one page.
    prefix = "f" + hashlib.sha256(markup.encode()).hexdigest()[:8]
    return re.sub(r"<[^>]*>", lambda tag: _with_prefixed_ids(tag[0], prefix), markup)


def _with_prefixed_ids(tag: str, prefix: str) -> str:
    return re.sub(r'( id="|href="#|url\(#)', rf"\1{prefix}", tag)
