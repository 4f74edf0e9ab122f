"""Options of the form LEFT=RIGHT."""

from __future__ import annotations

from collections.abc import Iterable

from nearner.files.errors import NearnerError


def split_pair(pair: str, option: str, form: str) -> tuple[str, str]:
    left, sign, right = (part.strip() for part in str(pair).partition("="))
    if not left or not sign:
        raise NearnerError(f"{option} takes {form}, not '{pair}'")
    return left, right


def term_files(
    given: Iterable[str], option: str = "--terms", form: str = "LABEL=FILE"
) -> tuple[tuple[str, str], ...]:
    """Split each pair of a name and a file. A name may have several files."""
    found = tuple(dict.fromkeys(split_pair(pair, option, form) for pair in given))
    for name, file in found:
        if not file:
            raise NearnerError(f"{option} takes {form}, not '{name}='")
    return found


def pairs(given: list[str] | None, option: str, form: str) -> dict[str, str]:
    """Split each "LEFT=RIGHT" of a repeatable option."""
    found: dict[str, str] = {}
    for pair in given or []:
        left, right = split_pair(pair, option, form)
        if found.setdefault(left, right) != right:
            raise NearnerError(f"{option} names '{left}' twice")
    return found
