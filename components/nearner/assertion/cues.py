"""Finding the cue phrases in a sentence."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from nearner.assertion.lists import cue_phrases
from nearner.assertion.sentence import Cue


@dataclass(slots=True)
class _Node:
    """In a trie of words."""

    following: dict[str, _Node] = field(default_factory=dict)
    #: The kind of the phrase that ends here, by the words that must come before it.
    kinds: dict[tuple[str, ...], str] = field(default_factory=dict)
    #: The numbers of words in those contexts, the greatest first.
    contexts: list[int] = field(default_factory=list)


def _trie() -> dict[str, _Node]:
    root = _Node()
    for kind, before, words in cue_phrases():
        node = root
        for word in words:
            node = node.following.setdefault(word, _Node())
        node.kinds[tuple(before)] = kind
        node.contexts = sorted({*node.contexts, len(before)}, reverse=True)
    return root.following


_TRIE = _trie()
#: A sentence with none of these has no cue.
FIRST_WORDS = frozenset(_TRIE)
#: Some first words are common, and open a cue only before certain others. These are those pairs.
SECOND_WORDS = {word: frozenset(node.following) for word, node in _TRIE.items() if not node.kinds}


def cue_at(words: list[str], start: int) -> Cue | None:
    """The longest phrase that starts here, counting its context."""
    found, longest, end = None, 0, start + 1
    node = _TRIE.get(words[start])
    while node:
        for context in node.contexts:
            kind = (
                node.kinds.get(tuple(words[start - context : start])) if context <= start else None
            )
            if kind and end - start + context >= longest:
                found, longest = Cue(kind, start, end), end - start + context
                break
        node = node.following.get(words[end])
        end += 1
    return found


def find_cues(words: list[str], places: Iterable[int]) -> list[Cue]:
    """The cues that start at any of `places`, which are in order. False cues are left out."""
    cues, end = [], 0
    for place in places:
        if place >= end and (cue := cue_at(words, place)):
            end = cue.end
            if cue.kind != "false":
                cues.append(cue)
    return cues
