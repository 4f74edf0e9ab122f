"""Noticing documents that share an id."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator

from nearner.files.errors import NearnerWarning
from nearner.formats.input_file import shown
from nearner.formats.record import Record

#: An id is remembered for at least this many documents, so that memory does not grow with a stream.
REMEMBERED = 100_000


def noting_repeats(records: Iterable[Record], name: str) -> Iterator[Record]:
    """The same records, and after them one warning if any ids repeat. `name` is their origin."""
    recent: set[int] = set()
    earlier: set[int] = set()
    count, example = 0, ""
    for record in records:
        if not record.deleted:
            key = hash((record.id, record.version))
            if key in recent or key in earlier:
                count, example = count + 1, example or record.id
            recent.add(key)
            if len(recent) >= REMEMBERED:
                recent, earlier = set(), recent
        yield record
    if count:
        warnings.warn(
            f"{name}: {count:,} document(s) repeat the id of an earlier one, such as "
            f"{shown(example)}. All are kept; if another column has the ids, give --id-column",
            NearnerWarning,
            stacklevel=2,
        )
