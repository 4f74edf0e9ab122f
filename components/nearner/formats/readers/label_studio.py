"""Label Studio's tasks: whole, as in its JSON export, or flat, as in JSON-MIN, CSV and TSV.

The JSON and table readers hand them over. A task's data may have any keys, so the text is the
field that its regions quote.
"""

from __future__ import annotations

import re
from collections import defaultdict
from typing import Any

from nearner.files.errors import NearnerError
from nearner.files.tables import plain_header
from nearner.formats import details
from nearner.formats.columns import find_columns, first_id
from nearner.formats.input_file import InputFile, shown
from nearner.formats.json_values import identifier, mentions_in, string
from nearner.formats.mentions import shifted
from nearner.formats.record import Record
from nearner.formats.unused import note_unused
from nearner.text.flags import FLAGS

_Fields = dict[str, Any]
#: The regions of one text, each with `start`, `end`, `labels` and usually `text`.
_Regions = list[_Fields]

_BOOKKEEPING = {"annotator", "annotation_id", "created_at", "updated_at", "lead_time"}
_KEPT = {"start", "end", "kb_id", "confidence", *FLAGS}
_FLAG = re.compile("|".join(FLAGS), re.IGNORECASE)
#: How a region's meta text ends if it has flags: "HP:0001250 [negated, family]".
_FLAG_LIST = re.compile(rf"\[(?:\s*(?:{_FLAG.pattern})[\s,]*)*\]\s*$", re.IGNORECASE)


def is_task(fields: _Fields) -> bool:
    """Another record may have a key "data" too, beside its text."""
    if not isinstance(fields.get("data"), dict):
        return False
    return not find_columns(list(fields), {}).keys() & {"title", "abstract"}


def _are_regions(value: Any) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    return isinstance(first, dict) and first.keys() >= {"start", "end", "labels"}


def is_flat(fields: _Fields) -> bool:
    return fields.keys() >= {"annotator", "annotation_id"} or any(
        map(_are_regions, fields.values())
    )


def _is_chosen(source: InputFile, name: Any) -> bool:
    chosen = source.columns.get("mentions")
    return chosen is None or plain_header(chosen) == plain_header(str(name))


def _text_keys(source: InputFile, data: _Fields) -> list[str]:
    """The fields that may be the text, best first."""
    keys = [key for key, value in data.items() if isinstance(value, str)]
    found = find_columns(keys, source.columns)
    usual = [keys[at] for role in ("abstract", "title") for at in found.get(role, [])]
    others = (
        set(keys) - {details.TOOLS_KEY, *_BOOKKEEPING} - {keys[at] for at in found.get("id", [])}
    )
    if not usual and not others:
        raise NearnerError(f"this task has no text among {shown(', '.join(data))}")
    by_length = sorted(others, key=lambda key: (-len(data[key]), key))
    return usual[:1] if "abstract" in source.columns else usual + by_length


def _quoted_key(data: _Fields, keys: list[str], regions: _Regions) -> str:
    quotes = [(r["text"], r["start"]) for r in regions if isinstance(r.get("text"), str)]

    def fit(key: str) -> tuple[int, int]:
        text = data[key]
        at_place = (text.startswith(q, at) for q, at in quotes if isinstance(at, int))
        return sum(quote in text for quote, _ in quotes), sum(at_place)

    return max(keys, key=fit)


def _entities(regions: _Regions, text: str) -> list[_Fields]:
    """A region may have several labels. It quotes a line end as a backslash and an n."""
    entities = []
    for region in regions:
        quoted = string(region.get("text"), "a region's text")
        if "\\n" in quoted and quoted not in text:
            quoted = quoted.replace("\\n", "\n")
        kept = {key: region[key] for key in region if key in _KEPT}
        entities += [{**kept, "label": label, "text": quoted} for label in region["labels"]]
    return entities


def _record(
    source: InputFile, line: int, data: _Fields, ids: _Fields, groups: list[_Regions]
) -> Record:
    """`groups` has the regions of each text that was annotated. Several texts are joined."""
    keys, names = _text_keys(source, data), list(ids)
    by_key: dict[str, _Regions] = defaultdict(list)
    for regions in groups:
        by_key[_quoted_key(data, keys, regions)] += regions
    columns = [names[at] for at in find_columns(names, source.columns).get("id", [])]
    columns.sort(key=lambda name: name == "id")  # That one is the task's number, unless it is ours.
    record = Record(first_id((name, identifier(ids[name])) for name in columns), "")
    used = [key for key in data if key in by_key] or keys[:1]
    for key in used:
        text, start = string(data[key], repr(key)), len(record.text) + 2 * bool(record.text)
        if source.with_mentions:
            entities = _entities(by_key[key], text)
            mentions = mentions_in(source, line, entities, text, with_attributes=True)
            record.mentions += shifted(mentions, start)
        record.text = f"{record.text}\n\n{text}" if record.text else text
    others = (
        (k, v)
        for k, v in data.items()
        if k not in (*used, details.TOOLS_KEY) and not _are_regions(v)
    )
    note_unused(source, others, record.text, has_abstract=True)
    details.restore_details(record, details.kept_details(data.get(details.TOOLS_KEY)))
    return record


def _chosen_annotation(source: InputFile, line: int, task: _Fields) -> _Fields | None:
    """The ground truth, else the latest that was not skipped."""
    listed = task.get("annotations", task.get("completions"))
    if listed is None and task.get("predictions"):  # A file for import, which nobody has corrected.
        if source.with_mentions:
            cause = (
                "its mentions are a model's predictions; export from Label Studio for corrections"
            )
            source.warn("predictions", None, cause)
        return task["predictions"][-1]
    done = [one for one in listed or [] if not (one.get("was_cancelled") or one.get("skipped"))]
    if len(done) > 1 and source.with_mentions:
        cause = "a task has several annotations; the ground truth is read, or else the latest"
        source.warn("annotations", line, cause)
    order = ("ground_truth", "updated_at", "created_at")
    return max(reversed(done), key=lambda one: [str(one.get(k) or "") for k in order], default=None)


def _noted(result: _Fields) -> _Fields:
    """The id and flags in a region's meta text, which is also called its normalization."""
    ids, flags = [], []
    for note in (result.get("meta") or {}).get("text") or []:
        if listed := _FLAG_LIST.search(note):
            flags += _FLAG.findall(listed[0].lower())
            note = note[: listed.start()].rstrip()
        ids.append(note)
    return {"kb_id": ",".join(filter(None, ids)) or None, **dict.fromkeys(flags, True)}


def _from_task(source: InputFile, line: int, task: _Fields) -> tuple[Record, bool]:
    annotation = _chosen_annotation(source, line, task)
    groups: dict[Any, _Regions] = defaultdict(list)
    for result in (annotation or {}).get("result") or []:
        value = result.get("value") or {}
        if _are_regions([value]) and _is_chosen(source, result.get("from_name")):
            more = {**_noted(result), "confidence": result.get("score")}
            groups[result.get("to_name")].append({**value, **more})
        elif value.keys() & {"hypertextlabels", "paragraphlabels"} and source.with_mentions:
            raise NearnerError(
                "its regions are of HTML or paragraphs; only those of <Text> are read"
            )
    ids = {"id": task.get("id"), **task["data"]}
    record = _record(source, line, task["data"], ids, list(groups.values()))
    return record, annotation is not None


def _from_flat(source: InputFile, line: int, fields: _Fields) -> tuple[Record, bool]:
    """A task with no regions has no column of them, and is annotated if it has an annotator."""
    groups = [v for key, v in fields.items() if _are_regions(v) and _is_chosen(source, key)]
    is_annotated = groups or fields.get("annotation_id") or fields.get("annotator")
    return _record(source, line, fields, fields, groups), bool(is_annotated)


def record_of(source: InputFile, line: int, task: _Fields) -> Record:
    try:
        record, is_annotated = (_from_task if is_task(task) else _from_flat)(source, line, task)
    except (TypeError, AttributeError, KeyError) as error:
        raise NearnerError(f"not a task as Label Studio exports it ({error})") from error
    if not is_annotated:
        record.mark_unannotated()
    elif not record.is_annotated:  # It was not, when nearner wrote it.
        record.unannotated = ()
    return record
