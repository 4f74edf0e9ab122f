"""The mentions of a record that are counted: its entities, and the phenotypes that they miss."""

from __future__ import annotations

import re
from dataclasses import replace

from nearner.formats.mentions import concept_id, in_order
from nearner.formats.record import PHENOTYPES, Mention, Record
from nearner.text.concepts import NAME, PART_IDS, XREFS

#: One concept may be tagged with either.
FINDINGS = ("DIS", "PHE")
COORDINATOR = re.compile(r"[,/]|\b(and|or|nor)\b")

#: A phenotype may hold these and be no repeat of them, as "elevated serum creatinine" does.
_NO_FINDINGS = ("GGP", "CHE", "ANA", "ORG", "VAR", "CELL")
#: A phenotype is compared with this many of the mentions that are open where it starts.
_MOST_OPEN = 50


def ids_of(mention: Mention) -> list[str]:
    """A coordination has several, in `part_ids` or, as PubTator has them, as a list."""
    if not mention.kb_id:
        return []
    given = [one for one in re.split("[,;|]", mention.kb_id) if concept_id(one)]
    # Not every bar parts two ids: "c|SUB|A|20|T" is one variant.
    if len(given) > 1 and not all(re.search("[0-9]", one) for one in given):
        given = [mention.kb_id]
    parts = mention.attributes.get(PART_IDS)
    if isinstance(parts, list):
        given += [part for part in parts if isinstance(part, str)]
    return list(dict.fromkeys(filter(None, map(concept_id, given))))


def _is_repeat(phenotype: Mention, other: Mention, is_entity: bool, text: str) -> bool:
    """Whether a mention that overlaps the phenotype says what the phenotype does, or more."""
    if phenotype.kb_id in ids_of(other):
        return True
    if (other.start, other.end) == (phenotype.start, phenotype.end):
        # "hand and foot pain" may be two phenotypes with the same bounds.
        return is_entity
    # "low-set, posteriorly rotated ears" is two findings, one inside the other.
    (first, second), (third, last) = (
        sorted([phenotype.start, other.start]),
        sorted([phenotype.end, other.end]),
    )
    is_finding = not is_entity or other.label not in _NO_FINDINGS
    if is_finding and (
        COORDINATOR.search(text, first, second) or COORDINATOR.search(text, third, last)
    ):
        return False
    is_inside = other.start <= phenotype.start and phenotype.end <= other.end
    return is_inside or (is_entity and is_finding)


def _overlapping(mentions: list[Mention]) -> list[list[int]]:
    """For each mention, the places of those that overlap it."""
    found: list[list[int]] = [[] for _ in mentions]
    open_places: list[int] = []
    for place in sorted(range(len(mentions)), key=lambda place: mentions[place].start):
        start = mentions[place].start
        open_places = [other for other in open_places[-_MOST_OPEN:] if mentions[other].end > start]
        for other in open_places:
            found[place].append(other)
            found[other].append(place)
        open_places.append(place)
    return found


def _with_concept_of(entity: Mention, phenotype: Mention) -> Mention:
    described = {key: value for key, value in phenotype.attributes.items() if key in (NAME, XREFS)}
    return replace(entity, kb_id=phenotype.kb_id, attributes={**entity.attributes, **described})


def counted_mentions(record: Record) -> list[Mention]:
    """In order. A finding that has no id takes that of the phenotype with its bounds."""
    entities, phenotypes = list(record.mentions), record.layers.get(PHENOTYPES, [])
    if not phenotypes:
        return in_order(entities)
    by_bounds = {(one.start, one.end): one for one in reversed(phenotypes)}
    for place, entity in enumerate(entities):
        twin = by_bounds.get((entity.start, entity.end))
        if twin and not entity.kb_id and entity.label not in _NO_FINDINGS:
            entities[place] = _with_concept_of(entity, twin)
    mentions = entities + list(
        {(one.start, one.end, one.kb_id): one for one in phenotypes}.values()
    )
    overlapping, missed = _overlapping(mentions), []
    for place in range(len(entities), len(mentions)):
        phenotype = mentions[place]
        if not any(
            _is_repeat(phenotype, mentions[other], other < len(entities), record.text)
            for other in overlapping[place]
            # Of two phenotypes with one id, the first is counted.
            if other < place or mentions[other].kb_id != phenotype.kb_id
        ):
            missed.append(replace(phenotype, label="PHE"))
    return in_order(entities + missed)
