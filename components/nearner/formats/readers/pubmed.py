"""PubMed XML: baseline and update files, and what E-utilities return."""

from __future__ import annotations

import re
from functools import partial

from nearner.formats import xml_stream
from nearner.formats.input_file import InputFile, Items, titled_record
from nearner.formats.markup import without_markup
from nearner.formats.readers.tagged import best_title
from nearner.formats.record import Mention, Record
from nearner.formats.xml_stream import Element
from nearner.formats.xml_text import name_of, text_of

HOLDS_MENTIONS = False

_DELETIONS = ["DeleteCitation", "DeleteDocument"]
_RECORDS = ["PubmedArticle", "PubmedBookArticle"]
#: Roots that hold bare citations, with the name of those.
_OTHER_SETS = {"BookDocumentSet": "BookDocument", "MedlineCitationSet": "MedlineCitation"}
_ROOT = re.compile(rf"<(?:Pubmed(?:Book)?Article|({'|'.join(_OTHER_SETS)}))")
#: These make up most of a record.
_UNREAD = ["PubmedData", "AuthorList", "MeshHeadingList"]
_TITLES = ["Article/ArticleTitle", "ArticleTitle", "Book/BookTitle"]
_TITLES += ["Article/VernacularTitle", "VernacularTitle"]


def recognises(source: InputFile) -> bool:
    return source.head.startswith("<") and bool(_ROOT.search(source.head))


def _text(source: InputFile, element: Element | None) -> str:
    """Some publishers send their markup escaped, so that it arrives as text."""
    text = text_of(source, element)
    return without_markup(text) if "</" in text else text


def _abstract(citation: Element) -> Element | None:
    """The article's own; else another in English, which is the default language; else any."""
    for path in ("Article/Abstract", "Abstract"):
        if (abstract := citation.find(path)) is not None:
            return abstract
    others = citation.findall("OtherAbstract")
    return min(others, key=lambda other: other.get("Language", "eng") != "eng", default=None)


def _add_abstract(source: InputFile, record: Record, abstract: Element) -> None:
    """Each section follows its label, as in PubMed's display and in PubTator."""
    parts = [record.text] if record.text else []
    start = len(record.text) + len(parts)
    for section in abstract.iterfind("AbstractText"):
        text, label = _text(source, section), section.get("Label", "").strip()
        if label and label.upper() != "UNLABELLED":
            text = f"{label}: {text}".rstrip()
            record.sections.append(Mention(start, start + len(text), label))
        if text:
            parts.append(text)
            start += len(text) + 1
    record.text = " ".join(parts)


def _version(pmid: Element) -> int | None:
    version = pmid.get("Version", "")
    return int(version) if re.fullmatch("[0-9]{1,9}", version) else None


def _record(source: InputFile, element: Element) -> Record:
    pmid = element.find("*/PMID" if name_of(element) in _RECORDS else "PMID")
    if not (record_id := _text(source, pmid)):
        raise source.error(element.sourceline, f"a {name_of(element)} has no PMID")
    citation = pmid.getparent()
    title = best_title(_text(source, citation.find(path)) for path in _TITLES)
    record = titled_record(record_id, title, "")
    record.version = _version(pmid)
    if (abstract := _abstract(citation)) is not None:
        _add_abstract(source, record, abstract)
    return record


def _records(source: InputFile, element: Element) -> Items:
    if element.tag in _DELETIONS:
        for pmid in element.iterfind("PMID"):
            yield Record(_text(source, pmid), "", deleted=True, version=_version(pmid))
    else:
        yield _record(source, element)


def read(source: InputFile) -> Items:
    root = _ROOT.search(source.head)
    tags = [_OTHER_SETS[root[1]]] if root and root[1] else _RECORDS
    return xml_stream.records(source, tags + _DELETIONS, partial(_records, source), _UNREAD)
