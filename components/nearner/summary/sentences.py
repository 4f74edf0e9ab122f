"""A record as sentences, each with its mentions and the terms that they are counted under."""

from __future__ import annotations

from bisect import bisect_right
from itertools import pairwise
from typing import NamedTuple

from nearner.formats.record import Mention, Record, Stretch
from nearner.formats.writers.safe import encodable, one_line
from nearner.summary.mentions import counted_mentions, ids_of
from nearner.summary.words import folded
from nearner.text.abbreviations import BRACKETS
from nearner.text.aligned_abbreviations import find_aligned
from nearner.text.concepts import NAME, XREFS
from nearner.text.flags import FLAGS
from nearner.text.sentences import sentence_spans
from nearner.text.words import word_spans

#: In characters. A text with no full stops, such as a table, is cut into sentences this long.
LONGEST_SENTENCE = 2000
LONGEST_NAME = 300


class Term(NamedTuple):
    """One way in which a concept is mentioned."""

    #: What its mentions are grouped by: the id, or else the folded text.
    key: str
    id: str
    label: str
    spelling: str
    #: Its concept's name, if that is known. For a short form with no id, the long form.
    name: str
    xrefs: str
    #: Whether the mention had no id of its own.
    is_unlinked: bool


class Use(NamedTuple):
    """A mention. Its offsets count from the start of its sentence."""

    term: Term
    start: int
    end: int
    #: What it must not overlap to be paired: itself, or its long form if that is in the sentence.
    reach_start: int
    reach_end: int
    negated: bool
    uncertain: bool
    family: bool


def _plain(text: str) -> str:
    text = text[:LONGEST_NAME]
    return " ".join((text if text.isprintable() else encodable(one_line(text))).split())


def _cuts(record: Record, mentions: list[Mention]) -> list[int]:
    """Where the sentences start, and last the end of the text. No sentence ends in a name."""
    text = record.text
    starts = {start for start, _ in sentence_spans(text)}
    if record.title_end is not None:
        starts.add(record.title_end + 1)
    starts.update(section.start for section in record.sections)
    bounds = [0, *sorted(start for start in starts if 0 < start < len(text)), len(text)]
    cuts = []
    for start, end in pairwise(bounds):
        while end - start > LONGEST_SENTENCE:
            cuts.append(start)
            limit = start + LONGEST_SENTENCE
            start = text.rfind(" ", start + LONGEST_SENTENCE // 2, limit) + 1 or limit
        cuts.append(start)
    in_a_name = bytearray(len(text) + 1)
    for mention in mentions:
        if (length := mention.end - mention.start) <= LONGEST_NAME:
            in_a_name[mention.start + 1 : mention.end] = b"\1" * (length - 1)
    return [*(cut for cut in cuts if not in_a_name[cut]), len(text)]


def _long_forms(text: str) -> dict[Stretch, Stretch]:
    """By each use of a short form that the text defines."""
    if not any(bracket in text for bracket in BRACKETS):
        return {}
    spans = word_spans(text)
    words = [text[start:end] for start, end in spans]
    brackets = [place for place, word in enumerate(words) if word in BRACKETS]
    return {
        (spans[start][0], spans[end - 1][1]): (spans[long_start][0], spans[long_end - 1][1])
        for start, end, long_start, long_end in find_aligned(words, brackets)
    }


def _linked_terms(linked: Mention, label: str, spelling: str, is_unlinked: bool) -> list[Term]:
    terms = []
    for one in ids_of(linked):
        described = linked.attributes if one == linked.kb_id else {}
        name, xrefs = described.get(NAME), described.get(XREFS)
        name = _plain(name) if isinstance(name, str) else ""
        xrefs = encodable(" ".join(map(str, xrefs))) if isinstance(xrefs, list | tuple) else ""
        # PubTator's ids of genes and species are bare numbers, and one number may be both.
        key = f"id {label} {one}" if one.isdigit() else f"id {one}"
        terms.append(Term(encodable(key), _plain(one), label, spelling, name, xrefs, is_unlinked))
    return terms


def _terms(
    mention: Mention, text: str, long_form: Stretch | None, by_bounds: dict[Stretch, Mention]
) -> list[Term]:
    label, spelling = _plain(mention.label), _plain(text[mention.start : mention.end])
    if terms := _linked_terms(mention, label, spelling, False):
        return terms
    spelt_out = long_form and by_bounds.get(long_form)
    if spelt_out and (terms := _linked_terms(spelt_out, label, spelling, True)):
        return terms
    name = _plain(text[long_form[0] : long_form[1]]) if long_form else spelling
    return [Term(f"text {folded(name)}", "", label, spelling, name, "", True)] if name else []


def sentences_of(record: Record) -> list[tuple[str, list[Use]]]:
    """All of them, with or without mentions."""
    text, mentions = record.text, counted_mentions(record)
    cuts, long_forms = _cuts(record, mentions), _long_forms(text) if mentions else {}
    by_bounds = {(mention.start, mention.end): mention for mention in mentions}
    uses: list[list[Use]] = [[] for _ in cuts[1:]]
    for mention in mentions:
        place = bisect_right(cuts, mention.start) - 1
        start, end = cuts[place : place + 2]
        reach = bounds = mention.start, mention.end
        long_form = long_forms.get(bounds)
        if long_form and start <= long_form[0] < end:
            reach = long_form
        offsets = [min(offset, end) - start for offset in (*bounds, *reach)]
        flags = [mention.attributes.get(flag) is True for flag in FLAGS]
        for term in _terms(mention, text, long_form, by_bounds):
            uses[place].append(Use._make([term, *offsets, *flags]))
    texts = (text[start:end] for start, end in pairwise(cuts))
    return [pair for pair in zip(texts, uses, strict=True) if pair[0].strip()]
