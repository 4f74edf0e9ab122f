"""The scope of each kind of cue for doubt."""

from __future__ import annotations

from nearner.assertion.backward import subject_before
from nearner.assertion.forward import clause_after, list_after
from nearner.assertion.grammar import (
    CONTRASTS,
    FOUND,
    PERSONS,
    PHRASE_ENDS,
    VERBS,
    follows_be,
    skip_links,
)
from nearner.assertion.items import Reach
from nearner.assertion.sentence import REACH, Cue, Scope, Sentence, Stretch, scopes
from nearner.text.flags import NEGATED, UNCERTAIN

_CLAUSE_ENDS = CONTRASTS | {"because", "since"}
_CONDITION_ENDS = _CLAUSE_ENDS | {"then", "please"}
_ANY_PATIENT = PERSONS - {"patient", "pt", "those", "them"}


def _clause(words: list[str], start: int) -> Stretch:
    """Whom a claim is about is not in doubt: "may help children with asthma"."""
    start, end = clause_after(words, start, _CLAUSE_ENDS)
    if not _ANY_PATIENT.isdisjoint(words[start:end]):
        verb_seen = words[start - 1] not in ("that", "whether")
        for place in range(start, end):
            if verb_seen and words[place] in _ANY_PATIENT:
                return start, place
            verb_seen |= words[place] in VERBS
    return start, end


def _is_denied(words: list[str], cue: Cue) -> bool:
    """As in "no opacity is seen to suggest" and "not suspicious for"."""
    for place in range(cue.start - 1, max(cue.start - REACH, 0) - 1, -1):
        word = words[place]
        if word in ("no", "not", "without", "nothing", "denies", "denied"):
            return words[cue.start - 1] in ("to", "would") or cue.start - place <= 4
        if word in CONTRASTS or (word in (",", "and") and words[cue.start - 1] != "to"):
            break
    return False


def possible(sentence: Sentence, cue: Cue) -> list[Scope]:
    """An adjective or adverb: "possible pneumonia", "pneumonia is likely", "probably acts by"."""
    words = sentence.words
    word, after = words[cue.start], words[cue.end]
    is_predicate = follows_be(words, cue.start)
    if after in ("due", "secondary", "related", "from", "because", "caused"):
        return scopes(UNCERTAIN, list_after(words, cue.end + 1 + (after != "from"), Reach.ASIDE))
    is_adverb = word.endswith("ly") or word in ("perhaps", "maybe")
    if after in PHRASE_ENDS and not (is_adverb and after.isalpha() and not is_predicate):
        return scopes(UNCERTAIN, subject_before(words, cue.start))
    if is_adverb and (is_predicate or after in PHRASE_ENDS or after.endswith(("s", "ed", "ing"))):
        return [(UNCERTAIN, *_clause(words, cue.end))]
    return scopes(UNCERTAIN, list_after(words, cue.end, Reach.NARROW))


def suspicion(sentence: Sentence, cue: Cue) -> list[Scope]:
    words = sentence.words
    is_search = words[cue.start] in ("rule", "exclude", "r", "doubt", "evaluated")
    flag = NEGATED if not is_search and _is_denied(words, cue) else UNCERTAIN
    return scopes(flag, list_after(words, cue.end, Reach.WIDE))


def question(sentence: Sentence, cue: Cue) -> list[Scope]:
    """As in "?pneumonia" and "pneumonia?", but not where it stands for a lost Greek letter."""
    words = sentence.words
    before, after = words[cue.start - 1], words[cue.end]
    if after in (")", ",", ";") or (not after and cue.start <= 6):
        return scopes(UNCERTAIN, sentence.ending_at(cue.start - (before == "(")))
    if before in ("", ":", ",", ";", "(", "with", "for") and after.isalpha():
        return scopes(UNCERTAIN, list_after(words, cue.end, Reach.NARROW))
    return []


def open_question(sentence: Sentence, cue: Cue) -> list[Scope]:
    """As in "Lupus was considered". In "of uncertain cause", nothing that is named is in doubt."""
    words = sentence.words
    if words[cue.end] in ("", ",", ";", "but", "and", "unlikely", "likely", "possible"):
        return scopes(UNCERTAIN, subject_before(words, cue.start))
    return []


def may(sentence: Sentence, cue: Cue) -> list[Scope]:
    words = sentence.words
    verb = skip_links(words, cue.end)
    if not words[cue.end].isalpha() and words[cue.end] != ",":
        return []
    if words[cue.start] == "could" and (words[verb] == "not" or words[verb] in FOUND):
        return []
    is_passive = "be" in words[cue.end : verb] and (
        words[verb] in FOUND or words[verb][-2:] == "ed"
    )
    subject = subject_before(words, cue.start) if is_passive else []
    return scopes(UNCERTAIN, [*subject, _clause(words, cue.end)])


def seems(sentence: Sentence, cue: Cue) -> list[Scope]:
    words = sentence.words
    subject = subject_before(words, cue.start) if words[cue.end - 1] == "to" else []
    if _is_denied(words, cue) and words[skip_links(words, cue.end) - 1] in ("have", "be"):
        return []
    return scopes(UNCERTAIN, [*subject, _clause(words, cue.end)])


def suggests(sentence: Sentence, cue: Cue) -> list[Scope]:
    words = sentence.words
    if words[cue.start].startswith(("suggest", "indicate")) and _is_denied(words, cue):
        return scopes(NEGATED, list_after(words, cue.end + (words[cue.end] == "that"), Reach.WIDE))
    if words[cue.end - 1] == "indicate":
        return []
    if words[cue.end] in ("", "by", ",") and words[cue.start].endswith("ed"):
        return scopes(UNCERTAIN, subject_before(words, cue.start))
    return [(UNCERTAIN, *_clause(words, cue.end + (words[cue.end] == "that")))]


def if_(sentence: Sentence, cue: Cue) -> list[Scope]:
    """A condition that opens its sentence ends at the comma. One that closes it may be a list."""
    words = sentence.words
    if sentence.is_symbol(cue.start):
        return []
    ends = _CONDITION_ENDS if words[cue.start - 1].isalpha() else _CONDITION_ENDS | {","}
    return [(UNCERTAIN, *clause_after(words, cue.end, ends))]
