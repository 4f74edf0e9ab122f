"""Europe PMC's JSON: the replies of its search service, or a list of their results."""

from __future__ import annotations

import re
from typing import Any

from nearner.files.errors import NearnerError
from nearner.formats.input_file import InputFile, Items, shown, titled_record
from nearner.formats.json_stream import json_documents
from nearner.formats.json_values import identifier, string
from nearner.formats.markup import without_markup
from nearner.formats.record import Record

HOLDS_MENTIONS = False

_SOURCE = r'"source"\s*:\s*"(MED|PMC|PPR|AGR|CBA|CTX|ETH|HIR|NBK|PAT)"'
_OWN_KEYS = r'"(authorString|abstractText|inEPMC)"\s*:'


def recognises(source: InputFile) -> bool:
    if not source.head.startswith(("{", "[")):
        return False
    if re.search(r'(?<!\\)"resultList"\s*:', source.head):
        return True
    is_annotated = re.search(r'(?<!\\)"(text|entities|annotations|label)"\s*:', source.head)
    return not is_annotated and all(re.search(mark, source.head) for mark in (_SOURCE, _OWN_KEYS))


def _record(source: InputFile, line: int, result: Any) -> Record:
    if not isinstance(result, dict) or not result.keys() & {"title", "abstractText", "id"}:
        raise NearnerError(f"expected a result with a 'title', found {shown(result)}")
    record_id = identifier(result.get("pmid")) or identifier(result.get("id"))
    if record_id.isdigit() and not result.get("pmid") and result.get("source", "MED") != "MED":
        record_id = f"{result['source']}:{record_id}"  # It would else pass for a PMID.
    title, abstract = (string(result.get(key), repr(key)) for key in ("title", "abstractText"))
    if '"abstractText"' not in source.head:
        source.warn("lite", line, "these results have no abstracts; ask for resultType=core")
    return titled_record(record_id, without_markup(title), without_markup(abstract))


def read(source: InputFile) -> Items:
    for line, result in json_documents(source, ["resultList", "result"]):
        try:
            yield _record(source, line, result)
        except NearnerError as error:
            yield source.error(line, str(error))
