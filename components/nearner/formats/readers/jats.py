"""JATS, the XML of PubMed Central's full texts: one article, or a set of them from E-utilities."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from nearner.formats import xml_stream
from nearner.formats.input_file import InputFile, Items, titled_record
from nearner.formats.record import Mention, Record
from nearner.formats.xml_stream import Element
from nearner.formats.xml_text import name_of, text_of

HOLDS_MENTIONS = False

#: A blank line ends a sentence, so no mention runs from a heading or a row into what follows.
_BETWEEN_PARAGRAPHS = "\n\n"
_BETWEEN_CELLS = " | "
_PARAGRAPHS = {"p", "title", "term", "preformat", "verse-line", "attrib"}
#: What may stand inside a paragraph, and is read after it.
_FLOATS = {"fig", "fig-group", "table-wrap", "table-wrap-group", "boxed-text", "array"}
_FLOATS |= {"supplementary-material", "list", "def-list", "disp-quote", "fn"}
_REFERENCES = {"ref-list", "mixed-citation", "element-citation", "citation", "nlm-citation"}
_LEFT_OUT = {*_REFERENCES, "tex-math", "object-id", "permissions", "sec-meta", "alt-text"}
#: After the body, where some journals have their methods and tables. The rest is thanks and notes.
_AFTER_BODY = ["{*}back/{*}sec", "{*}back/{*}app-group", "{*}floats-group", "{*}floats-wrap"]
_IDS = {"pmid": "", "pmcid": "PMC", "pmc": "PMC", "doi": ""}


def recognises(source: InputFile) -> bool:
    marks = (r"<article[\s>]", r"<front[\s>]", r"<(article|journal)-meta[\s/>]")
    return source.head.startswith("<") and all(re.search(mark, source.head) for mark in marks)


def _floats(element: Element) -> Iterator[Element]:
    for child in element:
        if name_of(child) in _FLOATS:
            yield child
        elif name_of(child) not in _LEFT_OUT:
            yield from _floats(child)


def _paragraphs(source: InputFile, element: Element) -> Iterator[str]:
    """Headings, paragraphs, captions and the rows of tables, in their order."""
    name = name_of(element)
    if name in _PARAGRAPHS:
        yield text_of(source, element, _LEFT_OUT | _FLOATS)
        for inner in _floats(element):
            yield from _paragraphs(source, inner)
    elif name in ("tr", "row"):
        cells = (text_of(source, cell, _LEFT_OUT) for cell in element if name_of(cell))
        yield _BETWEEN_CELLS.join(filter(None, cells))
    elif name not in _LEFT_OUT and element.get("sec-type") != "ref-list":
        for child in element:
            yield from _paragraphs(source, child)


def _parts(source: InputFile, article: Element, meta: Element) -> Iterator[tuple[str, Element]]:
    """Each part's label, which may be empty, and its element."""
    for abstract in meta.iterfind("{*}abstract"):
        yield "Abstract", abstract
    for part in article.iterfind("{*}body/{*}*"):
        is_section = name_of(part) == "sec"
        yield text_of(source, part.find("{*}title"), _LEFT_OUT) if is_section else "", part
    for path in _AFTER_BODY:
        for part in article.iterfind(path):
            yield "", part


def _id(source: InputFile, meta: Element) -> str:
    ids = {one.get("pub-id-type"): text_of(source, one) for one in meta.iterfind("{*}article-id")}
    found = (prefix + ids[key].removeprefix(prefix) for key, prefix in _IDS.items() if ids.get(key))
    return next(found, "")


def _record(source: InputFile, article: Element) -> Record:
    if (meta := article.find("{*}front/{*}article-meta")) is None:
        raise source.error(article.sourceline, "this article has no <article-meta> in its <front>")
    title = text_of(
        source, meta.find("{*}title-group/{*}article-title"), {*_LEFT_OUT, "xref", "fn"}
    )
    subtitle = text_of(source, meta.find("{*}title-group/{*}subtitle"), _LEFT_OUT)
    record = titled_record(_id(source, meta), ": ".join(filter(None, [title, subtitle])), "")
    texts, length = [record.text], len(record.text)
    for label, part in _parts(source, article, meta):
        if text := _BETWEEN_PARAGRAPHS.join(filter(None, _paragraphs(source, part))):
            gap = " " if length == record.title_end else _BETWEEN_PARAGRAPHS if length else ""
            texts += [gap, text]
            length += len(gap) + len(text)
            record.sections += [Mention(length - len(text), length, label)] if label else []
    record.text = "".join(texts)
    if article.find("{*}body") is None:
        source.warn("body", article.sourceline, "an article has no <body>, so no full text")
    return record


def _records(source: InputFile, article: Element) -> Items:
    yield _record(source, article)


def read(source: InputFile) -> Items:
    return xml_stream.records(source, ["article"], partial(_records, source))
