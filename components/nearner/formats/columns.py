"""Finding a document's id, title and abstract among a table's columns or a JSON object's keys."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence

from nearner.files.tables import columns_named, plain_header
from nearner.formats.input_file import InputFile, shown

_PMID = ["pmid", "pubmedid"]
# For each role, best first, in lower case and without spaces or punctuation.
_NAMES = {
    "id": [
        *("id", *_PMID, "docid", "documentid", "recordid", "accessionnumber", "doi"),
        *("utuniquewosid", "eid", "internalid"),
    ],
    "title": ["title", "articletitle", "documenttitle", "primarytitle", "ti"],
    "abstract": ["abstract", "abstracttext", "abstractnote", "abstracts", "text", "ab"],
    "mentions": [],
}
ROLES = tuple(_NAMES)
#: Web of Science's tags. Its ID holds keywords.
_WEB_OF_SCIENCE = {**_NAMES, "id": ["pm", "ut", "di"]}
_NO_VALUE = re.compile(r"0(\.0)?|-1?|nan?|n/a|null|none", re.IGNORECASE)


def find_columns(header: Sequence[str], chosen: Mapping[str, str]) -> dict[str, list[int]]:
    """The columns that may fill each role, best first. `chosen` overrides the usual names."""
    taken = {plain_header(name) for name in chosen.values()}
    is_web_of_science = len(columns_named(header, ["ti", "ut", "pt", "pm"])) > 1
    found = {}
    for role, usual in (_WEB_OF_SCIENCE if is_web_of_science else _NAMES).items():
        wanted = (
            [plain_header(chosen[role])] if role in chosen else [n for n in usual if n not in taken]
        )
        if columns := columns_named(header, wanted):
            found[role] = columns
    return found


def chosen_columns(
    id: str | None, title: str | None, abstract: str | None, mentions: str | None = None
) -> dict[str, str]:
    """The user's names, by role."""
    names = zip(ROLES, (id, title, abstract, mentions), strict=True)
    return {role: name for role, name in names if name}


def first_id(candidates: Iterable[tuple[str, str]]) -> str:
    """Of pairs of a column's name and its value. Exports write 0 or NA where there is no PMID."""
    for name, value in candidates:
        is_missing = plain_header(name) in (*_PMID, "doi") and _NO_VALUE.fullmatch(value)
        if value and not is_missing:
            return value
    return ""


def require_columns(source: InputFile, names: Iterable[str]) -> None:
    """Refuse a name of the user's that is none of `names`, the fields at the file's start."""
    names = list(dict.fromkeys(names))
    for role, chosen in source.columns.items():
        if names and not columns_named(names, [plain_header(chosen)]):
            found = ", ".join(map(shown, names[:20]))
            cause = f"--{role}-column {shown(chosen)} matches nothing (found {found})"
            raise source.error(None, cause)
