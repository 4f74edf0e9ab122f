"""The text of a bibliographic field, without the HTML or JATS that databases leave in it."""

from __future__ import annotations

import re
from html import unescape
from html.entities import html5

_RAISED = "sup|superscript"
_HEADINGS = "h[1-6]|title"
_BLOCKS = "p|div|br|sec|abstract|abstracttext|ul|ol|li|list|list-item"
_INLINE = "i|b|u|em|strong|sub|inf|subscript|span|a|font|small|sc|scp|italic|bold|underline"
_INLINE += "|ext-link|named-content|styled-content|inline-formula|math|mrow|m[ino]|msu[bp]|mtext"
# Only these names, and only with attributes that have values, so that "p <b and q > 1" is text.
_TAG = re.compile(
    rf"<(?P<closes>/?)(?:\w+:)?(?P<name>{_RAISED}|{_HEADINGS}|{_BLOCKS}|{_INLINE})"
    r"""(?:\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+))*\s*/?>""",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});")
_CHARGE_OR_ENDING = re.compile(r"\d?[+−–-]+|st|nd|rd|th|TM|[oO]")
_UNIT = re.compile(r"(?<![A-Za-z])([cdkmnuµμ]?m|[RrIχ])$")


def raised(before: str, text: str) -> str:
    """A superscript as plain text, given what comes `before` it.

    A citation, an allele or a power is no part of the word before it, and gets a caret: APC^2,
    KRAS^G12D, 10^-5. A charge, an isotope or a unit's power is written on: Ca2+, 18F, m2.
    """
    last = before[-1:]
    starts_word = text[:1].isalnum() or (last.isdigit() and re.match(r"[−–-]\d", text))
    if not last.isalnum() or not starts_word or _CHARGE_OR_ENDING.fullmatch(text):
        return text
    return text if text in ("2", "3") and _UNIT.search(before[-4:]) else f"^{text}"


def _character(entity: re.Match[str]) -> str:
    is_known = entity[1].startswith("#") or f"{entity[1]};" in html5
    return unescape(entity[0]) if is_known else entity[0]


def without_markup(field: str) -> str:
    """Entities come first, as some databases escape the tags too. A lone `<a>` or `<p>` is text."""
    if "&" in field:
        field = _ENTITY.sub(_character, field)
    if "<" not in field or not (tags := list(_TAG.finditer(field))):
        return field
    closed = {"br", *(tag["name"].lower() for tag in tags if tag["closes"])}
    if not (tags := [tag for tag in tags if tag["name"].lower() in closed or tag[0][-2] == "/"]):
        return field
    parts, before = [field[: tags[0].start()]], field[: tags[0].start()][-4:]
    for tag, end in zip(tags, [*(tag.start() for tag in tags[1:]), len(field)], strict=True):
        name, text = tag["name"].lower(), field[tag.end() : end]
        if re.fullmatch(_RAISED, name) and not tag["closes"]:
            text = raised(before, text)
        elif re.fullmatch(_HEADINGS, name) and tag["closes"]:
            text = (": " if before[-1:].isalnum() else " ") + text
        elif re.fullmatch(f"{_HEADINGS}|{_BLOCKS}", name):
            text = f" {text}"
        parts.append(text)
        before = (before + text)[-4:]
    return re.sub(r"  +", " ", "".join(parts)).strip()
