"""What "not" denies, which depends on the verb: its object, its subject, or nothing."""

from __future__ import annotations

from nearner.assertion.backward import subject_before
from nearner.assertion.forward import list_after
from nearner.assertion.grammar import (
    BE,
    CONTRASTS,
    FOUND,
    PHRASE_ENDS,
    PLACES,
    PREPOSITIONS,
    VERBS,
    links_before,
    skip_links,
    skip_subject,
)
from nearner.assertion.items import Reach
from nearner.assertion.lists import word_class
from nearner.assertion.sentence import REACH, Scope, scopes
from nearner.text.flags import NEGATED, UNCERTAIN

_HAVING, _CHANGING = word_class("having"), word_class("changing")
_RAISING = word_class("raising")
_HAVE = frozenset({"has", "have", "had", "having"})
_EXCLUDING = frozenset({"rule", "ruled", "exclude", "excluded", "excludes", "dismissed"})
_NEGATIVE = frozenset({"without", "absent", "negative", "free", "deny", "denied", "lack", "gone"})
_CAUSAL = frozenset({"with", "due", "related", "attributable", "secondary"})
#: After "not", these deny a relation, and so both its ends.
_RELATIONS = {(verb, "by") for verb in ("induced", "activated", "expressed", "involved")}
_RELATIONS |= {(verb, "for") for verb in ("required", "needed", "necessary", "essential")}


def missing(words: list[str], start: int, end: int) -> list[Scope]:
    """What a predicate such as "was not found" is said of, and the place that it names."""
    stretches = subject_before(words, start)
    if words[end] in PLACES or (words[end - 1], words[end]) in _RELATIONS:
        stretches += list_after(words, end + 1)
    return scopes(NEGATED, stretches)


def _not_excluded(words: list[str], cue: int, verb: int, is_passive: bool) -> list[Scope]:
    end = verb + 1 + (words[verb + 1] == "out")
    if words[end] in PHRASE_ENDS and (is_passive or words[verb].endswith("ed")):
        return scopes(UNCERTAIN, subject_before(words, cue))
    return scopes(UNCERTAIN, list_after(words, end))


def _complement(words: list[str], cue: int, verb: int) -> list[Scope]:
    """Of any other verb, or of none: "does not bind A", "not due to A", "B, but not A"."""
    word, after = words[verb], words[verb + 1]
    is_aside = (words[cue - 2], words[cue - 1]) == (",", "but") or word == "on"
    is_inability = words[cue] in ("unable", "cannot") or words[cue - 1] in ("can", "could")
    is_alone = after in PHRASE_ENDS and after not in PREPOSITIONS
    reach = Reach.NARROW if is_aside or is_inability or is_alone else Reach.USUAL
    start = verb + (word in VERBS or word in _CAUSAL) + (after == "with")
    return scopes(NEGATED, list_after(words, start, reach))


def denied_by(words: list[str], cue: int, start: int, has_subject: bool = True) -> list[Scope]:
    """What the "not" at `cue` denies, whose predicate begins at `start`.

    Without `has_subject`, the words before the cue are not what the predicate is said of.
    """
    verb = skip_links(words, start)
    if words[verb] in _RAISING and words[verb + 1] == "to":
        verb = skip_links(words, verb + 2)
    word, after = words[verb], words[verb + 1]
    is_passive = not BE.isdisjoint(words[links_before(words, cue) : verb]) and word[-3:] != "ing"
    if word in _EXCLUDING:
        return _not_excluded(words, cue, verb, is_passive)
    if (word, after) == ("a", "feature"):
        return missing(words, cue, verb + 2)
    links = words[start:verb]
    follows_have = not _HAVE.isdisjoint(links[-2:]) and BE.isdisjoint(links)
    if follows_have and word not in _HAVING and word not in FOUND:  # "Have" is the verb itself.
        return scopes(NEGATED, list_after(words, verb, Reach.WIDE))
    if word in _NEGATIVE:
        return []
    itself = [(NEGATED, start, verb + 1)]  # The verb, should a user ask about it.
    if word in _CHANGING:
        return itself
    if word not in _HAVING and "free" in words[verb + 1 : verb + 3]:  # "no longer seizure-free"
        return []
    if word in _RAISING and after == "that":  # "It was not felt that he had pneumonia."
        return scopes(NEGATED, list_after(words, skip_subject(words, verb + 1), Reach.WIDE))
    if word in FOUND and after != "with" and (is_passive or after in PHRASE_ENDS):
        return itself + (missing(words, cue, verb + 1) if has_subject else [])
    if word in _HAVING:
        first = skip_subject(words, verb + 1 + (after in ("with", "having")))
        return itself + scopes(NEGATED, list_after(words, first, Reach.WIDE))
    return itself + _complement(words, cue, verb)


def what_none_has(words: list[str], start: int) -> list[Scope]:
    """As in "No patient with asthma had a rash", whose subject goes on at `start`."""
    for place, word in enumerate(words[start : start + REACH], start):
        if not word or word in CONTRASTS:
            break
        is_verb = word in VERBS or (word in _HAVING and word.endswith("ed"))
        if is_verb and words[place - 1] != "who":
            return denied_by(words, place, place, has_subject=False)
    return []
