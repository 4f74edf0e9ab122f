"""How far a cue reaches forward: over a list of noun phrases, or over a clause."""

from __future__ import annotations

from enum import Enum

from nearner.assertion.lists import word_class
from nearner.assertion.sentence import PADDING, REACH, Stretch

OPENERS, CLOSERS = frozenset("([{"), frozenset(")]}")
SEPARATORS = frozenset({",", "and", "or", "nor", "&"})
AUXILIARIES = word_class("be", "auxiliary") - {"having", "being", "ca", "wo", "remaining"}
VERBS = AUXILIARIES | word_class("verb")
STOPS = word_class("stop", "subject")
FOUND, PERSONS = word_class("found"), word_class("person") - {"one"}
PREPOSITIONS, CONTRASTS = word_class("preposition"), word_class("contrast")
_CHANGES, _EVIDENCE = word_class("change"), word_class("evidence")
_CIRCUMSTANCES, _TAKE_WITH = word_class("circumstance"), word_class("takes with")
_AFFIRMING, _DESCRIBING = word_class("affirming"), word_class("describing")
_LINKS = word_class("be", "auxiliary", "adverb")
#: Where a thing was not found is denied with it: "No mutation was found in BRCA1".
PLACES = frozenset({"in", "within", "from"})
_STATED = frozenset({"present", "positive", ":"})
_ENDS = VERBS | STOPS | CLOSERS | {"", ":"}
_MARKED = _ENDS | OPENERS | SEPARATORS | PERSONS | _CHANGES | _CIRCUMSTANCES | _STATED
_MARKED |= {"to", "as", "that"}


class Reach(Enum):
    """How readily a cue takes in a list that no "or" closes."""

    #: "Denies fever, high blood pressure": all but an item that is plainly stated.
    WIDE = 1
    #: "No cleft, high palate": up to an item that is described.
    USUAL = 2
    #: "Ataxia without tremor, seizures and deafness": the same, but no list that "and" closes.
    ASIDE = 3
    #: "Absent reflexes and ataxia": the first item alone.
    NARROW = 4


def skip_links(words: list[str], place: int) -> int:
    """The first word from here on that is no auxiliary or adverb."""
    for end in range(place, place + REACH):
        if words[end] not in _LINKS and not is_adverb(words[end]):
            break
    return end


def is_adverb(word: str) -> bool:
    return word.endswith("ly") and not word.endswith(("aly", "yly", "family", "phily", "belly"))


def _conjunction(words: list[str], place: int) -> str:
    """The word that closes the list which goes on here, if one does."""
    for word in words[place : place + REACH]:
        if word in ("or", "nor"):
            return "or"
        if word == "and" or word in _ENDS:
            break
    return "and" if word == "and" else ""


def _ends_list(words: list[str], place: int, reach: Reach, commas: int) -> bool:
    """Whether what follows the separator at `place` is stated in its own right."""
    separator, after = words[place], words[place + 1]
    if separator in ("or", "nor") or after in ("or", "nor", "/", "including", "such"):
        return False
    if after == "and":
        return commas == 0 or reach is Reach.NARROW
    closer = _conjunction(words, place + 1) if separator == "," else ""
    if closer == "or":
        return after == "the"
    if reach is Reach.NARROW or (reach is Reach.ASIDE and closer == "and"):
        return True
    if after in _AFFIRMING or (after.isdigit() and words[place + 2] != "-"):
        return True
    return reach is not Reach.WIDE and (after in _DESCRIBING or after.endswith("ed"))


def _bracket_end(words: list[str], place: int) -> tuple[int, bool]:
    """Where the bracket that opens here closes, and whether it holds a statement of its own."""
    depth, is_statement = 0, False
    for end, word in enumerate(words[place : place + REACH], place):
        depth += (word in OPENERS) - (word in CLOSERS)
        if depth == 0 or not word:
            break
        is_statement |= word in STOPS or word in VERBS
    return end, is_statement


def _is_adjective(words: list[str], place: int, start: int) -> bool:
    """As in "no reported fever" or "no patient complaints"."""
    word = words[place]
    if word in AUXILIARIES or not word.isalpha():
        return False
    if words[place - 1] == "-" or words[place + 1] == "-":
        return True
    return word.endswith("ed") and (place == start or words[place - 1] in ("or", "any"))


def list_after(
    words: list[str], start: int, reach: Reach = Reach.USUAL, is_subject: bool = False
) -> list[Stretch]:
    """The noun phrases that are listed from `start` on.

    `is_subject` says that the list may be the subject of a verb, as in "No A or B was seen".
    """
    start += words[start] in (":", "-")
    stretches: list[Stretch] = []
    begin: int | None = start  # None within a circumstance, such as "with exertion".
    item, commas, place = None, 0, start  # `item` is where a new clause could have begun.
    while place < start + REACH:
        word, end = words[place], place
        if word not in _MARKED:
            place += 1
            continue
        pauses = False
        if word in SEPARATORS:
            if word == "," and words[place - 1].isdigit() and words[place + 1].isdigit():
                place += 1
                continue
            if words[place - 1] != "," and _ends_list(words, place, reach, commas):
                break
            commas += word == ","
            item = None if word in ("or", "nor") else place
            if begin is None and (commas or reach is Reach.WIDE):
                begin = place
        elif word in OPENERS:
            close, is_statement = _bracket_end(words, place)
            if is_statement and begin is not None:
                stretches.append((begin, place))
                begin = close
            place = close - (not words[close])
        elif word in _CHANGES:
            pauses = words[place + 1] in PREPOSITIONS or words[place + 1] in VERBS
            end += 1
            if pauses and item is None and not commas and reach is not Reach.WIDE:
                break
        elif word in _CIRCUMSTANCES:
            pauses = words[place - 1] not in _TAKE_WITH and words[place - 1] not in ("the", "-")
        elif word in ("to", "as", "that"):
            if _opens_purpose(words, place):
                break
        elif _is_adjective(words, place, start):
            pass
        elif word in VERBS or word in _STATED:
            verb = skip_links(words, place)
            is_found = words[verb] in FOUND and (is_subject or verb == place) and word != "present"
            is_of_evidence = words[place - 1] in _EVIDENCE and words[verb + 1] in ("of", "for")
            if is_found and (is_of_evidence or words[verb + 1] in PLACES):
                place, reach, item, commas = verb, Reach.ASIDE, None, 0
            else:
                end = place if item is None or is_found else item
                break
        else:
            break
        if pauses and begin is not None:
            stretches.append((begin, end))
            begin = None
        place += 1
    if begin is not None:
        stretches.append((begin, end))
    return [(a, min(b, end)) for a, b in stretches if a < min(b, end)]


def _opens_purpose(words: list[str], place: int) -> bool:
    """As in "to explain her pain", "as the cause of her pain" or "that explains her pain"."""
    word, before, after = words[place], words[place - 1], words[place + 1]
    if word == "to":
        return after in ("explain", "account", "treat", "prevent", "control", "relieve", "manage")
    if word == "as":
        return before not in ("such", "well") and after != "well"
    return before not in _EVIDENCE


def clause_after(words: list[str], start: int, stops: frozenset[str] = CONTRASTS) -> Stretch:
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
