"""Whether a list that a cue denies goes on past a comma or an "and"."""

from __future__ import annotations

from enum import Enum

from nearner.assertion.grammar import LIST_ENDS, PREPOSITIONS, SEPARATORS
from nearner.assertion.lists import word_class
from nearner.assertion.sentence import REACH

_AFFIRMING, _DESCRIBING = word_class("affirming"), word_class("describing")
_WELL = word_class("well")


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


def _conjunction(words: list[str], place: int) -> str:
    """The word that closes the list which goes on here, if one does."""
    for word in words[place : place + REACH]:
        if word in ("or", "nor"):
            return "or"
        if word == "and" or word in LIST_ENDS:
            break
    return "and" if word == "and" else ""


def _is_called_well(words: list[str], start: int) -> bool:
    """As in "trachea midline" and "pulses 2+", but not "soft tissue swelling" or "CD4+ cells"."""
    for place, word in enumerate(words[start : start + 4], start):
        if word == "+":
            return words[place - 1].isdigit()
        if word in _WELL:
            return words[place + 1] not in ("tissue", "shift")
        if word in LIST_ENDS or word in SEPARATORS or word in PREPOSITIONS:
            break
    return False


def _is_stated(words: list[str], start: int) -> bool:
    first = start + (words[start] in ("a", "an", "some"))
    is_counted = words[first].isdigit() and words[first + 1] != "-"
    return is_counted or words[first] in _AFFIRMING or _is_called_well(words, start)


def ends_list(words: list[str], place: int, reach: Reach, commas: int) -> bool:
    """Whether the separator at `place`, after so many `commas`, opens a statement of its own."""
    separator, after = words[place], words[place + 1]
    if separator in ("or", "nor") or after in ("or", "nor", "/", "including", "such"):
        return False
    if after == "and":
        if commas == 0 and reach is not Reach.WIDE:
            return True
        place, separator, after = place + 1, after, words[place + 2]
    if after in ("consistent", "compatible") or (separator, after) == ("and", "the"):
        return True
    closer = _conjunction(words, place + 1) if separator == "," else ""
    if closer == "or":
        return False
    if reach is Reach.NARROW or (reach is Reach.ASIDE and closer == "and"):
        return True
    if reach is Reach.WIDE:  # "Denies fever, cough, history of asthma" is one list.
        return _is_stated(words, place + 1) and not (after == "history" and commas)
    is_described = after in _DESCRIBING or after.endswith("ed")
    return _is_stated(words, place + 1) or (is_described and commas < 2)
