"""OpenNLP's name-finder markup: a sentence a line, with `<START:label> mention <END>`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from nearner.files.errors import InputError
from nearner.formats.blocks import DocumentMark, Sentence, documents
from nearner.formats.input_file import InputFile, Items
from nearner.formats.record import Mention

_TAG = re.compile(r"(<START(?::[^\s<>]+)?>|<END>)", re.IGNORECASE)
_BROKEN_TAG = re.compile(r"<(START|END)\b")


def recognises(source: InputFile) -> bool:
    return bool(re.search(r"<START:[^\s<>]+>|<START> [^<]+ <END>", source.head, re.IGNORECASE))


def parse_line(line: str, name: str, number: int) -> Sentence:
    """The line's words joined by single spaces, and its mentions."""

    def fault(cause: str) -> InputError:
        return InputError(name, f"line {number}", cause)

    pieces: list[str] = []
    mentions: list[Mention] = []
    position = start = 0
    label = None
    for index, part in enumerate(_TAG.split(line)):
        if index % 2 == 0:
            if _BROKEN_TAG.search(part):
                raise fault("a broken tag; write <START:label> or <END>")
            if piece := " ".join(part.split()):
                pieces.append(piece)
                position += len(piece) + 1
        elif part.upper() != "<END>":
            if label:
                raise fault("<START> inside a mention; OpenNLP markup cannot nest")
            label, start = part[len("<START:") : -1] or "default", position
        elif not label or position == start:
            raise fault("<END> with no mention before it")
        else:
            mentions.append(Mention(start, position - 1, label))
            label = None
    if label:
        raise fault("<START> with no <END> on its line")
    return Sentence(" ".join(pieces), mentions)


def _parts(source: InputFile) -> Iterator[Sentence | DocumentMark | InputError]:
    for number, line in enumerate(source.lines(), 1):
        try:
            plain = line if source.with_mentions else _TAG.sub(" ", line)
            yield parse_line(plain, source.name, number) if line.strip() else DocumentMark()
        except InputError as error:
            yield error


def read(source: InputFile) -> Items:
    marked = bool(re.search(r"\n[ \t]*\n", source.head.rstrip()))
    return documents(source, _parts(source), marked)
