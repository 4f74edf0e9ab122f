"""CoNLL: a word and its IOB2 tag on each line, with CoNLL-2003's mark before each document."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterator

from nearner.formats.record import Mention, Record
from nearner.formats.writers.base import Writer
from nearner.formats.writers.safe import one_word, printable
from nearner.formats.writers.spans import disjoint, stretches
from nearner.text.sentences import sentence_spans
from nearner.text.words import word_spans


class Conll(Writer):
    extensions = (".conll", ".iob", ".bio")

    def encode(self, record: Record, losses: Counter[str]) -> str:
        text = printable(record.text)
        losses["ids of documents left out, as CoNLL has no place for them"] += 1
        if linked := sum(bool(mention.kb_id) for mention in record.mentions):
            losses["ids of concepts left out, as CoNLL has no place for them"] += linked
        starts = [start for start, _ in sentence_spans(text)]
        if record.title_end is not None:
            starts.append(record.title_end)
        starts.sort(reverse=True)
        lines = ["-DOCSTART- -X- O O", ""]
        for offset, word, tag in _tagged_words(text, disjoint(record.mentions, losses)):
            while starts and starts[-1] <= offset:
                starts.pop()
                if lines[-1] and not tag.startswith("I-"):  # No sentence ends inside a mention.
                    lines.append("")
            lines.append(f"{word}\t{tag}")
        return "\n".join(lines).rstrip("\n") + "\n\n"


def _tagged_words(text: str, mentions: list[Mention]) -> Iterator[tuple[int, str, str]]:
    """Each word's offset, text and tag. A word is split where a mention starts or ends in it."""
    offset = 0
    for stretch, mention in stretches(text, mentions):
        first = rest = "O"
        if mention:
            first, rest = (f"{prefix}-{one_word(mention.label)}" for prefix in "BI")
        tags = itertools.chain([first], itertools.repeat(rest))
        for (start, end), tag in zip(word_spans(stretch), tags, strict=False):
            yield offset + start, stretch[start:end], tag
        offset += len(stretch)
