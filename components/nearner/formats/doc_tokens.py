"""Fitting a Doc's tokens to stretches of its text."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from spacy.tokens import Doc

from nearner.formats.record import Stretch


def token_offsets(doc: Doc) -> tuple[list[int], list[int]]:
    offsets = doc.to_array(["IDX", "LENGTH"]).reshape(-1, 2)  # type: ignore[list-item]
    return offsets[:, 0].tolist(), offsets.sum(axis=1).tolist()


def split_at(doc: Doc, stretches: Sequence[Stretch]) -> Doc:
    """`doc`, or a copy with more tokens, so that each stretch starts and ends with one."""
    starts, ends = map(set, token_offsets(doc))
    if all(start in starts and end in ends for start, end in stretches):
        return doc
    text = doc.text
    starts.update(start for start, _ in stretches)
    ends.update(end for _, end in stretches)
    words: list[str] = []
    spaces: list[bool] = []
    for start, end in pairwise(sorted(starts | ends | {len(text)})):
        if text[start:end] == " " and start not in starts and end not in ends:
            spaces[-1] = True
        else:
            words.append(text[start:end])
            spaces.append(False)
    return Doc(doc.vocab, words=words, spaces=spaces)
