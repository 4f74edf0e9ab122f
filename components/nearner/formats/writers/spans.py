"""Mentions as a flat sequence, for formats that mark them in the text."""

from __future__ import annotations

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from nearner.formats.attributes import flags_of
from nearner.formats.mentions import without_overlaps
from nearner.formats.record import Mention, Record
from nearner.text.concepts import NAME, XREFS

_USUAL_LABELS = ("DIS", "GGP", "CHE", "ANA", "PHE", "ORG", "VAR", "CELL")


def disjoint(mentions: list[Mention], losses: Counter[str]) -> list[Mention]:
    """The mentions in order. Of those that overlap, the longest stays, then the first."""
    kept = without_overlaps(mentions)
    if len(kept) < len(mentions):
        left_out = len(mentions) - len(kept)
        losses["overlapping mentions left out, as this format cannot express them"] += left_out
    return kept


def title_cut(record: Record) -> int | None:
    """Where the title ends, if cutting there loses only white space and splits no mention."""
    cut = record.title_end
    if cut is None or record.text[cut : cut + 1].strip():
        return None
    return None if any(mention.start <= cut < mention.end for mention in record.mentions) else cut


def stretches(text: str, mentions: Iterable[Mention]) -> Iterator[tuple[str, Mention | None]]:
    """Cut `text` into disjoint, ordered mentions and what lies between them."""
    done = 0
    for mention in mentions:
        yield text[done : mention.start], None
        yield text[mention.start : mention.end], mention
        done = mention.end
    yield text[done:], None


def concept_name(mention: Mention) -> str:
    """The name of its concept, or ""."""
    name = mention.kb_id and mention.attributes.get(NAME)
    return name if isinstance(name, str) else ""


def other_name(text: str, mention: Mention) -> str:
    """The name of its concept, unless that is just the mention's own `text`."""
    name = concept_name(mention)
    return "" if name.casefold() == text.casefold() else name


def further_attributes(mention: Mention) -> dict[str, Any]:
    """Those that do not describe its concept, and are no flags."""
    described = [*flags_of(mention), *((NAME, XREFS) if concept_name(mention) else ())]
    return {name: value for name, value in mention.attributes.items() if name not in described}


def colour_of(label: str) -> int:
    """Which of eight colours a label has, in every run."""
    if label in _USUAL_LABELS:
        return _USUAL_LABELS.index(label)
    return zlib.crc32(label.encode(errors="replace")) % len(_USUAL_LABELS)
