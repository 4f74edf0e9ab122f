"""The scope of "no", "not", "without", "denies" and their like."""

from __future__ import annotations

from nearner.assertion.backward import subject_before
from nearner.assertion.forward import list_after
from nearner.assertion.grammar import (
    AUXILIARIES,
    FOUND,
    PERSONS,
    PHRASE_ENDS,
    STOPS,
    VERBS,
    follows_be,
    follows_not,
    links_before,
    skip_subject,
    words_before,
)
from nearner.assertion.items import Reach
from nearner.assertion.lists import word_class
from nearner.assertion.negated_verbs import denied_by, missing, what_none_has
from nearner.assertion.sentence import REACH, Cue, Scope, Sentence, scopes
from nearner.text.flags import NEGATED, UNCERTAIN

_CHANGING, _AFTER_NITRIC_OXIDE = word_class("changing"), word_class("after nitric oxide")
_CONTRACTED = word_class("be", "auxiliary")
_KNOWLEDGE = frozenset({"data", "evidence", "studies", "information", "knowledge", "trials"})
_HOLDERS = PERSONS | word_class("sibling") | {"one", "parent", "parents", "mice", "animals"}


def _is_nitric_oxide(sentence: Sentence, cue: Cue) -> bool:
    if sentence.written[cue.start] != "NO":
        return False
    words = sentence.words
    is_stressed = sentence.starting_in(cue.end, cue.end + 1) or words[cue.start - 1] == ":"
    return sentence.is_symbol(cue.start) and (
        words[cue.end] in _AFTER_NITRIC_OXIDE or not is_stressed
    )


def _is_answer(words: list[str], cue: Cue) -> bool:
    """As in "Fever: no" or "Fever: none Cough: mild"."""
    if words[cue.start - 1] not in (":", "-", "–", "=", "?", "("):
        return False
    after = words[cue.end]
    return not after.isalnum() or after in FOUND or words[cue.end + 1] == ":"


def _answered(sentence: Sentence, cue: Cue) -> list[Scope]:
    """Only the mention next to the mark: another may be the answer to the question before."""
    return scopes(NEGATED, sentence.ending_at(cue.start - 1))


def no(sentence: Sentence, cue: Cue) -> list[Scope]:
    words = sentence.words
    if _is_nitric_oxide(sentence, cue):
        return []
    if _is_answer(words, cue):
        return _answered(sentence, cue)
    if not words[cue.end].isalnum() and words[cue.end] not in "\"'“‘:[":
        return []
    if words[cue.start] == "nor" and words[cue.end] in AUXILIARIES:  # "nor did she have"
        return denied_by(words, cue.start, cue.end + 2 + (words[cue.end + 1] == "the"), False)
    head = cue.end + (words[cue.end] in ("other", "affected", "family", "further", "single"))
    if words[head] in _HOLDERS or words[cue.start : head + 1] == ["neither", "of"]:
        return what_none_has(words, head)
    if words[cue.start] in ("neither", "nor") and words[cue.end] in _CHANGING:
        return []
    return scopes(NEGATED, list_after(words, cue.end, Reach.USUAL, is_subject=True))


def none(sentence: Sentence, cue: Cue) -> list[Scope]:
    if _is_answer(sentence.words, cue):
        return _answered(sentence, cue)
    return what_none_has(sentence.words, cue.end)


def listing(reach: Reach, sentence: Sentence, cue: Cue) -> list[Scope]:
    """A cue that stands before what it denies."""
    words = sentence.words
    if follows_not(words, cue.start):
        return []
    if _is_answer(words, cue) and words[cue.end] != ":":
        return _answered(sentence, cue)
    if words[cue.start] == "lacking" and words[cue.end] in PHRASE_ENDS:
        is_of_knowledge = not _KNOWLEDGE.isdisjoint(words_before(words, cue.start))
        return [] if is_of_knowledge else missing(words, cue.start, cue.end)
    start = cue.end + (words[cue.end] == "ever")
    start += words[start] in ("having", "experiencing", "causing", "showing")
    if words[start] in _CHANGING and words[start].endswith("ing"):
        return []
    start = skip_subject(words, start)
    return scopes(NEGATED, list_after(words, start, reach, words[cue.start] == "no"))


def without(sentence: Sentence, cue: Cue) -> list[Scope]:
    words = sentence.words
    if cue.start == 0 and "or" not in words[:REACH] and not VERBS.isdisjoint(words[:REACH]):
        return listing(Reach.NARROW, sentence, cue)  # "Without transfusion, anaemia is severe."
    return listing(Reach.ASIDE if sentence.ending_at(cue.start) else Reach.USUAL, sentence, cue)


def not_(sentence: Sentence, cue: Cue) -> list[Scope]:
    words = sentence.words
    if words[cue.start] == "'" and words[cue.start - 1] not in _CONTRACTED:
        return []
    if words[cue.start - 1] in ("may", "might", "should", "must") or (cue.start, words[0]) == (
        1,
        "do",
    ):
        return []  # Doubt or advice.
    if words[cue.start] == "never" and _is_answer(words, cue):
        return _answered(sentence, cue)
    if words[cue.end] == "(":  # "those who did not (mean age 40)"
        return []
    start = cue.end - (words[cue.start] == "failure")
    if words[cue.start] == "no" and words[start + 1] in STOPS:  # "At no time was she ill."
        start += 2
    return denied_by(words, cue.start, start)


def excluded(sentence: Sentence, cue: Cue) -> list[Scope]:
    """A verb whose object is denied, or whose subject if it is passive."""
    words = sentence.words
    if follows_not(words, cue.start):
        return []
    after = words[cue.end]
    if words[cue.start - 1] == "be" and words[cue.start - 2] in ("to", "should", "must"):
        return scopes(UNCERTAIN, subject_before(words, links_before(words, cue.start)))
    if after == "for":  # "was ruled out for myocardial infarction"
        return scopes(NEGATED, list_after(words, cue.end + 1))
    if words[cue.start].startswith("exclud") and _is_of_a_study(words, cue):
        return []
    if follows_be(words, cue.start) or (after in PHRASE_ENDS and after != "having"):
        return scopes(NEGATED, subject_before(words, cue.start))
    return listing(Reach.WIDE, sentence, cue)


def _is_of_a_study(words: list[str], cue: Cue) -> bool:
    """As in "Patients with diabetes were excluded"."""
    before = words_before(words, cue.start)
    return words[cue.end] == "from" or "patients" in before or "studies" in before
