"""One self-contained page of highlighted text. It runs no script and fetches nothing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from html import escape
from typing import Any

from nearner.formats.attributes import described, flags_of
from nearner.formats.mentions import shifted, without_overlaps
from nearner.formats.public_records import address_of
from nearner.formats.record import Mention, Record
from nearner.formats.writers.base import Writer
from nearner.formats.writers.safe import printable
from nearner.formats.writers.spans import (
    colour_of,
    concept_name,
    disjoint,
    further_attributes,
    other_name,
    stretches,
    title_cut,
)
from nearner.text.concepts import XREFS

#: The style that `highlight` needs. Labels are drawn by it, so copied text comes without them.
HIGHLIGHT_CSS = """\
mark { color: #1b1f24; border-radius: .25em; padding: .1em .25em; print-color-adjust: exact; }
mark::after { content: attr(data-label); margin-left: .4em; font-size: .65em; font-weight: 700; }
mark[data-name]::after { content: attr(data-label) " \\b7  " attr(data-name); }
mark[data-flags]::before {
  content: attr(data-flags); display: inline-block; margin-right: .4em; padding: 0 .4em;
  border-radius: .3em; font-size: .7em; font-weight: 700; line-height: 1.5;
  color: #fff; background: #1b1f24;
}
a:has(> mark) { text-decoration: none; }
a > mark { text-decoration: underline dotted 1px; text-underline-offset: .15em; }
mark.c0 { background: #ffc9c4; } mark.c1 { background: #bfe8c3; } mark.c2 { background: #ffe49c; }
mark.c3 { background: #c3d9ff; } mark.c4 { background: #e9ccf7; } mark.c5 { background: #b8ebee; }
mark.c6 { background: #ffd2a1; } mark.c7 { background: #dcdfe4; }
"""


def highlight(text: str, mentions: Iterable[Mention]) -> str:
    """`text` as escaped HTML, with each mention in a <mark>; of overlapping ones, the longest."""
    named: set[tuple[str, str]] = set()
    return "".join(
        _mark(stretch, mention, named) if mention else _escaped(stretch)
        for stretch, mention in stretches(text, without_overlaps(mentions))
    )


def _mark(text: str, mention: Mention, named: set[tuple[str, str]]) -> str:
    """A concept's name is drawn beside a text once. `named` has the pairs that have been drawn."""
    details = [mention.label, mention.kb_id, concept_name(mention)]
    if mention.confidence is not None:
        details.append(f"confidence {mention.confidence:.2f}")
    details += [*described(further_attributes(mention)), *flags_of(mention)]
    if concept_name(mention) and isinstance(xrefs := mention.attributes.get(XREFS), list) and xrefs:
        details.append(f"also {' '.join(map(str, xrefs))}")
    values = {"data-label": mention.label, "title": ", ".join(filter(None, details))}
    if flags := flags_of(mention):
        values["data-flags"] = ", ".join(flags)
    if (name := other_name(text, mention)) and (text.casefold(), name) not in named:
        named.add((text.casefold(), name))
        values["data-name"] = name
    listed = " ".join(f'{key}="{_escaped(value)}"' for key, value in values.items())
    mark = f'<mark class="c{colour_of(mention.label)}" {listed}>{_escaped(text)}</mark>'
    address = address_of(mention.kb_id or "")
    return f'<a href="{address}" rel="noreferrer">{mark}</a>' if address else mark


def _escaped(text: str) -> str:
    return escape(printable(text))


class Page(Writer):
    extensions = (".html", ".htm")
    holds_deletions = True
    holds_details = True  # It is only for people to read, so none is needed.
    head = f"""\
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Tagged documents</title>
<style>
:root {{ color-scheme: light dark; }}
body {{ font: 1rem/1.9 system-ui, sans-serif; max-width: 52rem; margin: auto; padding: 1rem; }}
article {{ border-top: 1px solid #8886; padding: .75rem 0; overflow-wrap: anywhere; }}
h1 {{ font-size: 1.4rem; margin: 0; }}
h2 {{ font-size: .85rem; margin: 0; opacity: .7; }}
p {{ margin: 0 0 .5rem; white-space: pre-wrap; }}
.title {{ font-weight: 600; }}
.layer {{ border-left: 3px solid #8886; padding-left: .75rem; white-space: normal; }}
.layer > small {{ display: block; font-weight: 600; }}
.layer > span {{ display: inline-block; margin-right: 1em; }}
{HIGHLIGHT_CSS}</style>
</head>
<body>
<h1>Tagged documents</h1>
<p>Point at a mention for its concept and confidence. An underlined one links to its record. \
A dark badge says that the text denies it (negated), doubts it (uncertain) or tells it of a \
relative (family).</p>
"""
    tail = "</body>\n</html>\n"

    def holds_layer(self, name: str) -> bool:
        return True

    def holds_attribute(self, name: str, value: Any) -> bool:
        return True

    def encode(self, record: Record, losses: Counter[str]) -> str:
        body = "<p>Deleted.</p>" if record.deleted else _paragraphs(record, losses)
        for name, mentions in record.layers.items():
            marks = " ".join(_listed(record.text[m.start : m.end], m) for m in mentions)
            body += f'\n<p class="layer"><small>{_escaped(name)}:</small> {marks or "none"}</p>'
        return f"<article>\n<h2>{_escaped(record.id)}</h2>\n{body}\n</article>\n"


def _listed(text: str, mention: Mention) -> str:
    concept_id = f" <small>{_escaped(mention.kb_id)}</small>" if mention.kb_id else ""
    return f"<span>{_mark(text, mention, set())}{concept_id}</span>"


def _paragraphs(record: Record, losses: Counter[str]) -> str:
    text, cut, mentions = record.text, title_cut(record), disjoint(record.mentions, losses)
    if cut is None:
        return f"<p>{highlight(text, mentions)}</p>"
    title = highlight(text[:cut], [mention for mention in mentions if mention.end <= cut])
    moved = shifted((mention for mention in mentions if mention.start > cut), -cut - 1)
    return f'<p class="title">{title}</p>\n<p>{highlight(text[cut + 1 :], moved)}</p>'
