"""The scope of "absent", "negative", "-free" and "non-"."""

from __future__ import annotations

from nearner.assertion.backward import subject_before
from nearner.assertion.forward import list_after
from nearner.assertion.grammar import (
    PERSONS,
    PHRASE_ENDS,
    PREPOSITIONS,
    follows_be,
    follows_not,
    is_adverb,
)
from nearner.assertion.items import Reach
from nearner.assertion.negated_verbs import missing
from nearner.assertion.sentence import Cue, Scope, Sentence, scopes
from nearner.text.flags import NEGATED


def absent(sentence: Sentence, cue: Cue) -> list[Scope]:
    """An adjective: of its subject, or of the noun that follows it."""
    words = sentence.words
    word, before, after = words[cue.start], words[cue.start - 1], words[cue.end]
    if follows_not(words, cue.start) or (word == "gone" and after in PREPOSITIONS):
        return []
    is_last = after in PHRASE_ENDS or words[cue.end + 1] == ":" or is_adverb(after)
    if word in ("negative", "neg") and before == "-" and not is_last:
        # "HIV-negative men" have no HIV, but "HER2-negative breast cancer" names a cancer.
        return scopes(NEGATED, sentence.ending_at(cue.start - 1) if after in PERSONS else [])
    if word in ("(", "-") and before.isalnum() and before not in PHRASE_ENDS and not is_last:
        return []  # "CD4(-) cells"
    if is_last or follows_be(words, cue.start):
        if word in ("absent", "undetectable"):
            return missing(words, cue.start, cue.end)
        return scopes(NEGATED, subject_before(words, cue.start))
    if after == "-":
        return []
    if word in ("negative", "neg"):  # "negative Romberg", but not "negative breast cancer"
        is_first = not before.isalnum() or before in PHRASE_ENDS or before == "a"
        return scopes(NEGATED, [(cue.end, cue.end + 1)] if is_first else [])
    if word in ("absent", "undetectable", "resolved", "(", "-"):
        return scopes(NEGATED, list_after(words, cue.end, Reach.NARROW))
    return scopes(NEGATED, subject_before(words, cue.start))


def free(sentence: Sentence, cue: Cue) -> list[Scope]:
    """As in "seizure-free" and "is pain free", but not "plasma free haemoglobin"."""
    words = sentence.words
    has_hyphen = words[cue.start - 1] == "-"
    if not has_hyphen and words[cue.end] not in PHRASE_ENDS and words[cue.end] != "today":
        return []
    found = sentence.ending_at(cue.start - has_hyphen)
    return scopes(NEGATED, [s for s in found if not follows_not(words, s[0])])


def non(sentence: Sentence, cue: Cue) -> list[Scope]:
    """Of one word alone: "non-diabetic", but not "non-alcoholic fatty liver"."""
    word = cue.end + (sentence.words[cue.end] == "-")
    if any(sentence.ends[n] > word + 1 for n in sentence.around(word)):
        return []
    return [(NEGATED, word, word + 1)]
