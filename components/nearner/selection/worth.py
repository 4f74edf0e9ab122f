"""What annotating a document would teach, for each word that has to be read."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping

from nearner.formats.record import Mention, Record

#: What a name is worth though the model is sure of it. A model of few documents is often sure and
#: wrong, and a new name teaches it either way.
_NEW = 0.5
#: The share of its worth that a name keeps if the annotated documents already have it.
_KNOWN = 0.2
#: A document costs as much as this many words at least, or titles would crowd out abstracts.
_LEAST_WORDS = 100


def name_of(record: Record, mention: Mention) -> str:
    return record.text[mention.start : mention.end].casefold()


def doubts(tagged: Record, known: Collection[str]) -> dict[str, float]:
    """A weight for each distinct name that the model found. `known` names are annotated."""
    found: dict[str, float] = {}
    for mention in tagged.mentions:
        name = name_of(tagged, mention)
        doubt = _NEW + (0 if mention.confidence is None else 1 - mention.confidence)
        found[name] = max(found.get(name, 0), doubt * (_KNOWN if name in known else 1))
    return found


def cost(record: Record) -> int:
    return max(len(record.text.split()), _LEAST_WORDS)


def worth(doubts: Mapping[str, float], holders: Mapping[str, int], cost: int) -> float:
    """`holders` counts the pool's documents that have each name: a common one matters more."""
    return sum(doubt * math.sqrt(holders.get(name, 0)) for name, doubt in doubts.items()) / cost
