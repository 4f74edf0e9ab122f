"""How far a cue reaches back: over the subject that it is said of."""

from __future__ import annotations

from nearner.assertion.grammar import CLOSERS, OPENERS, PERSONS, STOPS, VERBS, links_before
from nearner.assertion.lists import word_class
from nearner.assertion.sentence import REACH, Stretch

_SINGULAR = frozenset({"is", "was", "has", "does", "isn", "wasn", "remains", ":"})
_PLURAL = frozenset({"are", "were", "have", "aren", "weren", "remain", "all", "both"})
_TESTS = frozenset({"test", "tests", "testing", "screening", "study", "studies"})
#: What follows one of these is not the subject itself: "pain during exercise", "the cause of pain".
_QUALIFIERS = (word_class("circumstance", "change") | PERSONS) - _TESTS - {"patient", "pt"}
#: A subject may start right after one of these.
_CLAUSE_STARTS = OPENERS | {"", ":", ";", "that", "but", "although", "while", "whereas"}
_MARKED = _CLAUSE_STARTS | STOPS | CLOSERS | VERBS | _QUALIFIERS
_MARKED |= {",", "and", "or", "absent", "negative"}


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


def _closes_preamble(words: list[str], comma: int) -> bool:
    """As in "In sickle cell disease, A and B were absent"."""
    start = comma
    while start > comma - 12 and words[start - 1] not in ("", ",", ";", "that"):
        start -= 1
    return words[start] in ("in", "on", "at", "after", "despite", "among", "with", "unlike", "for")


def subject_before(words: list[str], place: int) -> list[Stretch]:
    """The subject of the predicate at `place`, without its circumstances."""
    end = links_before(words, place)
    links = words[end:place]
    if words[end - 1] in ("which", "that", "("):
        return _antecedent(words, end - 1 - (words[end - 2] == ","))
    if words[end - 1] == ",":  # "Fever, however, was absent", or "Pneumonia, resolved".
        end = links_before(words, end - 1)
        end -= words[end - 1] == ","
    is_singular, is_plural = not _SINGULAR.isdisjoint(links), not _PLURAL.isdisjoint(links)
    start, is_list = end, "all" in links
    nearest = None  # The subject, if the words before it prove to be another clause's.
    while start > place - REACH:
        word, before = words[start - 1], words[start - 2]
        if word == "for" and (words[start] in ("his", "her") or before == "workup"):
            end = start - 1  # "The workup for her syncope was negative."
        elif word not in _MARKED or (before == "-" and word.isalpha()):
            pass
        elif word in CLOSERS:
            start = _bracket_start(words, start - 1) + 1
        elif word in ("and", "or"):
            if word == "and" and (is_singular or (before == "," and not is_plural)):
                break
            is_list, nearest = True, nearest or (start, end)
        elif word == ",":
            if not is_list or _closes_preamble(words, start - 1):
                break
            nearest = nearest or (start, end)
        elif word in _QUALIFIERS:
            end = start - 1
        else:
            if word not in _CLAUSE_STARTS and words[start] != "'":  # Not "the patient's".
                start, end = nearest or (start, end)
            break
        start -= 1
    return [(max(start, 0), end)]
