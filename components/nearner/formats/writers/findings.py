"""From a document's phenotype mentions to what it says of its patient: each term, once."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from nearner.formats.attributes import NARROWER, flags_of
from nearner.formats.mentions import in_order
from nearner.formats.record import Mention
from nearner.formats.writers.spans import concept_name
from nearner.text.flags import NEGATED

_CONJUNCTIONS = {"and", "or", "nor", "&"}
_SEPARATORS = {",", "/"}
_TOKEN = re.compile(r"\w+|\S")
_WORD = re.compile(r"\w+")


def findings(text: str, mentions: Iterable[Mention]) -> list[tuple[Mention, bool]]:
    """A mention of each term that is present or excluded, in order, and whether it is excluded.

    To exclude a term excludes all its kinds. So it is not excluded if the text affirms one of
    those, or has the term as a part of a longer one that it affirms.
    """
    stated: list[Mention] = []
    affirmed: set[str | None] = set()
    for mention, around in _with_longer(mentions):
        holders = [longer for longer in around if _is_part(text, mention, longer)]
        if not holders and flags_of(mention) in ([], [NEGATED]):
            stated.append(mention)
        if not any(map(flags_of, [mention, *holders])):
            affirmed.add(mention.kb_id)
    terms: dict[str | None, tuple[Mention, bool]] = {}
    for mention in stated:
        if not flags_of(mention):
            terms.setdefault(mention.kb_id, (mention, False))
        elif affirmed.isdisjoint(_with_narrower(mention)):
            terms.setdefault(mention.kb_id, (mention, True))
    return list(terms.values())


def _with_longer(mentions: Iterable[Mention]) -> Iterator[tuple[Mention, list[Mention]]]:
    """Each mention in order, with the longer ones that hold it."""
    unclosed: list[Mention] = []
    for mention in in_order(mentions):
        unclosed = [other for other in unclosed if other.end > mention.start]
        length = mention.end - mention.start
        yield mention, [o for o in unclosed if o.end >= mention.end and o.end - o.start > length]
        unclosed.append(mention)


def _is_part(text: str, mention: Mention, longer: Mention) -> bool:
    """As "colitis" is of "ulcerative colitis". "Cleft lip" is no part of "cleft lip and palate"."""
    before = _TOKEN.findall(text[longer.start : mention.start].lower())
    after = _TOKEN.findall(text[mention.end : longer.end].lower())
    beside = {*before[-1:], *after[:1]}
    if beside & _CONJUNCTIONS:
        return False
    if (words := _name_words(mention)) and words <= _name_words(longer):
        return True
    # A needless broad term does no harm where it is present, but much where it is excluded.
    return bool(flags_of(mention) or flags_of(longer)) and not beside & _SEPARATORS


def _name_words(mention: Mention) -> set[str]:
    return set(_WORD.findall(concept_name(mention).casefold()))


def _with_narrower(mention: Mention) -> list[str | None]:
    narrower = mention.attributes.get(NARROWER)
    return [mention.kb_id, *map(str, narrower if isinstance(narrower, list) else ())]
