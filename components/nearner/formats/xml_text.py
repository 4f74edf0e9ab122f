"""The text of an element of PubMed's or PMC's XML, with its inline markup and MathML."""

from __future__ import annotations

import re
from collections.abc import Collection

from nearner.formats.input_file import InputFile
from nearner.formats.markup import raised
from nearner.formats.xml_stream import Element, entity_text

_BLOCKS = {"p", "br", "break", "li", "list-item", "title", "label", "td", "th"}
_BLOCKS |= {"DispFormula", "disp-formula"}
_LAYOUT = re.compile(r" [ \t\r\n]+|[\t\r\n][ \t\r\n]*")


def name_of(element: Element) -> str:
    """Without its namespace. An entity has none."""
    return re.split("[}:]", element.tag)[-1] if isinstance(element.tag, str) else ""


def _math(source: InputFile, element: Element) -> str:
    """MathML on one line: its symbols in order, and the signs that it draws rather than spells."""
    if not (name := name_of(element)):
        return entity_text(source, element)
    if name in ("annotation", "annotation-xml") and element.getprevious() is not None:
        return ""  # The formula before it again, in another notation.
    if name in ("mtext", "mspace"):
        return _inline(source, element, ()) or " "
    parts = [_math(source, child) + (child.tail or "").strip() for child in element]
    if name == "mfenced":
        inner = element.get("separators", ",")[:1].join(parts)
        return element.get("open", "(") + inner + element.get("close", ")")
    joint = {"mfrac": "/", "mtable": " ", "mtr": " "}.get(name, "")
    return ("√" if name == "msqrt" else "") + (element.text or "").strip() + joint.join(parts)


def _inline(
    source: InputFile, element: Element, left_out: Collection[str], before: str = ""
) -> str:
    parts = [element.text or ""]
    for child in element:
        before = (before + "".join(parts[-2:]))[-4:]
        if not (name := name_of(child)):
            text = entity_text(source, child)
        elif name in left_out:
            text = " "
        elif name == "math":
            text = _math(source, child)
        elif name in ("sup", "xref"):  # A reference that touches a word is printed raised.
            text = raised(before, _inline(source, child, left_out))
        elif name in _BLOCKS:
            text = f" {_inline(source, child, left_out)} "
        else:
            text = _inline(source, child, left_out, before)
        parts += [text, child.tail or ""]
    return "".join(parts)


def text_of(source: InputFile, element: Element | None, left_out: Collection[str] = ()) -> str:
    """On one line, without the elements named in `left_out`."""
    text = "" if element is None else _inline(source, element, left_out).strip()
    return _LAYOUT.sub(" ", text) if "\n" in text or "  " in text or "\t" in text else text
