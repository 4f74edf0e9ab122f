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


@cache
def before_of(letters: str) -> Before:
    def ends(pattern: str) -> bool:
        return bool(re.search(f"({pattern})$", letters))

    return Before(
        prefix=ends("r"),  # non-
        subject=ends("[nse][dy]?"),  # aspirin significantly
        part_of_subject=ends("[nsj]|[^l]pt?d?"),  # expression in the
    )


@cache
def after_of(letters: str) -> After:
    def starts(pattern: str) -> bool:
        return bool(re.match(pattern, letters))

    return After(
        noun=starts("j?[nasf]"),  # renal function
        relational=starts("j"),  # renal
        light=starts("l"),  # appearance
        described=starts("[nasfjq]|[kc][jq][nasf]"),  # and sterile saline
        object=starts("d?[nasfjqt]"),  # the structures
        listed_site=starts("[kc]d?qj?[sf]"),  # and flat bridge
        pause=starts("[zkcdpw]"),  # with
        list=starts("[kc]"),  # or
        agent=starts("d?y|pm"),  # by; to 5
    )
