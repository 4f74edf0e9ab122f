"""PubMed's "Abstract (text)" export. Its fields have no tags, so they are known by their places.

1. J Example. 2020 Jan;1(1):1-2.          Paragraphs: the citation, which a book has later;
Gout in older adults.                     the title;
Doe J(1), Roe S(2).                       the authors;
Author information: ...                   notes, known by their first words;
Urate was raised.                         the abstract;
PMID: 111 [Indexed for MEDLINE]           the ids, and perhaps a statement of interests.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from nearner.formats.input_file import InputFile, Items, titled_record
from nearner.formats.record import Record

HOLDS_MENTIONS = False

_NUMBER = re.compile(r"\d{1,7}\. ")
_CITATION = re.compile(r".{2,200}?\. (1[89]|20)\d\d\b([^.]{0,30}[;:.]|$)")
_PMID = re.compile(r"^ *PMID: *(\d+)", re.MULTILINE | re.IGNORECASE)
_BEFORE_TITLE = re.compile(r"RETRACTED ARTICLE|\[Preprint\]")
_LANGUAGE = re.compile(r"\[Article in .*\]")
_NOTE = re.compile(
    r"(Author information|Collaborators|Contributors|Contributed equally|In|DOI|PMCID):"
    r"|(Comments?|Erratum|Update|Retraction|(Corrected and r|Retracted and r|R)epublished"
    r"|Expression of concern|Dataset (described|use reported)|Reprint|Summary for patients"
    r"|Original report) (in|on|for|of|from) *\n"
    r"|Copyright\b|©|\([cC]\) ?\d{4}|Published by |This article is protected by copyright"
    r"|.{,200}\([A-Z]{2}\): .{,200}; (19|20)\d\d",  # A book's place, publisher and year.
    re.IGNORECASE,
)
_OTHER_ABSTRACT = re.compile(r"(Publisher|Plain Language Summary): ")


def recognises(source: InputFile) -> bool:
    first = " ".join(source.head[:1000].partition("\n\n")[0].split())
    # A record that is exported alone has no number.
    is_numbered = _NUMBER.match(first)
    is_citation = _CITATION.match(first) and re.search(r"\d{4}[\w -]*[;:]\w|doi: ", first)
    if not (is_citation or is_numbered) or "\n\n" not in source.head:
        return False
    is_cut_short = is_citation and is_numbered and "\nAuthor information:" in source.head
    return bool(is_cut_short or _PMID.search(source.head))


def _paragraphs(source: InputFile) -> Iterator[tuple[int, str]]:
    lines: list[str] = []
    number = 0
    for number, line in enumerate(source.lines(), 1):
        if line.strip():
            lines.append(line.strip())
        elif lines:
            yield number - len(lines), "\n".join(lines)
            lines = []
    if lines:
        yield number - len(lines) + 1, "\n".join(lines)


def _is_authors(paragraph: str) -> bool:
    """Names, or a group's name, and so hardly a word in lower case."""
    words = paragraph.split()
    lower = sum(word.islower() and len(word) > 3 for word in words)
    return paragraph.startswith("[No authors listed]") or 5 * lower < len(words)


def _record(pmid: str, paragraphs: list[str]) -> Record:
    first = _NUMBER.sub("", paragraphs[0].replace("\n", " "), count=1)
    rest = [p for p in paragraphs[1:] if not _BEFORE_TITLE.fullmatch(p) and not _LANGUAGE.match(p)]
    title = rest.pop(0) if rest and _CITATION.match(first) else first
    if rest and _is_authors(rest[0]):
        del rest[0]
    abstracts = [paragraph for paragraph in rest if not _NOTE.match(paragraph)]
    own = [paragraph for paragraph in abstracts if not _OTHER_ABSTRACT.match(paragraph)]
    abstract = " ".join(own) or _OTHER_ABSTRACT.sub("", "".join(abstracts[:1]), count=1)
    return titled_record(pmid, title.replace("\n", " "), abstract.replace("\n", " "))


def read(source: InputFile) -> Items:
    paragraphs: list[str] = []
    start = 0
    for number, paragraph in _paragraphs(source):
        is_numbered = _NUMBER.match(paragraph)
        is_citation = _CITATION.match(paragraph.replace("\n", " "))
        if paragraphs and is_numbered and is_citation and len(paragraph) < 400:
            yield source.error(start, "this record has no PMID line")
            paragraphs = []
        if paragraphs and (pmid := _PMID.search(paragraph)):
            yield _record(
                pmid[1], [*paragraphs, *filter(None, [paragraph[: pmid.start()].strip()])]
            )
            paragraphs = []
        elif paragraphs or is_numbered or (is_citation and not paragraph.startswith("Conflict of")):
            start = start if paragraphs else number
            paragraphs.append(paragraph)
    if paragraphs:
        raise source.error(start, "the last record has no PMID line; is the file cut short?")
