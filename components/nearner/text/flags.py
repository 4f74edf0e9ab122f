"""`span._.negated`, `span._.uncertain` and `span._.family`.

A flag that is true is one of its span's attributes, so it is saved and written as they are.
"""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from nearner.text.span_values import get_attributes, key_of

if TYPE_CHECKING:
    from spacy.tokens import Span

NEGATED, UNCERTAIN, FAMILY = FLAGS = ("negated", "uncertain", "family")


def _saved_attributes(span: Span) -> dict[str, Any]:
    data: dict[Any, Any] = span.doc.user_data
    return data.get(key_of(span, "attributes")) or {}


def get_flag(flag: str, span: Span) -> bool:
    return _saved_attributes(span).get(flag) is True


def set_flag(flag: str, span: Span, value: bool) -> None:
    if value:
        get_attributes(span)[flag] = True
    else:
        _saved_attributes(span).pop(flag, None)


def register_flags() -> None:
    from spacy.tokens import Span  # The readers of files need the names above, but not spaCy.

    for flag in FLAGS:
        if not Span.has_extension(flag):
            Span.set_extension(flag, getter=partial(get_flag, flag), setter=partial(set_flag, flag))
