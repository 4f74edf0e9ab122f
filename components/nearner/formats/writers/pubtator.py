"""PubTator: offsets count characters of the title, one separator and the abstract."""

from __future__ import annotations

from collections import Counter
from typing import Any

from nearner.formats.record import Record
from nearner.formats.writers.base import Writer
from nearner.formats.writers.safe import one_line
from nearner.text.concepts import PART_IDS


class PubTator(Writer):
    extensions = (".pubtator",)

    def holds_attribute(self, name: str, value: Any) -> bool:
        """The ids of a coordination's parts are listed as BioRED lists them."""
        is_list = name == PART_IDS and isinstance(value, list)
        return is_list and all(isinstance(one, str) for one in value)

    def encode(self, record: Record, losses: Counter[str]) -> str:
        name, text = one_line(record.id).strip().replace("|", "_") or "_", one_line(record.text)
        if name != record.id:
            losses["ids that were respelt, as a bar or a line break would end them"] += 1
        title_end = record.title_end
        if title_end is None or text[title_end : title_end + 1].strip():
            title_end = len(text)
        lines = [f"{name}|t|{text[:title_end]}", f"{name}|a|{text[title_end + 1 :]}"]
        for mention in record.mentions:
            quoted = text[mention.start : mention.end]
            ids = ",".join(mention.attributes.get(PART_IDS, ())) or mention.kb_id
            label, kb_id = one_line(mention.label), one_line(ids or "-")
            lines.append(f"{name}\t{mention.start}\t{mention.end}\t{quoted}\t{label}\t{kb_id}")
        return "\n".join(lines) + "\n\n"
