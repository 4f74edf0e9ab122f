"""What the tagged bibliographies share: MEDLINE text, RIS and Web of Science. It is no reader."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from nearner.formats.columns import require_columns
from nearner.formats.input_file import InputFile, shown, titled_record
from nearner.formats.markup import without_markup
from nearner.formats.record import Record
from nearner.formats.unused import is_prose

#: The lines of each tag.
Fields = dict[str, list[str]]

_TAG = re.compile(r"[A-Z][A-Z0-9]{1,3}")
_NO_TITLE = re.compile(r"\[(not available|no title|in process citation)\]\.?", re.IGNORECASE)


def best_title(titles: Iterable[str]) -> str:
    """The first that is not empty, nor PubMed's placeholder for a title with no translation."""
    placeholder = ""
    for title in filter(None, titles):
        if not _NO_TITLE.fullmatch(title):
            return title
        placeholder = title
    return placeholder


def first_field(fields: Fields, *tags: str) -> str:
    """The lines of the first of `tags` that has any text, joined."""
    return next(filter(None, (" ".join(filter(None, fields.get(tag, []))) for tag in tags)), "")


def style_of(line: str) -> tuple[int, bool]:
    """How a tag is written: where its dash is, and whether it is in capitals.

    A line of an abstract may start like a field, as "T1 - weighted" does, but in another style.
    """
    tag = re.split("[-–—]", line, maxsplit=1)[0]
    return len(tag), tag.isupper()


def check_chosen_tags(source: InputFile) -> None:
    """Keep those of the user's columns that are tags. Others may be for tables read beside it."""
    for role, name in source.columns.items():
        if not _TAG.fullmatch(name):
            source.warn(role, None, f"--{role}-column {shown(name)} is no tag, so does not apply")
    source.columns = {role: name for role, name in source.columns.items() if _TAG.fullmatch(name)}
    if source.columns:
        require_columns(source, re.findall(rf"(?m)^({_TAG.pattern})[ -]", source.head))


def record_of(
    source: InputFile,
    fields: Fields,
    record_id: str,
    titles: Sequence[str],
    abstracts: Sequence[str],
    notes: Sequence[str] = (),
) -> Record:
    """`titles` and `abstracts` are the usual tags, best first, and the user may choose others.

    `notes` are the tags in which some exports put the abstract.
    """
    chosen = source.columns
    if "id" in chosen:
        record_id = first_field(fields, chosen["id"])
    titles = [chosen["title"]] if "title" in chosen else titles
    abstracts = [chosen["abstract"]] if "abstract" in chosen else abstracts
    title = best_title(first_field(fields, tag) for tag in titles)
    if not (abstract := first_field(fields, *abstracts)):
        source.unused.update((tag, "text") for tag in notes if is_prose(first_field(fields, tag)))
    return titled_record(record_id, without_markup(title), without_markup(abstract))
