"""How far a cue reaches forward: over a list of noun phrases, or over a clause."""

from __future__ import annotations

from nearner.assertion.grammar import (
    AUXILIARIES,
    CLOSERS,
    FOUND,
    LIST_ENDS,
    OPENERS,
    PERSONS,
    PLACES,
    PREPOSITIONS,
    SEPARATORS,
    STOPS,
    VERBS,
    skip_links,
)
from nearner.assertion.items import Reach, ends_list
from nearner.assertion.lists import word_class
from nearner.assertion.sentence import PADDING, REACH, Stretch

_CHANGES, _EVIDENCE = word_class("change"), word_class("evidence")
_KINDS_OF_CHANGE = word_class("kind of change")
_CIRCUMSTANCES = word_class("circumstance") | {"for", "on"}
_TAKE_WITH, _TAKE_FOR = word_class("takes with") | {"the", "-"}, word_class("takes for")
_PREDICATES = VERBS | word_class("seen") | {"present", "positive", ":"}
_PURPOSES = frozenset({"explain", "account", "treat", "prevent", "control", "relieve", "manage"})
#: Any other word leaves a list as it is.
_MARKED = LIST_ENDS | OPENERS | SEPARATORS | PERSONS | _CHANGES | _CIRCUMSTANCES | _PREDICATES
_MARKED |= {"to", "as", "that"}


def _is_inert(words: list[str], place: int, start: int) -> bool:
    """Whether a marked word is, here, just a part of a noun phrase."""
    word, before, after = words[place], words[place - 1], words[place + 1]
    if word == ",":
        return before.isdigit() and after.isdigit()
    if word in _CHANGES:  # "No ischaemic changes in the leads" denies a finding.
        return before in _KINDS_OF_CHANGE or not (
            after in PREPOSITIONS or after in VERBS or after == "("
        )
    if word == "on":  # "not on aspirin", unlike "no seizures on valproate"
        return place == start or before in ("depend", "dependent", "act", "rely", "expressed")
    if word == "i":
        return after == "." or before not in SEPARATORS  # "i.e.", "type I"
    if word == "than":
        return before in ("greater", "more", "less", "higher", "larger")
    if word in _CIRCUMSTANCES:
        return before in (_TAKE_FOR if word == "for" else _TAKE_WITH)
    if word == "to":
        return after not in _PURPOSES
    if word == "as":
        return before in ("such", "well") or after == "well"
    if word == "that":
        return before in _EVIDENCE
    if word in AUXILIARIES:  # "did not fall or have seizures"
        return word in ("have", "had") and before in ("or", "having")
    if word in SEPARATORS or not word.isalpha():
        return False
    is_first = place == start or before in ("or", "any", "previously")
    return "-" in (before, after) or (is_first and word.endswith("ed"))  # "no reported fever"


def _bracket_end(words: list[str], place: int) -> tuple[int, bool]:
    """The last word of the bracket that opens here, and whether it is a statement of its own."""
    depth, is_statement = 0, False
    for end, word in enumerate(words[place : place + REACH], place):
        depth += (word in OPENERS) - (word in CLOSERS)
        if depth == 0 or not words[end + 1]:
            break
        is_statement |= word in STOPS or word in VERBS
    return end, is_statement


def _finding_verb(words: list[str], place: int, start: int, is_subject: bool) -> int | None:
    """Where "seen" is in "No A or B was seen", if the predicate at `place` is the whole list's."""
    verb = skip_links(words, place)
    if words[verb] == "present" and (verb == place or words[start - 2] == ","):
        return None  # "No fever, cough present"
    return verb if words[verb] in FOUND and (is_subject or verb == place) else None


def _skip_evidence(words: list[str], start: int) -> int:
    """Past the likes of "evidence on this study of"."""
    first = start + (words[start] != "evidence")
    if words[start] and words[first] == "evidence" and words[first + 1] in ("on", "at", "by", ","):
        for place, word in enumerate(words[first + 2 : first + 7], first + 2):
            if word in ("of", "for"):
                return place + 1
    return start


def list_after(
    words: list[str], start: int, reach: Reach = Reach.USUAL, is_subject: bool = False
) -> list[Stretch]:
    """The noun phrases that are listed from `start` on.

    `is_subject` says that the list may be the subject of a verb, as in "No A or B was seen".
    """
    start = _skip_evidence(words, start + (words[start] in (":", "-")))
    stretches: list[Stretch] = []
    begin: int | None = start  # None within a circumstance, such as "with exertion".
    item = None  # The latest separator, if a new clause could have begun there.
    commas, place = 0, start - 1
    while (end := (place := place + 1)) < start + REACH:
        word = words[place]
        if word not in _MARKED or _is_inert(words, place, start):
            continue
        pause = None
        if word in SEPARATORS:
            if words[place - 1] != "," and ends_list(words, place, reach, commas):
                break
            commas += word == ","
            item = None if word in ("or", "nor") else place
            if begin is None and (commas or (reach is Reach.WIDE and word != "and")):
                begin = place
        elif word in OPENERS:
            place, is_statement = _bracket_end(words, place)
            if is_statement and begin is not None:
                stretches.append((begin, end))
                begin = place
        elif word in _CHANGES:  # The change is denied, and not what would have changed.
            end = pause = place + 1
            if item is None and not commas and reach is not Reach.WIDE:
                break
        elif word in _CIRCUMSTANCES:
            pause = place
        elif word in ("when", "while") and reach is Reach.WIDE and "," in words[place : place + 8]:
            pause, place = place, words.index(",", place) - 1
        elif word not in _PREDICATES:
            break
        elif (verb := _finding_verb(words, place, start, is_subject)) is None:
            end = place if item is None else item
            break
        elif words[verb + 1] in PLACES or (
            words[place - 1] in _EVIDENCE and words[verb + 1] in ("of", "for")
        ):
            place, reach, item, commas = verb + 1, Reach.USUAL, None, 0
        else:
            end = verb + 1
            break
        if pause is not None and begin is not None:
            stretches.append((begin, pause))
            begin = None
    if begin is not None:
        stretches.append((begin, end))
    return [(first, min(last, end)) for first, last in stretches if first < min(last, end)]


def clause_after(words: list[str], start: int, stops: frozenset[str]) -> Stretch:
    """From `start` to one of `stops`, or to the end of the brackets that it is in."""
    depth, last = 0, min(start + REACH, len(words) - len(PADDING))
    for place, word in enumerate(words[start:last], start):
        if word in stops and not depth:
            return start, place
        if word in OPENERS:
            depth += 1
        elif word in CLOSERS and (depth := depth - 1) < 0:
            return start, place
    return start, last
