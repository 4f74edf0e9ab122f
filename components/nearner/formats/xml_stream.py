"""Streaming the records of an XML file in constant memory, without ever fetching anything."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from html.entities import html5
from itertools import chain
from types import SimpleNamespace
from typing import Any

from lxml import etree

from nearner.files.errors import InputError
from nearner.formats.input_file import InputFile, Items, shown

#: lxml's elements; it ships no types.
Element = Any

_OPTIONS = {"resolve_entities": False, "load_dtd": False, "no_network": True, "encoding": "utf-8"}
_OPTIONS |= {"remove_comments": True, "remove_pis": True}


class _Malformed(Exception):
    """Its arguments are a line of what was parsed, and libxml2's message."""


def _limit(message: str) -> str | None:
    if "depth" in message:
        return "elements nest beyond the limit of 256 levels"
    if re.search("huge text node|text node too long", message, re.IGNORECASE):
        return "a stretch of text is over XML's limit of 10,000,000 bytes"
    return None


def _pieces(source: InputFile, names: str) -> Iterator[str]:
    """lxml drops the records of a piece in which it finds a fault, so each record ends a piece."""
    chunks, ends, rest = source.chunks(), re.compile(f"(</(?:{names})>)"), ""
    for chunk in chain([next(chunks).lstrip()], chunks):
        text = rest + chunk
        cut = text.rfind("<", -40)  # No tag of a record is cut in two.
        text, rest = (text, "") if cut < 0 or ">" in text[cut:] else (text[:cut], text[cut:])
        yield from filter(None, ends.split(text))
    yield from filter(None, [rest])


def _trimmed(piece: str, record: str, unread: Sequence[str]) -> str:
    """A whole record without the elements `unread`, but with their lines.

    Any other piece stays as it is, and so does one with a comment or CDATA, which may hold tags.
    """
    if not piece[:100].lstrip().startswith(record) or piece.count(record) > 1:
        return piece
    if "!" in piece and "<!" in piece:
        return piece
    for name in unread:
        start = piece.find(f"<{name}")
        if start >= 0 and piece.startswith((">", " "), start + len(name) + 1):
            end = piece.find(close := f"</{name}>", start)
            if end >= 0 and piece[piece.find(">", start) - 1] != "/":
                lines = "\n" * piece.count("\n", start, end)
                piece = piece[:start] + lines + piece[end + len(close) :]
    return piece


def _parsed(pieces: Iterator[str], tags: Sequence[str], unparsed: list[str]) -> Iterator[Element]:
    """`unparsed` is kept to the pieces that have been taken since the last element.

    The log is the judge, not lxml's exceptions: lxml passes over an undefined entity and starts
    afresh, and it refuses an undeclared "mml:", which PubMed's DTD would have declared.
    """

    def check_log() -> None:
        for fault in events.error_log.filter_from_fatals():
            raise _Malformed(fault.line, fault.message)

    def read(size: int) -> bytes:
        check_log()
        unparsed.append(next(pieces, ""))
        return unparsed[-1].encode()

    names = [f"{{*}}{tag}" for tag in tags]
    events = etree.iterparse(SimpleNamespace(read=read), tag=names, **_OPTIONS)
    try:
        for _, element in events:
            yield element
            element.clear()
            while element.getprevious() is not None and element.getparent() is not None:
                del element.getparent()[0]
    except etree.XMLSyntaxError as error:
        check_log()
        if error.code != etree.ErrorTypes.NS_ERR_UNDEFINED_NAMESPACE or read(0):
            raise _Malformed(error.lineno, error.msg) from error


class _Stream:
    """A file's text in pieces, which can be taken up again after a record that is malformed."""

    def __init__(self, source: InputFile, tags: Sequence[str], unread: Sequence[str]) -> None:
        names = "|".join(tags)
        self._start = re.compile(rf"<(?:{names})[\s>]")
        self._end = re.compile(rf"</(?:{names})>")
        self._rest, self._waiting = _pieces(source, names), deque[str]()
        if unread:
            self._rest = (_trimmed(piece, f"<{tags[0]}>", unread) for piece in self._rest)
        first = self._start.search(source.head)
        #: All that comes before the first record. It opens the elements that hold the records.
        self._prolog = source.head[: first.start()] if first else ""
        #: The lines that the pieces have held so far.
        self._lines = 0

    def __iter__(self) -> _Stream:
        return self

    def __next__(self) -> str:
        piece = self._waiting.popleft() if self._waiting else next(self._rest)
        self._lines += piece.count("\n")
        return piece

    def skip_record(self, unparsed: list[str], line: int) -> int | None:
        """Leave out the record in `unparsed` that has the fault at `line`, and start afresh.

        Returns the lines that the new start leaves out, or None if no whole record has the fault.
        """
        while not any(map(self._end.fullmatch, unparsed[-1:])) and (piece := next(self, "")):
            unparsed.append(piece)
        text = "".join(unparsed)
        if not (start := self._start.search(text)) or not self._prolog.strip():
            return None
        is_before = line <= self._lines - text.count("\n", start.start())
        if is_before or (end := self._end.search(text, start.end())) is None:
            return None
        before = text[: start.start()].replace("\r\n", "\n").replace("\r", "\n")
        if (
            "<" in before and before.rstrip() != self._prolog.rstrip()
        ):  # Such as the root's end, in joined files.
            return None
        following = self._start.search(text, start.end(), end.start())
        rest = text[following.start() if following else end.end() :]
        self._lines -= rest.count("\n") + self._prolog.count("\n")
        pieces = [self._prolog, *re.split(f"({self._end.pattern})", rest)]
        self._waiting.extendleft(filter(None, reversed(pieces)))
        return self._lines


def records(
    source: InputFile,
    tags: Sequence[str],
    read: Callable[[Element], Items],
    unread: Sequence[str] = (),
) -> Items:
    """What `read` makes of each element with one of `tags`. A malformed one is a bad record.

    `unread` names parts of the first kind of record that `read` has no use for. To save time, they
    may be left unparsed.
    """
    stream = _Stream(source, tags, unread)
    while True:
        unparsed: list[str] = []
        try:
            for element in _parsed(stream, tags, unparsed):
                unparsed.clear()
                try:
                    yield from read(element)
                except InputError as error:
                    yield error
            return
        except _Malformed as fault:
            line, message = fault.args
            if limit := _limit(message):
                raise source.error(line, limit) from None
            detail = re.sub(r"(?s),? ((use|try) XML_PARSE_HUGE|see xmlCtxt).*", "", message).strip()
            skipped = stream.skip_record(unparsed, line + source.lines_skipped)
            if skipped is None:
                cause = f"the XML is not well formed, or cut short ({detail})"
                raise source.error(line, cause) from None
            yield source.error(line, f"the XML is not well formed ({detail})")
            source.lines_skipped = skipped


def entity_text(source: InputFile, entity: Element) -> str:
    """The character of a standard entity such as `&beta;`. Others are never expanded."""
    if f"{entity.name};" not in html5:
        cause = f"the entity {shown(entity.text)} is not read; write out its text in the file"
        raise source.error(entity.getparent().sourceline, cause)
    return html5[f"{entity.name};"]
