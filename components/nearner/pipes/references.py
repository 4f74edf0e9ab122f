"""`nearner_references`: no mention lies in a link, a pointer to a figure, or "Smith et al.".

Nor does one run on into a superscript, as in "APC^2", or into a table's next cell.
"""

from __future__ import annotations

import numpy as np

from nearner.pipes.base import Component
from nearner.pipes.entities import Entities
from nearner.text.batch import Batch
from nearner.text.references import in_references
from nearner.text.word_cache import WordCache

_is_barrier = WordCache(lambda words: np.array([word in ("^", "|") for word in words]))


class ReferencePipe(Component):
    ROLE = "references"

    def annotate(self, batch: Batch) -> None:
        inside, barriers = in_references(batch), _is_barrier(batch)
        if inside.any() or barriers.any():
            entities, stops = Entities(batch), np.flatnonzero(np.append(barriers, True))
            spans = entities.predicted()
            ends = np.minimum(spans.ends, stops[stops.searchsorted(spans.starts)])
            kept = (spans.starts < ends) & ~inside[spans.starts] & ~inside[ends - 1]
            entities.replace(spans, spans._replace(ends=ends).only(kept))
