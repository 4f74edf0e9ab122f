"""Text with each mention in brackets; coloured on a terminal unless NO_COLOR is set."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterable
from typing import IO, Any

from nearner.formats.attributes import described, flags_of
from nearner.formats.record import Mention, Record
from nearner.formats.writers.base import Writer
from nearner.formats.writers.safe import one_line, printable, utf8
from nearner.formats.writers.spans import (
    colour_of,
    disjoint,
    further_attributes,
    other_name,
    stretches,
    title_cut,
)

_BOLD, _FAINT, _PLAIN = "\x1b[1m", "\x1b[22;2m", "\x1b[0m"
_STYLES = re.compile(r"\x1b\[[\d;]+m")
_COLOURS = (31, 32, 33, 34, 35, 36, 91, 94)


class Text(Writer):
    extensions = (".txt",)
    holds_deletions = True
    holds_details = True  # It is only for people to read, so none is needed.

    def holds_layer(self, name: str) -> bool:
        return True

    def holds_attribute(self, name: str, value: Any) -> bool:
        return True

    def encode(self, record: Record, losses: Counter[str]) -> str:
        text, cut = printable(record.text), title_cut(record)
        if cut is not None and cut < len(text):
            text = f"{text[:cut]}\n{text[cut + 1 :]}"
        body = "".join(
            _bracketed(stretch, mention) if mention else stretch
            for stretch, mention in stretches(text, disjoint(record.mentions, losses))
        )
        body = "Deleted." if record.deleted else body.rstrip("\n")
        for name, mentions in record.layers.items():
            listed = " ".join(_bracketed(one_line(text[m.start : m.end]), m) for m in mentions)
            body += f"\n{_FAINT}{one_line(name)}:{_PLAIN} {listed or 'none'}"
        return f"{_BOLD}{one_line(record.id)}{_PLAIN}\n{body}\n\n"

    def write(self, pieces: Iterable[str], file: IO[bytes]) -> None:
        coloured = file.isatty() and not os.environ.get("NO_COLOR")
        for piece in pieces:
            file.write(utf8(piece if coloured else _STYLES.sub("", piece)))
            if coloured:
                file.flush()


def _bracketed(text: str, mention: Mention) -> str:
    colour = f"\x1b[{_COLOURS[colour_of(mention.label)]}m"
    details = " ".join(filter(None, [mention.label, mention.kb_id, other_name(text, mention)]))
    details = one_line(", ".join([details, *described(further_attributes(mention))]))
    flags = "".join(f", {_PLAIN}{colour}{_BOLD}{flag}{_FAINT}" for flag in flags_of(mention))
    return f"{colour}{_BOLD}[{text}{_FAINT} | {details}{flags}]{_PLAIN}"
