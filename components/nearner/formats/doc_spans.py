"""Mentions as the spans of a Doc: its entities, the mentions that overlap them, and its layers."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from spacy.tokens import Doc, Span, SpanGroup

from nearner.formats.attributes import LAYER_MARK, plain_attributes
from nearner.formats.doc_tokens import token_offsets
from nearner.formats.mentions import in_order, without_overlaps
from nearner.formats.record import (
    CONCEPTS,
    ONTOLOGIES,
    PHENOTYPES,
    USUAL_LAYERS,
    Mention,
    Record,
    Stretch,
)
from nearner.text.concepts import NAME, XREFS, concept_key
from nearner.text.span_values import LAYER_PREFIX, span_values, value_key

#: The span group with all of a Doc's mentions, where some overlap and `ents` cannot hold them.
ALL_MENTIONS = "mentions"
#: Where spaCy's `spancat` puts its spans.
_SPANCAT = "sc"
_GAZETTEER = "gazetteer"
#: The id of a span in `ALL_MENTIONS` that repeats an entity. Having no layer, it shares its values.
_ENTITY_COPY = LAYER_PREFIX
#: Comes before a layer's name in the ids of its spans, where a component would put its own name.
_RECORD_LAYER = "layer:"
#: The key in `doc.user_data` of the stretches that the missing tags were made from.
_UNANNOTATED = "nearner_unannotated"


def group_name(layer: str) -> str:
    """The key of a layer in `doc.spans`."""
    return _GAZETTEER if layer == CONCEPTS else layer


def set_spans(doc: Doc, record: Record) -> None:
    """Put the record's mentions, layers and missing tags on a Doc that is split to fit them."""
    starts, ends = token_offsets(doc)
    data: dict[Any, Any] = doc.user_data
    seen: Counter[tuple[int, int, str, str]] = Counter()

    def span(m: Mention, span_id: str = "") -> Span:
        first, last = bisect_left(starts, m.start), bisect_right(ends, m.end)
        return Span(doc, first, last, m.label, kb_id=m.kb_id or 0, span_id=span_id or 0)

    def with_values(m: Mention, layer: str = "") -> Span:
        if layer:  # Two concepts of one term have the same place, and each has its own name.
            place = (m.start, m.end, m.label, layer)
            seen[place] += 1
            layer += f"#{seen[place]}" if seen[place] > 1 else ""
        if m.confidence is not None:
            data[value_key("confidence", m.start, m.end, m.label, layer)] = m.confidence
        if m.attributes:
            key = value_key("attributes", m.start, m.end, m.label, layer)
            data[key] = plain_attributes(m.attributes)
        return span(m, layer and LAYER_PREFIX + layer)

    entities = without_overlaps(record.mentions)
    entity_spans = [with_values(mention) for mention in entities]
    if record.unannotated:
        data[_UNANNOTATED] = record.unannotated
    if record.is_annotated:
        missing = _untagged(doc, record.unannotated, entity_spans) if record.unannotated else set()
        doc.set_ents(entity_spans, missing=[doc[token : token + 1] for token in missing])
    if len(entities) < len(record.mentions):
        doc.spans[ALL_MENTIONS] = [
            span(mention, _ENTITY_COPY) if is_entity else with_values(mention, ALL_MENTIONS)
            for mention, is_entity in _marking_entities(record.mentions)
        ]
    for layer, mentions in record.layers.items():
        name, spans = group_name(layer), [with_values(m, _RECORD_LAYER + layer) for m in mentions]
        doc.spans[name] = SpanGroup(doc, name=name, attrs={LAYER_MARK: True}, spans=spans)
        if layer == PHENOTYPES and record.ontologies:
            doc.spans[name].attrs[ONTOLOGIES] = dict(record.ontologies)


def _untagged(doc: Doc, stretches: Iterable[Stretch], entities: Iterable[Span]) -> set[int]:
    """The tokens that lie in the stretches, and in no entity."""
    starts, ends = token_offsets(doc)
    tokens: set[int] = set()
    for start, end in stretches:
        tokens.update(range(bisect_left(starts, start), bisect_right(ends, end)))
    return tokens.difference(*(range(entity.start, entity.end) for entity in entities))


def _marking_entities(mentions: Sequence[Mention]) -> list[tuple[Mention, bool]]:
    """The mentions in order, each with whether it is one of those that `doc.ents` gets."""
    entities = set(without_overlaps(mentions))
    marked = []
    for mention in in_order(mentions):
        marked.append((mention, mention in entities))
        entities.discard(mention)
    return marked


def span_mentions(
    spans: Iterable[Span], *, in_layer: bool = False, digits: int | None = None, names: bool = True
) -> list[Mention]:
    """A mention for each span, with its confidence rounded to `digits`, if given.

    With `names`, its attributes include its concept's name and xrefs.
    """
    mentions = []
    for span in spans:
        start, end, label, confidence, attributes = span_values(span, in_layer)
        if confidence is not None:
            confidence = round(float(confidence), digits) if digits else float(confidence)
        attributes, kb_id = plain_attributes(attributes) if attributes else {}, span.kb_id_
        data: dict[Any, Any] = span.doc.user_data
        if names and kb_id and (concept := data.get(concept_key(kb_id, start, end))):
            attributes = {NAME: concept[0], XREFS: list(concept[1]), **attributes}
        mentions.append(Mention(start, end, label, kb_id or None, confidence, attributes))
    return mentions


def _spancat_spans(doc: Doc) -> SpanGroup | None:
    group = doc.spans.get(_SPANCAT)
    return None if group is None or _is_from_record(group) else group


def _is_from_record(group: SpanGroup) -> bool:
    """Whether `set_spans` made the group, or, if it has been replaced since, any of its spans."""
    prefix = LAYER_PREFIX + _RECORD_LAYER
    return LAYER_MARK in group.attrs or any(span.id_.startswith(prefix) for span in group)


def doc_mentions(doc: Doc, *, saved_by_nearner: bool) -> tuple[list[Mention], tuple[Stretch, ...]]:
    """A Doc's mentions, and the stretches of its text that are not annotated."""
    entities = span_mentions(doc.ents)
    if group := doc.spans.get(ALL_MENTIONS):
        listed = span_mentions(group)
        if any(span.id_.startswith(LAYER_PREFIX) for span in group):
            marked = [(m, span.id_ == _ENTITY_COPY) for m, span in zip(listed, group, strict=True)]
        elif len(without_overlaps(listed)) < len(listed) and (
            saved_by_nearner or not _places(entities) <= _places(listed)
        ):
            marked = _marking_entities(listed)  # Format 1 did not mark them.
        else:
            return listed, ()  # Someone else's group.
        return _with_nested(entities, marked), _missing_tags(doc)
    if not entities and (spans := _spancat_spans(doc)) is not None:
        return span_mentions(spans), ()
    return entities, _missing_tags(doc)


def _places(mentions: Iterable[Mention]) -> set[tuple[int, int, str]]:
    return {(mention.start, mention.end, mention.label) for mention in mentions}


def _with_nested(entities: list[Mention], saved: list[tuple[Mention, bool]]) -> list[Mention]:
    """The entities as they are now, and the saved mentions that never were entities."""
    added = _places(entities) - _places(m for m, was_entity in saved if was_entity)
    nested = [
        m for m, was_entity in saved if not (was_entity or (m.start, m.end, m.label) in added)
    ]
    return in_order(entities + nested)


def _missing_tags(doc: Doc) -> tuple[Stretch, ...]:
    """Each run of tokens that are neither in an entity nor known to be outside one."""
    tags = doc.to_array("ENT_IOB")
    # Tags cannot show where two stretches meet, or that one holds an entity.
    saved = tuple((start, end) for start, end in doc.user_data.get(_UNANNOTATED, ()))
    if saved and _untagged(doc, saved, doc.ents) == set(np.flatnonzero(tags == 0).tolist()):
        return saved
    if tags.all():
        return ()
    if not tags.any():
        return ((0, doc[-1].idx + len(doc[-1].text_with_ws)),)
    runs = np.flatnonzero(np.diff(tags == 0, prepend=False, append=False)).reshape(-1, 2)
    spans = (doc[first:last] for first, last in runs.tolist())
    return tuple((span.start_char, span.end_char) for span in spans)


def layer_names(doc: Doc) -> list[str]:
    """The usual layers, and those of a record. Other groups, such as abbreviations, are not."""
    names = []
    for key, group in doc.spans.items():
        name = CONCEPTS if key == _GAZETTEER else key
        if key not in (ALL_MENTIONS, CONCEPTS) and (name in USUAL_LAYERS or _is_from_record(group)):
            names.append(name)
    return names


def layer_mentions(doc: Doc, layer: str, digits: int | None = None) -> list[Mention]:
    """The mentions of a layer. A span with no label gets the layer's name as one."""
    mentions = span_mentions(doc.spans.get(group_name(layer), ()), in_layer=True, digits=digits)
    return [m if m.label else replace(m, label=layer) for m in mentions if m.start < m.end]
