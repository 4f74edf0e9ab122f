"""The scope of each kind of negation cue."""

from __future__ import annotations

from nearner.assertion.backward import links_before, subject_before
from nearner.assertion.forward import (
    AUXILIARIES,
    CLOSERS,
    CONTRASTS,
    FOUND,
    PERSONS,
    PLACES,
    PREPOSITIONS,
    SEPARATORS,
    STOPS,
    VERBS,
    Reach,
    list_after,
    skip_links,
)
from nearner.assertion.lists import word_class
from nearner.assertion.sentence import REACH, Cue, Scope, Sentence, scopes
from nearner.text.flags import NEGATED, UNCERTAIN

BE = word_class("be")
#: A word before one of these is the last of its phrase.
PHRASE_ENDS = SEPARATORS | CLOSERS | STOPS | PREPOSITIONS | VERBS | {"", ".", "(", "x", "since"}
_HAVING, _CHANGING = word_class("having"), word_class("changing")
_HAVE = frozenset({"has", "have", "had", "having"})
_HOLDERS = PERSONS | word_class("sibling") | {"one", "parent", "parents", "mice", "animals"}
_AFTER_NITRIC_OXIDE, _CONTRACTED = word_class("after nitric oxide"), word_class("be", "auxiliary")
_RAISING = {
    "appear",
    "appears",
    "seem",
    "seems",
    "able",
    "known",
    "thought",
    "believed",
    "possible",
}
_RAISING |= {"found", "noted", "felt", "shown", "reported", "observed", "considered", "likely"}
_EXCLUDING = frozenset({"rule", "ruled", "exclude", "excluded", "excludes", "dismissed"})
_NEGATIVE = frozenset({"without", "absent", "negative", "free", "deny", "denied", "lack", "gone"})


_RELATIONS = (
    ["induced", "by"],
    ["required", "for"],
    ["needed", "for"],
    ["expressed", "by"],
    ["expressed", "on"],
)


def _is_nitric_oxide(sentence: Sentence, cue: Cue) -> bool:
    if sentence.written[cue.start] != "NO":
        return False
    after = sentence.words[cue.end]
    if not after.isalnum() or after in PHRASE_ENDS:
        return sentence.words[cue.start - 1] != ":"
    if sentence.written[cue.end].isupper():
        return False
    return after in _AFTER_NITRIC_OXIDE or not sentence.starting_in(cue.end, cue.end + 1)


def _is_answer(words: list[str], cue: Cue) -> bool:
    """As in "Fever: no" or "Fever: none Cough: mild"."""
    if words[cue.start - 1] not in (":", "-", "–", "=", "?", "("):
        return False
    after = words[cue.end]
    return not after.isalnum() or after in FOUND or words[cue.end + 1] == ":"


def _answered(words: list[str], cue: Cue) -> list[Scope]:
    return scopes(NEGATED, subject_before(words, cue.start - (words[cue.start - 1] == "?")))


def _what_none_has(words: list[str], start: int) -> list[Scope]:
    """As in "No patient with asthma had a rash"."""
    for place, word in enumerate(words[start : start + REACH], start):
        if not word or word in CONTRASTS:
            break
        if word in VERBS or (word in _HAVING and word.endswith("ed")):
            return _predicate(words, place, place, has_subject=False)
    return []


def no(sentence: Sentence, cue: Cue) -> list[Scope]:
    words = sentence.words
    if _is_nitric_oxide(sentence, cue):
        return []
    if _is_answer(words, cue):
        return _answered(words, cue)
    if not words[cue.end].isalnum() and words[cue.end] not in "\"'“‘:[":
        return []
    if words[cue.start] == "nor" and words[cue.end] in AUXILIARIES:  # "nor did she have"
        return _predicate(words, cue.start, cue.end + 2 + (words[cue.end + 1] == "the"), False)
    head = cue.end + (words[cue.end] in ("other", "affected", "family", "further", "single"))
    if words[head] in _HOLDERS or words[cue.start : head + 1] == ["neither", "of"]:
        return _what_none_has(words, head)
    if words[cue.start] in ("neither", "nor") and words[cue.end] in _CHANGING:
        return []
    return scopes(NEGATED, list_after(words, cue.end, Reach.USUAL, is_subject=True))


def none(sentence: Sentence, cue: Cue) -> list[Scope]:
    if _is_answer(sentence.words, cue):
        return _answered(sentence.words, cue)
    return _what_none_has(sentence.words, cue.end)


def _is_negated(words: list[str], cue: Cue) -> bool:
    """As in "not without" and "has never been free of"."""
    start = links_before(words, cue.start)
    before = words[start - 1]
    return (
        before in ("not", "never", "cannot")
        or (before, words[start - 2]) == ("t", "'")
        or (before, words[start]) == ("no", "longer")
    )


def listing(reach: Reach, sentence: Sentence, cue: Cue) -> list[Scope]:
    """A cue that stands before what it denies."""
    words = sentence.words
    if _is_negated(words, cue):
        return []
    if _is_answer(words, cue) and words[cue.end] != ":":
        return _answered(words, cue)
    if words[cue.start] == "lacking" and words[cue.end] in PHRASE_ENDS:
        return scopes(NEGATED, subject_before(words, cue.start))
    start = cue.end + (words[cue.end] in ("having", "experiencing", "causing", "showing"))
    if words[start] in _CHANGING and words[start].endswith("ing"):
        return []
    if words[start] == "that":  # "denies that she has"
        start = skip_links(words, start + 2 + (words[start + 1] == "the"))
    return scopes(NEGATED, list_after(words, start, reach, words[cue.start] == "no"))


def _missing(words: list[str], start: int, end: int) -> list[Scope]:
    """What a predicate such as "was not found" is said of, and the place that it names."""
    stretches = subject_before(words, start)
    if words[end] in PLACES or words[end - 1 : end + 1] in _RELATIONS:
        stretches += list_after(words, end + 1, Reach.ASIDE)
    return scopes(NEGATED, stretches)


def _predicate(words: list[str], cue: int, start: int, has_subject: bool = True) -> list[Scope]:
    """What is denied when the predicate that begins at `start` is."""
    verb = skip_links(words, start)
    if words[verb] in _RAISING and words[verb + 1] == "to":
        verb = skip_links(words, verb + 2)
    word, after = words[verb], words[verb + 1]
    links = words[links_before(words, cue) : verb]
    is_passive = not BE.isdisjoint(links) and not word.endswith("ing")
    if word in _EXCLUDING:
        end = verb + 1 + (after == "out")
        if words[end] in PHRASE_ENDS and (is_passive or word.endswith("ed")):
            return scopes(UNCERTAIN, subject_before(words, cue))
        return scopes(UNCERTAIN, list_after(words, end))
    own = words[start:verb]
    if not _HAVE.isdisjoint(own[-2:]) and BE.isdisjoint(own) and word not in _HAVING | FOUND:
        return scopes(NEGATED, list_after(words, verb, Reach.WIDE))
    if word in _NEGATIVE or word in _CHANGING:
        return []
    if word in FOUND and after != "with" and (is_passive or after in PHRASE_ENDS):
        return _missing(words, cue, verb + 1) if has_subject else []
    if word in _HAVING:
        begin = verb + 1 + (after in ("with", "having"))
        return scopes(NEGATED, [(verb, verb + 1), *list_after(words, begin, Reach.WIDE)])
    begin = verb + (
        word in VERBS or word in ("with", "due", "related", "attributable", "secondary")
    )
    is_inability = words[cue] in ("unable", "cannot") or words[cue - 1] in ("can", "could")
    reach = Reach.NARROW if is_inability or not after.isalpha() else Reach.ASIDE
    return scopes(NEGATED, list_after(words, begin + (after == "with"), reach))


def not_(sentence: Sentence, cue: Cue) -> list[Scope]:
    words = sentence.words
    if words[cue.start] == "'" and words[cue.start - 1] not in _CONTRACTED:
        return []
    start = cue.end - (words[cue.start] == "failure")
    return _predicate(words, cue.start, start)


def excluded(sentence: Sentence, cue: Cue) -> list[Scope]:
    """A verb whose object is denied, or whose subject if it is passive."""
    words = sentence.words
    if _is_negated(words, cue):
        return []
    links, after = words[links_before(words, cue.start) : cue.start], words[cue.end]
    if words[cue.start - 1] == "be" and words[cue.start - 2] in ("to", "should", "must"):
        return scopes(UNCERTAIN, subject_before(words, links_before(words, cue.start)))
    if after == "for":  # "was ruled out for myocardial infarction"
        return scopes(NEGATED, list_after(words, cue.end + 1))
    if words[cue.start].startswith("exclud") and _is_of_a_study(words, cue):
        return []
    if not BE.isdisjoint(links) or (after in PHRASE_ENDS and after != "having"):
        return scopes(NEGATED, subject_before(words, cue.start))
    return listing(Reach.WIDE, sentence, cue)


def _is_of_a_study(words: list[str], cue: Cue) -> bool:
    """As in "Patients with diabetes were excluded"."""
    before = words[max(cue.start - REACH, 0) : cue.start]
    return words[cue.end] == "from" or "patients" in before or "studies" in before


def absent(sentence: Sentence, cue: Cue) -> list[Scope]:
    """An adjective: of its subject, or of the noun that follows it."""
    words = sentence.words
    word, before, after = words[cue.start], words[cue.start - 1], words[cue.end]
    if _is_negated(words, cue) or (word == "gone" and after in PREPOSITIONS):
        return []
    is_last = after in PHRASE_ENDS or words[cue.end + 1] == ":" or after.endswith("ly")
    if word in ("negative", "neg") and before == "-" and not is_last:
        # "HIV-negative men" have no HIV, but "HER2-negative breast cancer" names a cancer.
        return scopes(NEGATED, sentence.ending_at(cue.start - 1) if after in PERSONS else [])
    if word in ("(", "-") and before.isalnum() and before not in PHRASE_ENDS and not is_last:
        return []  # "CD4(-) cells"
    if is_last or not BE.isdisjoint(words[links_before(words, cue.start) : cue.start]):
        if word in ("absent", "undetectable"):
            return _missing(words, cue.start, cue.end)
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
    return scopes(NEGATED, [s for s in found if not _is_negated(words, Cue("", s[0], cue.end))])


def non(sentence: Sentence, cue: Cue) -> list[Scope]:
    """Of one word alone: "non-diabetic", but not "non-alcoholic fatty liver"."""
    word = cue.end + (sentence.words[cue.end] == "-")
    if any(sentence.ends[n] > word + 1 for n in sentence.around(word)):
        return []
    return [(NEGATED, word, word + 1)]
