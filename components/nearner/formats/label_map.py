"""The renaming of labels that `--label-map` asks for."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from nearner.files.errors import NearnerError, NearnerWarning


class LabelMap(dict[str, str]):
    """New labels by the old. It remembers those that it has met, so that a slip can be caught."""

    def __init__(self, pairs: Mapping[str, str] | None = None) -> None:
        super().__init__(pairs or {})
        self._met: set[str] = set()

    def rename(self, label: str) -> str:
        self._met.add(label)
        return self.get(label, label)

    def check(self, others: Iterable[str] = ()) -> None:
        """Call it once all corpora are read. `others` are the labels of pipelines that it serves.

        A map for several corpora may have spare entries. But one that is like a label that was
        left as it is, is taken for a slip, and so is a map of which nothing matched.
        """
        known = self._met.union(others)
        if not (idle := sorted(self.keys() - known)):
            return
        message = f"--label-map names {', '.join(map(repr, idle))}, which matches nothing; "
        message += f"the labels are {', '.join(sorted(known))}"
        unmapped = [label.casefold() for label in known - self.keys() - set(self.values())]
        if len(idle) == len(self) or any(get_close_matches(x.casefold(), unmapped) for x in idle):
            raise NearnerError(message)
        warnings.warn(message, NearnerWarning, stacklevel=2)
