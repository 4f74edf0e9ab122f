"""Which words are said of the patient's relatives."""

from __future__ import annotations

from nearner.assertion.backward import subject_before
from nearner.assertion.cues import cue_at
from nearner.assertion.forward import clause_after
from nearner.assertion.grammar import (
    CONTRASTS,
    FOUND,
    VERBS,
    is_adverb,
    links_before,
    skip_links,
    words_before,
)
from nearner.assertion.lists import word_class
from nearner.assertion.sentence import REACH, Cue, Scope, Sentence, Stretch, scopes
from nearner.text.flags import FAMILY

PATIENT = frozenset({"patient", "pt", "proband", "he", "she", "i", "we", "propositus", "index"})
_YOUNG_PATIENT = frozenset({"child", "baby", "infant", "boy", "girl", "newborn", "fetus"})
_POSSESSIVES = word_class("possessive")
_TELLING, _LINKS = word_class("telling"), word_class("relative's link")
_PRESENTING, _SIBLINGS = word_class("presenting"), word_class("sibling")
_AFFECTED = frozenset({"affected", "diagnosed", "carriers", "known", "heterozygous", "positive"})
_NOT_KIN = word_class("not kin")
_MODIFIERS = word_class("before a relative", "determiner", "possessive")
#: These may stand between a relative and what is said of them.
_ASIDES = (_MODIFIERS - {"of", "no", "s", "-", "that", "affected"}) | word_class("adverb")
_ASIDES |= {",", "and", "or", "nor", "aged", "age", "years", "members", "member"}
_ARISING = FOUND | {"diagnosed", "runs", "run", "common"}
_POSSESSION_ENDS = VERBS | {",", "and"}
_ENDS = CONTRASTS | PATIENT | _YOUNG_PATIENT | {"personal", "presented", "presents", "admitted"}
_ENDS |= {"referred", "developed", "who", "was", "is", "were", "are", "had", "has", "have"}


def is_relative(words: list[str], place: int) -> bool:
    return (cue := cue_at(words, place)) is not None and cue.kind == "relative"


def _phrase_start(words: list[str], place: int) -> int:
    """Where "two of her older sisters" starts."""
    start = place
    while start > place - 10 and (
        words[start - 1] in _MODIFIERS or words[start - 1].isdigit() or words[start] == "'"
    ):
        start -= 1
    return start


def _their_clause(words: list[str], start: int, is_subject: bool) -> Stretch:
    """From `start` until the text turns back to the patient.

    After "a girl whose mother has asthma" or "with a family history of asthma", the next verb is
    the patient's. If the relative `is_subject` of the sentence, it is theirs.
    """
    place = start
    while place < start + REACH:
        _, place = clause_after(words, place, _ENDS)
        word, before = words[place], words[place - 1]
        if word in CONTRASTS:
            goes_on = word == "but" and words[place + 1] in ("no", "not", "negative")
        elif word in PATIENT or word in _YOUNG_PATIENT:
            goes_on = before in ("when", "a", "as") or words[place + 1] == "'"
        elif word == "who":
            goes_on = is_subject or is_relative(words, place - 1)
        else:
            goes_on = word in _ENDS and word != "personal" and (is_subject or before == "who")
        if not goes_on:
            break
        place += 1
    for turn in range(start, place):  # ", and the pregnancy was ...", ", brought him in"
        is_new = words[turn] == "and" and words[turn + 1] in ("the", "there")
        if is_new or (words[turn] == "," and words[turn + 1] in _TELLING):
            return start, turn
    return start, place


def _link(words: list[str], start: int) -> int:
    """The first word after a relative, further relatives and asides such as ", aged 40,"."""
    place = start
    while place < start + 20:
        word = words[place]
        if word == "(" and ")" in words[place : place + 8] and words[place + 1][:1].isdigit():
            place = words.index(")", place)
        elif not (
            word in _ASIDES or word.isdigit() or is_adverb(word) or is_relative(words, place)
        ):
            break
        place += 1
    return place


def presents_siblings(words: list[str], cue: Cue) -> bool:
    """As in "We describe two brothers", or a title that opens "Two sisters with"."""
    if words[cue.end - 1] not in _SIBLINGS:
        return False
    start = _phrase_start(words, cue.start)
    if not _POSSESSIVES.isdisjoint(words[start : cue.start]):
        return False
    if start == 0 and words[cue.end] == "with":
        return cue.start > 0 and words[cue.end - 1].endswith("s")
    before = words_before(words, start, 20)
    is_paper = "we" in before or "report" in before or "here" in before or "study" in before
    return (is_paper and not _PRESENTING.isdisjoint(before)) or before[-2:] == ["case", "of"]


def _said_before(words: list[str], preposition: int) -> list[Scope]:
    """As in "epilepsy in her aunt" and "Epilepsy was diagnosed in her aunt"."""
    end = preposition - (words[preposition - 1] in _ARISING)
    if not PATIENT.isdisjoint(words[links_before(words, end) - 1 : end]):
        return []
    return scopes(FAMILY, subject_before(words, end))


def _is_the_patients(sentence: Sentence, cue: Cue, start: int) -> bool:
    """Whether the phrase from `start` to the cue names a relative of the patient, and no other."""
    words = sentence.words
    word, after, before = words[cue.end - 1], words[cue.end], words[start - 1]
    if after in _NOT_KIN or (after == "-" and words[cue.end + 1] in _NOT_KIN):
        return False
    if before == "and" and (words[start - 2] in PATIENT or words[start - 2] in _YOUNG_PATIENT):
        return False
    if word in _SIBLINGS and sentence.siblings_are_patients:
        return not _POSSESSIVES.isdisjoint(words[start : cue.start])
    if start < cue.start:
        return True
    is_at_large = word.endswith("s") and before not in ("", ":", ",", ";")  # "advice for parents"
    return not is_at_large and word not in ("relative", "twin", "parent", "sib")


def _said_after(sentence: Sentence, cue: Cue, start: int) -> list[Scope]:
    """As in "her aunt has epilepsy", "an aunt with epilepsy" and "her aunt's epilepsy"."""
    words = sentence.words
    link, before = _link(words, cue.end), words[start - 1]
    if words[link] not in _LINKS:  # "Mother diabetes"
        is_terse = link == cue.end and not before.isalpha() and sentence.starting_in(link, link + 1)
        return [(FAMILY, *_their_clause(words, link, False))] if is_terse else []
    verb = skip_links(words, link + (words[link] in ("who", "s")))
    if words[verb] in _TELLING and not (verb > link and words[verb + 1] == "to"):
        return []  # Unlike "was noted to have".
    if words[link] == "with" and before in ("by", "and") and "by" in words_before(words, start, 5):
        return []  # "brought in by her son with confusion"
    if words[link] in VERBS and before in ("in", "by", "with", "to", "from", "per", "like"):
        return []
    if start == cue.start and words[link] in ("are", "were") and words[verb] not in _AFFECTED:
        return []  # "Parents are often the first to see a squint."
    opens_clause = not before.isalpha() or before in CONTRASTS or before in ("and", "that")
    is_subject = opens_clause and "whose" not in words[start : cue.start]
    _, end = _their_clause(words, max(verb, link + 1), is_subject)
    if words[link] == "s" and not is_relative(words, link + 1):
        end = min(end, clause_after(words, link, _POSSESSION_ENDS)[1])
    return [(FAMILY, link, end)]


def relative(sentence: Sentence, cue: Cue) -> list[Scope]:
    words = sentence.words
    start = _phrase_start(words, cue.start)
    if not _is_the_patients(sentence, cue, start):
        return []
    before = words[start - 1]
    is_last = before == "in" or (before == "(" and words[cue.end] in (")", ","))
    return (_said_before(words, start - 1) if is_last else []) + _said_after(sentence, cue, start)


def family_history(sentence: Sentence, cue: Cue) -> list[Scope]:
    words = sentence.words
    start = cue.end + (words[cue.end : cue.end + 2] == ["/", "o"]) * 2
    if words[cue.start - 2 : cue.start] in (["personal", "and"], ["personal", "or"]):
        return []
    if words[start] in (",", "and", "or", ")"):  # One of several things: "age, family history, ..."
        return []
    _, end = _their_clause(words, skip_links(words, start), False)
    if words[start] != ":" and words[cue.start - 1] not in ("", "no"):
        for place in range(start, end):  # "... family history of stroke, and a history of asthma"
            if words[place] in (",", "and") and words[place + 1] in ("a", "history", "the"):
                end = place
                break
    return [(FAMILY, start, end)]


def in_family(sentence: Sentence, cue: Cue) -> list[Scope]:
    words = sentence.words
    if words[cue.end] in ("of", "history", "with") or words[cue.end].isdigit():
        return []
    if words[cue.end] in ("has", "had", "have"):  # "No one in the family has asthma."
        return [(FAMILY, *_their_clause(words, cue.end, True))]
    return _said_before(words, cue.start - 1 - (words[cue.start - 1] != "in"))


def maternal(sentence: Sentence, cue: Cue) -> list[Scope]:
    """As in "maternal diabetes"."""
    return [(FAMILY, cue.end, cue.end + 1)]
