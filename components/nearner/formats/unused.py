"""Noticing the columns and keys that a reader leaves unused, though they look as if they matter."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from nearner.files.tables import plain_header
from nearner.formats.input_file import InputFile, shown

#: Beside a record's abstract, only a field of this many words is taken for more of its text.
_LONG = 12
_FUNCTION_WORDS = re.compile(r"\b(the|of|in|is|are|was|were|and|with|to|had|has|for|by|an?)\b")
# Fields of a bibliography that have many words, but are not the article's text.
_BIBLIOGRAPHIC = re.compile(
    r"author|affiliat|address|institut|correspond|editor|publish|journal|sourcetitle|conference"
    r"|sponsor|funding|grant|acknowledg|referenc|citation|cited|keyword|mesh|subject|categor|terms"
    r"|tags|copyright|rights|licen[cs]e|conflict|publication|series|booktitle|shorttitle|chemicals"
    r"|attachment|^(au|af|c[13rt]|rp|fu|fx|so|de|id|wc|sc|sp|se|pu|pa|coi|url?)$"
)
_TAG = re.compile(r"[BI]-\w")
_ADVICE = {
    "text": "to read one, name it with --abstract-column or --title-column",
    "annotations": "to read one, give `nearner convert` its name with --mentions-column",
}


def is_prose(text: str, least: int = 4) -> bool:
    words = text[:2000].split()
    lower = sum(word[0].islower() for word in words)
    if len(words) < least or 3 * lower < len(words):
        return False
    return len(words) < _LONG or bool(_FUNCTION_WORDS.search(text[:2000]))


def _is_mention(value: Any) -> bool:
    if isinstance(value, list):
        return len(value) > 2 and list(map(type, value[:3])) == [int, int, str]
    if not isinstance(value, dict):
        return isinstance(value, str) and bool(_TAG.match(value))
    keys = " ".join(map(str, value)).lower()
    has_place = re.search(r"start|begin|offset|\bspan\b|locations", keys)
    return bool(has_place and re.search(r"label|type|\btag\b|entity|\bobj\b|class|categ", keys))


def looks_like_mentions(value: Any, depth: int = 3) -> bool:
    if not isinstance(value, list | dict) or not depth:
        return False
    inner = list(value.values()) if isinstance(value, dict) else value[:100]
    is_listed = isinstance(value, list) and any(map(_is_mention, inner))
    return is_listed or any(looks_like_mentions(one, depth - 1) for one in inner[:10])


def _holds_prose(value: Any, least: int, text: str, depth: int = 3) -> bool:
    if isinstance(value, str):
        return is_prose(value, least) and value[:200].strip() not in text
    if not isinstance(value, list | dict) or not depth:
        return False
    inner = list(value.values()) if isinstance(value, dict) else value
    return any(_holds_prose(one, _LONG, text, depth - 1) for one in inner[:10])


def note_unused(
    source: InputFile, fields: Iterable[tuple[str, Any]], text: str, has_abstract: bool
) -> None:
    """`fields` are the names and values of a record's that did not go into it, or its `text`."""
    for name, value in fields:
        if not value or name in source.unused:
            continue
        if looks_like_mentions(value):
            if source.with_mentions:
                source.unused[name] = "annotations"
        elif not _BIBLIOGRAPHIC.search(plain_header(name)):
            is_title = "title" in plain_header(name)
            if _holds_prose(value, _LONG if has_abstract and not is_title else 3, text):
                source.unused[name] = "text"


def warn_of_unused(source: InputFile) -> None:
    for kind, advice in _ADVICE.items():
        if names := [shown(name) for name, its in source.unused.items() if its == kind]:
            cause = f"not read, though it looks like {kind}: {', '.join(names[:10])}; {advice}"
            source.warn(f"unused {kind}", None, cause)
