"""Which components have run on a Doc. It is kept in `doc.user_data`, so copies and DocBins have it.

Each component notes its name under its role, such as "gazetteer" or "tags".
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from spacy.tokens import Doc

_KEY = "nearner.history"
_NONE: dict[str, Sequence[str]] = {}


def have_run(doc: Doc, role: str) -> Sequence[str]:
    """The names of the components of this role that have run on `doc`, in order."""
    return doc.user_data.get(_KEY, _NONE).get(role, ())


def note_run(docs: Iterable[Doc], role: str, name: str) -> None:
    """A history is replaced and never changed, so that Docs can share one."""
    old = new = None
    for doc in docs:
        if (history := doc.user_data.get(_KEY, _NONE)) is not old:
            old, names = history, history.get(role, ())
            new = history if name in names else {**history, role: (*names, name)}
        doc.user_data[_KEY] = new
