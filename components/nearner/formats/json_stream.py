"""Streaming the documents out of a JSON file too large to load at once."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from itertools import chain
from typing import Any

import ijson

from nearner.formats.input_file import InputFile

TOO_DEEP = "the JSON nests too deeply"
_Event = tuple[str, Any, int]


def _mended(text: str) -> bytes:
    """Replace what Python writes and ijson misreads: NaN, 64-bit ids and half a surrogate pair."""
    text = re.sub(r'":(?<=\w":) ?NaN\b', '":null', text)
    text = re.sub(r'":(?<=\w":) ?(\d{19,})(?![\d.eE])', r'":"\1"', text)
    escapes = r"\\(?i:(\\|ud[89ab]\w\w\\ud[c-f]\w\w)|ud[89a-f]\w\w)"
    return re.sub(escapes, lambda found: found[0] if found[1] else "\ufffd", text).encode()


def _events(source: InputFile) -> Iterator[_Event]:
    """ijson's events, each with its value and line. ijson counts no lines, so it is fed by them."""
    found, line, rest = ijson.sendable_list(), 1, ""
    parser = ijson.basic_parse_coro(found, multiple_values=True, use_float=True)
    try:
        for chunk in chain(filter(None, source.chunks()), [""]):
            text = rest + chunk
            end = text.rfind(",") + 1 if chunk else len(text)  # Not inside what is to be mended.
            rest = text[end:]
            for piece in _mended(text[:end]).splitlines(keepends=True):
                parser.send(piece)
                for event, value in found:
                    yield event, value, line
                found.clear()
                line += piece.endswith(b"\n")
        parser.close()
    except ijson.JSONError as error:
        yield from [(event, value, line) for event, value in found]
        detail = str(error).partition("\n")[0]
        raise source.error(line, f"not valid JSON, or cut short ({detail})") from error


def _members(events: Iterator[_Event]) -> Iterator[_Event]:
    """The first event of each item of an open array, or each key of an open object."""
    for event in events:
        if event[0] in ("end_map", "end_array"):
            return
        yield event


def _value(events: Iterator[_Event], first: _Event) -> Any:
    if first[0] == "start_map":
        return {key: _value(events, next(events)) for _, key, _ in _members(events)}
    if first[0] == "start_array":
        return [_value(events, item) for item in _members(events)]
    return first[1]


def _walk(events: Iterator[_Event], first: _Event, lists: Collection[str]) -> Iterator[Any]:
    if first[0] == "start_array":
        members = _members(events)
        for number, item in enumerate(members):
            if item[0] == "string" and not number:  # Such as spaCy's pair of a text and its labels.
                yield first[2], [_value(events, one) for one in chain([item], members)]
            else:
                yield from _walk(events, item, lists)
    elif first[0] == "start_map":
        fields, is_wrapper = {}, False
        for _, key, _ in _members(events):
            if (start := next(events))[0] in ("start_array", "start_map") and key in lists:
                is_wrapper = True
                yield from _walk(events, start, lists)
            else:
                fields[key] = _value(events, start)
        if not is_wrapper:
            yield first[2], fields
    else:
        yield first[2], first[1]


def json_documents(source: InputFile, lists: Collection[str]) -> Iterator[tuple[int, Any]]:
    """Each document and its line. Arrays, and objects with a key in `lists`, are opened."""
    events = _events(source)
    for first in events:
        try:
            yield from _walk(events, first, lists)
        except RecursionError as error:
            raise source.error(first[2], TOO_DEEP) from error
