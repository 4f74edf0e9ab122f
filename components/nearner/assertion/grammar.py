"""The grammar that all the rules share. Words are in lower case, and "" is beyond the ends."""

from __future__ import annotations

from nearner.assertion.lists import word_class
from nearner.assertion.sentence import REACH

OPENERS, CLOSERS = frozenset("([{"), frozenset(")]}")
SEPARATORS = frozenset({",", "and", "or", "nor", "&"})
BE = word_class("be")
AUXILIARIES = word_class("be", "auxiliary") - {"having", "being", "ca", "wo", "remaining"}
#: Finite verbs, as far as a word alone can tell.
VERBS = AUXILIARIES | word_class("verb")
STOPS = word_class("stop", "subject")
FOUND, PERSONS = word_class("found"), word_class("person") - {"one"}
PREPOSITIONS, CONTRASTS = word_class("preposition"), word_class("contrast")
#: Where a thing was not found is denied with it: "No mutation was found in BRCA1".
PLACES = frozenset({"in", "within", "from"})
#: Nothing after one of these belongs to a list before it.
LIST_ENDS = VERBS | STOPS | CLOSERS | {"", ":"}
#: A word before one of these is the last of its phrase.
PHRASE_ENDS = SEPARATORS | CLOSERS | STOPS | PREPOSITIONS | VERBS | {"", ".", "(", "x"}

_LINKS = word_class("be", "auxiliary", "adverb")
_LINKS_BEFORE = _LINKS | {":", "-", "–", "—", "=", "to", "as", "came", "back"}
_LINKS_BEFORE |= {"found", "tested", "proved", "felt", "thought", "reported"}
_SUBJECTS = word_class("subject") | {"this"}


def is_adverb(word: str) -> bool:
    """Unlike "hepatomegaly" and "polydactyly"."""
    return word.endswith("ly") and not word.endswith(("aly", "yly", "family", "phily", "belly"))


def skip_links(words: list[str], place: int) -> int:
    """The first word from here on that is no auxiliary or adverb."""
    for end in range(place, place + REACH):
        if words[end] not in _LINKS and not is_adverb(words[end]):
            break
    return end


def links_before(words: list[str], place: int) -> int:
    """Where the auxiliaries, adverbs and marks start that join the word here to its subject."""
    for start in range(place, place - REACH, -1):
        if words[start - 1] not in _LINKS_BEFORE and not is_adverb(words[start - 1]):
            break
    return start


def follows_be(words: list[str], place: int) -> bool:
    return not BE.isdisjoint(words[links_before(words, place) : place])


def follows_not(words: list[str], place: int) -> bool:
    """As "without" does in "not without", and "free" in "has never been free of"."""
    start = links_before(words, place)
    before = words[start - 1]
    return before in ("not", "never", "cannot", "no") or (words[start - 2], before) == ("'", "t")


def skip_subject(words: list[str], start: int) -> int:
    """Past the likes of "that she has" and "there is", if they come here."""
    start += words[start] == "that"
    subject = start + (words[start] == "the")
    if words[subject] in _SUBJECTS and words[subject + 1] in VERBS:
        return skip_links(words, subject + 2)
    return subject + 1 if words[subject] in ("he", "she") else start


def words_before(words: list[str], place: int, most: int = REACH) -> list[str]:
    return words[max(place - most, 0) : place]
