"""How far a cue reaches back: over the subject that it is said of."""

from __future__ import annotations

from nearner.assertion.forward import (
    CLOSERS,
    OPENERS,
    PERSONS,
    STOPS,
    VERBS,
    is_adverb,
)
from nearner.assertion.lists import word_class
from nearner.assertion.sentence import REACH, Stretch

_LINKS = word_class("be", "auxiliary", "adverb") | {":", "-", "–", "—", "="}
_LINKS |= {"to", "found", "came", "back", "tested", "proved", "felt", "thought", "reported", "as"}
_SINGULAR = frozenset({"is", "was", "has", "does", "isn", "wasn", "remains", ":"})
_PLURAL = frozenset({"are", "were", "have", "aren", "weren", "remain", "all", "both"})
_CIRCUMSTANCES = word_class("circumstance") | word_class("change") | PERSONS
_CHANGES = word_class("change") - {"test", "tests", "testing", "screening", "study", "studies"}
_CIRCUMSTANCES -= word_class("change") - _CHANGES
_ENDS = STOPS | OPENERS | {"", ":", "that"}
_MARKED = _ENDS | CLOSERS | VERBS | _CIRCUMSTANCES | {",", "and", "or", "absent", "negative"}


def links_before(words: list[str], place: int) -> int:
    """Where the auxiliaries, adverbs and marks start that join the word here to its subject."""
    for start in range(place, place - REACH, -1):
        if words[start - 1] not in _LINKS and not is_adverb(words[start - 1]):
            break
    return start


def _bracket_start(words: list[str], place: int) -> int:
    for start in range(place, max(place - REACH, 0) - 1, -1):
        if words[start] in OPENERS:
            return start
    return place


def _antecedent(words: list[str], end: int) -> list[Stretch]:
    """The one noun phrase that ends here, as in "fever, which has resolved"."""
    start = end
    while start > end - 8 and words[start - 1] not in _MARKED and words[start - 1] != "for":
        start -= 1
    return [(start, end)]


def subject_before(words: list[str], place: int) -> list[Stretch]:
    """The subject of the predicate at `place`, without its circumstances."""
    end = links_before(words, place)
    links = words[end:place]
    if words[end - 1] in ("which", "that", "("):
        return _antecedent(words, end - 1 - (words[end - 2] == ","))
    if words[end - 1] == ",":  # "Fever, however, was absent", or "Pneumonia, resolved".
        end = links_before(words, end - 1)
        end -= words[end - 1] == ","
    is_singular, is_list = not _SINGULAR.isdisjoint(links), False
    start = end
    nearest = None  # Where the subject starts if the words before it prove to be another clause.
    while start > place - REACH:
        word = words[start - 1]
        if word not in _MARKED or (words[start - 2] == "-" and word.isalpha()):
            pass
        elif word in CLOSERS:
            start = _bracket_start(words, start - 1) + 1
        elif word in ("and", "or"):
            if word == "and" and (is_singular or (words[start - 2] == "," and not _are(links))):
                break
            is_list, nearest = True, nearest or (start, end)
        elif word == ",":
            if not (is_list or "all" in links) or _opens_with_preposition(words, start - 1):
                break
            nearest = nearest or (start, end)
        elif word in _CIRCUMSTANCES and word not in ("patient", "pt"):
            end = start - 1
        elif word in ("patient", "pt") and words[start] in ("'", "with"):
            break
        else:
            if word not in _ENDS or word in STOPS - {";", "but", "although", "while", "whereas"}:
                start, end = nearest or (start, end)
            break
        start -= 1
    return [(max(start, 0), end)]


def _are(links: list[str]) -> bool:
    return not _PLURAL.isdisjoint(links)


def _opens_with_preposition(words: list[str], comma: int) -> bool:
    """As in "In sickle cell disease, A and B were absent"."""
    start = comma
    while start > comma - 12 and words[start - 1] not in ("", ",", ";", "that"):
        start -= 1
    return words[start] in ("in", "on", "at", "after", "despite", "among", "with", "unlike", "for")
