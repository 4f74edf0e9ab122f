"""What matters of the words on each side of a phrase, from their letters in `grammar.CLASSES`."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple


class Before(NamedTuple):
    prefix: bool
    subject: bool
    part_of_subject: bool


class After(NamedTuple):
    noun: bool
    relational: bool
    light: bool
    #: A noun that a lone adjective would describe.
    described: bool
    object: bool
    listed_site: bool
    pause: bool
    list: bool
    agent: bool


_BEFORE = {
    "prefix": "r",  # non-
    "subject": "[nse][dy]?",  # aspirin significantly
    "part_of_subject": "[nsj]|[^l]pt?d?",  # expression in the
}
_AFTER = {
    "noun": "j?[nasf]",  # renal function
    "relational": "j",  # renal
    "light": "l",  # appearance
    "described": "[nasfjq]|[kc][jq][nasf]",  # and sterile saline
    "object": "d?[nasfjqt]",  # the structures
    "listed_site": "[kc]d?qj?[sf]",  # and flat bridge
    "pause": "[zkcdpw]",  # with
    "list": "[kc]",  # or
    "agent": "d?y|pm",  # by; to 5
}
# Each field's group is "" where its pattern matches, and None where it does not.
_ENDS = re.compile("".join(f"((?=.*(?:{_BEFORE[name]})$))?" for name in Before._fields))
_STARTS = re.compile("".join(f"((?={_AFTER[name]}))?" for name in After._fields))


def _answers(pattern: re.Pattern[str], letters: str) -> list[bool]:
    found = pattern.match(letters)
    assert found
    return [group is not None for group in found.groups()]


@cache
def before_of(letters: str) -> Before:
    return Before(*_answers(_ENDS, letters))


@cache
def after_of(letters: str) -> After:
    return After(*_answers(_STARTS, letters))
