"""Keeping the target's documents out of what helps to tag them, or saying that they are there."""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence

from spacy.language import Language

from nearner.files.errors import InputError, NearnerWarning
from nearner.formats.near_copies import Originals
from nearner.formats.overlap import content_key
from nearner.formats.record import Record
from nearner.pipes.seen import count_seen, unknown_sources


def _warned(messages: list[str]) -> list[str]:
    for message in messages:
        warnings.warn(message, NearnerWarning, stacklevel=3)
    return messages


def without_copies(
    name: str, source: list[Record], target: Sequence[Record]
) -> tuple[list[Record], list[str]]:
    """`source` without the target's documents, which could else be on both sides of a fold.

    A copy has the same text, or the same id and nearly the same text. One with another id may be
    another document, so it stays, and a sentence that says so is returned too.
    """
    if not target:
        return source, []
    keys = {content_key(record.text) for record in target}
    kept, alike = [], 0
    originals = Originals(target)
    for record in source:
        is_edited, is_alike = originals.copied_by(record)
        if not is_edited and content_key(record.text) not in keys:
            kept.append(record)
            alike += is_alike
    if not kept:
        raise InputError(name, None, "every one of its documents is in the target too")
    if copies := len(source) - len(kept):
        _warned([f"{name}: left out {copies:,} document(s) that the target has too"])
    message = (
        f"{alike:,} document(s) of {name} have nearly the text of one of the target's, under "
        "another id. If they are the same, the scores that use this source are too high."
    )
    return kept, _warned([message] if alike else [])


def warn_of_leaks(
    base: Language, sources: Mapping[str, Language], target: Sequence[Record]
) -> list[str]:
    """A sentence for each trained model that has, or may have, learnt from the target."""
    holders = {"A model in the base": base}
    holders.update((f"The source {name}", source) for name, source in sources.items())
    found = [
        f"{holder} was trained on {count:,} of the target's {len(target):,} documents, "
        "so cross-validated scores that use it are too high."
        for holder, nlp in holders.items()
        if (count := count_seen(nlp, target))
    ]
    found += [
        f"The base holds a trained pipeline, '{name}'. If that learnt from any of the target's "
        "documents, all cross-validated scores are too high."
        for name in unknown_sources(base)
    ]
    return _warned(found)
