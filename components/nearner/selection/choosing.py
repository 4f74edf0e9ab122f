"""One pass over a pool of documents, and then the choice among them."""

from __future__ import annotations

import logging
import time
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator

from nearner.files.errors import NearnerError, NearnerWarning
from nearner.formats.record import Record
from nearner.selection.pool import temporary_pool
from nearner.selection.taken import Taken
from nearner.selection.worth import doubts
from nearner.tagging.stream import chunks
from nearner.tagging.tagger import Tagging
from nearner.tagging.tally import LOG_INTERVAL

_logger = logging.getLogger("nearner")


def _candidates(records: Iterable[Record], taken: Taken, counts: Counter[str]) -> Iterator[Record]:
    logged = time.monotonic()
    for record in records:
        if record.text.strip():
            counts["read"] += 1
            if taken.holds(record):
                counts["annotated"] += 1
            else:
                yield record
        if time.monotonic() - logged > LOG_INTERVAL:
            logged = time.monotonic()
            _logger.info("%s documents read", f"{counts['read']:,}")


def _tagged(tagging: Tagging, records: list[Record]) -> list[Record]:
    # The pipeline may be the user's, so no zone is open while their code gives the next Docs.
    with tagging.nlp.memory_zone():
        return tagging.tag(records)


def choose(
    records: Iterable[Record], tagging: Tagging, annotated: Iterable[Record], n: int
) -> list[Record]:
    """The `n` most worth annotating, best first, with the pipeline's mentions."""
    taken, counts, chosen = Taken(annotated, tagging.nlp), Counter[str](), []
    with temporary_pool() as pool:
        for chunk in chunks(_candidates(records, taken, counts)):
            for record, tagged in zip(chunk, _tagged(tagging, chunk), strict=True):
                pool.add(record, doubts(tagged, taken.names))
                counts["mentions"] += len(tagged.mentions)
        for record in pool.best_first():
            if not taken.holds(record):
                taken.add(record)
                chosen.append(record)
            if len(chosen) == n:
                break
    _report(chosen, n, counts)
    return [tagged for chunk in chunks(chosen) for tagged in _tagged(tagging, chunk)]


def _report(chosen: list[Record], n: int, counts: Counter[str]) -> None:
    pool = f"the pool has {counts['read']:,} document(s), {counts['annotated']:,} annotated already"
    if not chosen:
        raise NearnerError(f"nothing is left to select: {pool}")
    words = sum(len(record.text.split()) for record in chosen)
    _logger.info(f"Selected {len(chosen):,} document(s), of {words:,} words; {pool}.")
    for is_so, message in [
        (len(chosen) < n, f"only {len(chosen):,} distinct document(s) are left to select"),
        (not counts["mentions"], "the model finds no mention in the pool, so the choice is random"),
    ]:
        if is_so:
            warnings.warn(message, NearnerWarning, stacklevel=2)
