"""Flags for one sentence's mentions: its cues' scopes, less the cues that are parts of names."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from enum import Enum
from functools import partial

from nearner.assertion import adjectives, family, hedges, negation
from nearner.assertion.items import Reach
from nearner.assertion.lists import word_class
from nearner.assertion.sentence import Cue, Scope, Sentence
from nearner.text.flags import NEGATED


class Origin(Enum):
    """Who made a mention, which tells what a cue inside it means."""

    #: nearner's phenotype matcher, which has found no negation in it: all its words are its name.
    MATCHED = 1
    #: The same, but it is negated, and so a cue in it may reach further.
    MATCHED_NEGATED = 2
    #: A tagger, whose spans are names unless they open with "no".
    TAGGED = 3
    #: The user, who may have taken in a cue.
    GIVEN = 4
    #: The same, and it stands for an abnormality.
    GIVEN_PHENOTYPE = 5


#: The rule for each kind of cue in `cues.txt`.
RULES: dict[str, Callable[[Sentence, Cue], list[Scope]]] = {
    "no": negation.no,
    "denies": partial(negation.listing, Reach.WIDE),
    "absence": partial(negation.listing, Reach.USUAL),
    "without": negation.without,
    "lack": partial(negation.listing, Reach.ASIDE),
    "none": negation.none,
    "not": negation.not_,
    "excluded": negation.excluded,
    "absent": adjectives.absent,
    "free": adjectives.free,
    "non": adjectives.non,
    "possible": hedges.possible,
    "suspicion": hedges.suspicion,
    "question": hedges.question,
    "open question": hedges.open_question,
    "may": hedges.may,
    "seems": hedges.seems,
    "suggests": hedges.suggests,
    "if": hedges.if_,
    "family history": family.family_history,
    "in family": family.in_family,
    "relative": family.relative,
    "maternal": family.maternal,
}
_FACULTIES = word_class("faculty")
_NAMING = frozenset({"absence", "lack", "non", "free", "maternal", "relative", "question", "if"})
_PAUSES = frozenset({",", ";", "with", "but"})


def _is_of_the_name(words: list[str], cue: Cue, start: int, end: int) -> bool:
    """Whether a cue within a span that the user gave is a part of the term's own name."""
    word, before = words[cue.start], words[cue.start - 1]
    if cue.kind in _NAMING or (start, end) == (cue.start, cue.end):
        return True
    if cue.kind == "without":
        return cue.start > start
    if cue.kind == "no":
        return words[cue.end] in _FACULTIES and words[cue.end + 1] not in (
            "pain",
            "injury",
            "trauma",
        )
    if cue.kind == "not":  # "does not walk", "unable to stand"
        is_inability = word != "not" or before in ("do", "does", "did", "can", "could")
        return is_inability and words[cue.end] not in ("have", "show")
    if cue.kind == "absent":
        is_inside = cue.start > start and cue.end < end
        return word in ("absent", "undetectable") or (is_inside and word != "resolved")
    return False


def _takes_in(words: list[str], cue: Cue, start: int, end: int, scope: Scope) -> bool:
    """Whether the cue inside a span speaks of all that the span names."""
    _, first, last = scope
    if first < end <= last:
        return True
    return first < end and start < last and _PAUSES.isdisjoint(words[cue.end : end])


def _is_called_normal(words: list[str], cue: Cue, start: int, end: int, origin: Origin) -> bool:
    """A phenotype that is called normal is not there. Any other span may name the normal state
    itself, as "normal mucosa" does."""
    if words[cue.start - 1] in ("not", "than", "of", "above", "below") or end - start == 1:
        return False
    return origin is Origin.GIVEN_PHENOTYPE and _PAUSES.isdisjoint(words[cue.end : end])


def flag_mentions(
    sentence: Sentence, cues: list[Cue], origin_of: Callable[[int], Origin]
) -> Iterator[tuple[int, str]]:
    """The number in the batch of each mention that gets a flag, with the flag. Some come twice."""
    words, starts, ends, first = sentence.words, sentence.starts, sentence.ends, sentence.first
    for cue in cues:
        holders = {number: origin_of(first + number) for number in sentence.around(cue.start)}
        if cue.kind == "normal":
            for number, origin in holders.items():
                if _is_called_normal(words, cue, starts[number], ends[number], origin):
                    yield first + number, NEGATED
            continue
        if holders and any(
            _is_name(words, cue, starts[number], ends[number], origin)
            for number, origin in holders.items()
        ):
            continue
        for scope in RULES[cue.kind](sentence, cue):
            flag, start, end = scope
            for number in sentence.starting_in(start, end):
                if number not in holders:
                    yield first + number, flag
            for number, origin in holders.items():
                if origin is not Origin.MATCHED_NEGATED and _takes_in(
                    words, cue, starts[number], ends[number], scope
                ):
                    yield first + number, flag


def _is_name(words: list[str], cue: Cue, start: int, end: int, origin: Origin) -> bool:
    if cue.kind == "relative" and end == cue.end:  # A tagger may mark "mother" as an organism.
        return False
    if origin is Origin.MATCHED:
        return True
    if origin is Origin.MATCHED_NEGATED and cue.start > start:
        return False
    if origin is Origin.TAGGED and (cue.start > start or words[start] != "no"):
        return True
    return _is_of_the_name(words, cue, start, end)
