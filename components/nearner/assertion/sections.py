"""Headings whose cue holds for the lines below them, such as "Family history:" and "Denies:"."""

from __future__ import annotations

from nearner.assertion.family import PATIENT, is_relative
from nearner.assertion.forward import list_after
from nearner.assertion.grammar import VERBS
from nearner.assertion.items import Reach
from nearner.assertion.lists import word_class
from nearner.assertion.sentence import PADDING, Cue, Stretch
from nearner.text.flags import FAMILY, NEGATED, UNCERTAIN

#: No section has more sentences or lines than this.
LONGEST_SECTION = 40
_FLAG_OF_KIND = {"no": NEGATED, "denies": NEGATED, "without": NEGATED, "suspicion": UNCERTAIN}
_BULLETS, _HEADINGS = word_class("bullet"), word_class("heading")


def _first_word(words: list[str]) -> int:
    """After any bullet or number."""
    if words[0].isdigit() and words[1] in (".", ")"):
        return 2
    return int(words[0] in _BULLETS)


def heading_flag(words: list[str], cues: list[Cue]) -> str | None:
    """The flag that this sentence gives to those after it, if it is such a heading."""
    first, last, length = cues[0], cues[-1], len(words) - len(PADDING)
    if first.kind == "family history" and first.start <= _first_word(words) + 1:
        if first.end == length or ":" in words[first.end - 1 : first.end + 1]:
            return FAMILY
        return FAMILY if words[length - 1] == ":" else None
    if words[length - 1] == ":" and (last.end >= length - 1 or words[length - 2] == "following"):
        return _FLAG_OF_KIND.get(last.kind)
    return None


def under_heading(flag: str, words: list[str], opens_line: bool) -> list[Stretch] | None:
    """What the heading flags in a later sentence, or None if its section has ended."""
    start, length = _first_word(words), len(words) - len(PADDING)
    if flag == FAMILY and any(is_relative(words, place) for place in range(min(length, 5))):
        return [(start, length)]
    is_heading = ":" in words[:6] or (length <= 4 and not _HEADINGS.isdisjoint(words))
    if is_heading or not PATIENT.isdisjoint(words) or not VERBS.isdisjoint(words):
        return None
    if flag == FAMILY:
        return (
            None if not _HEADINGS.isdisjoint(words[:3]) and words[0] != "no" else [(start, length)]
        )
    return list_after(words, start, Reach.WIDE) if opens_line else None
