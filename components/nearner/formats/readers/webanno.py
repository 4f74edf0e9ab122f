"""WebAnno TSV 3, as INCEpTION exports it: one document, with a line for each token.

The header names the layers and their features, which are the columns after each token's number,
offsets and text. Offsets count UTF-16 units. A value is `LABEL`, or `LABEL[7]` if its annotation
has several tokens; `|` parts stacked annotations, `*` is no value and `_` no annotation.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from nearner.files.errors import InputError
from nearner.files.tables import plain_header
from nearner.formats.columns import require_columns
from nearner.formats.input_file import MAX_TEXT, InputFile, Items, shown
from nearner.formats.json_values import mentions_in
from nearner.formats.offsets import UTF16
from nearner.formats.record import Record

TAKES_COLUMNS = ("mentions",)

_TOKEN = re.compile(r"\d+-\d+(\.\d+)?\t(\d{1,9})-(\d{1,9})\t")
_STACKED = re.compile(r"(?:\\.|[^|])+")
_NUMBERED = re.compile(r"((?:\\.|[^\\])*?)(?:\[(\d+)\])?")
_ESCAPES = {"t": "\t", "n": "\n", "r": "\r", "f": "\f", "b": "\b"}
_LABELS = ("value", "label", "labels", "type", "entity", "entitytype", "category", "class", "tag")
_IDS = ("identifier", "kbid", "conceptid", "iri", "id")
_OBO_ID = re.compile(r"https?://purl\.obolibrary\.org/obo/([A-Za-z]+)_(\w+)")


class _Layer(NamedTuple):
    name: str
    #: Each feature's column.
    features: dict[str, int]


@dataclass
class _Sentence:
    line: int
    texts: list[str] = field(default_factory=list)
    #: Each token's line, start, end and cells.
    tokens: list[tuple[int, int, int, list[str]]] = field(default_factory=list)


def recognises(source: InputFile) -> bool:
    return bool(re.match(r'"?#FORMAT=WebAnno TSV 3', source.head, re.IGNORECASE))


def _unescaped(text: str) -> str:
    return re.sub(r"\\(->|[][\\|_;*tnrfb])", lambda found: _ESCAPES.get(found[1], found[1]), text)


def _layers(source: InputFile) -> list[_Layer]:
    """The layers of spans that may be entities: the built-in one and the project's own."""
    layers, column = [], 3
    for kind, listed in re.findall(r"(?m)^#T_(SP|CH|RL)=(\S*)", source.head):
        path, *features = listed.split("|")
        features = features or [""]  # A layer with no feature has a column too.
        if kind == "SP" and (path.endswith(".NamedEntity") or "dkpro" not in path):
            plain = (name for name in features if not re.search(r"^ROLE_|\.", name))
            layers.append(
                _Layer(path.rpartition(".")[2], {n: column + features.index(n) for n in plain})
            )
        column += len(features)
    return layers


def _sentences(source: InputFile) -> Iterator[_Sentence]:
    sentence = _Sentence(0)
    for number, line in enumerate(source.lines(), 1):
        if line.startswith("#Text="):
            if sentence.tokens:
                yield sentence
                sentence = _Sentence(0)
            sentence.line = sentence.line or number
            sentence.texts.append(_unescaped(line.removeprefix("#Text=")))
        elif (token := _TOKEN.match(line)) and sentence.texts:
            sentence.tokens.append((number, int(token[2]), int(token[3]), line.split("\t")))
        elif line.strip() and not line.startswith("#"):
            raise source.error(number, f"expected '#Text=' or a token, found {shown(line)}")
    if sentence.texts and not sentence.tokens:
        raise source.error(sentence.line, "this sentence has no tokens; is the file cut short?")
    yield from [sentence] if sentence.tokens else []


def _text(source: InputFile, sentences: list[_Sentence]) -> str:
    """The file has only the length of what lay between sentences. One character is a space."""
    parts, length = [], 0
    for sentence in sentences:
        text = "\n".join(sentence.texts)
        gap = sentence.tokens[0][1] - (len(text) - len(text.lstrip())) - length
        if gap < 0 or length + gap > MAX_TEXT:
            raise source.error(
                sentence.line, "its offsets do not follow on from the sentence before"
            )
        parts += [" " if gap == 1 else "\n" * gap, text]
        length += gap + len(text.encode("utf-16-le")) // 2
    return "".join(parts)


def _values(cells: list[str], column: int | None) -> dict[str, str]:
    """By each annotation's number, or for one that has none, by its place in the stack."""
    values = {}
    cell = cells[column].strip() if column is not None and column < len(cells) else "_"
    for place, value in enumerate(_STACKED.findall(cell) if cell != "_" else []):
        if found := _NUMBERED.fullmatch(value):
            values[found[2] or f"-{place}"] = "" if found[1] == "*" else _unescaped(found[1])
    return values


def _entities(source: InputFile, layer: _Layer, sentences: list[_Sentence]) -> list[dict]:
    """A layer with no feature for a label is itself the label."""
    named = {plain_header(name): column for name, column in layer.features.items()}
    id_column = next((named[name] for name in _IDS if name in named), None)
    others = [column for name, column in named.items() if name and column != id_column]
    preferred = (plain_header(source.columns.get("mentions", "")) or "?", *_LABELS)
    column = next((named[name] for name in preferred if name in named), next(iter(others), None))
    entities: dict[str, dict] = {}
    for line, start, end, cells in (token for s in sentences for token in s.tokens):
        if len(cells) <= max(named.values(), default=0):
            raise source.error(
                line, f"no column for the layer {shown(layer.name)}; is it cut short?"
            )
        ids = _values(cells, id_column)
        labels = _values(cells, min(named.values(), default=None) if column is None else column)
        for number, label in labels.items():
            key = f"{line}{number}" if number.startswith("-") else number
            quoted = _unescaped(cells[2])
            entity = entities.setdefault(key, {"start": start, "text": quoted, "line": line})
            entity.update(end=end, label=layer.name if column is None else label)
            entity["kb_id"] = _OBO_ID.sub(r"\1:\2", ids.get(number, ""))
            if entity["line"] != line:
                entity["text"] = None
    return list(entities.values())


def _record(source: InputFile) -> Record:
    sentences = list(_sentences(source))
    record, layers = Record(source.stem, _text(source, sentences)), _layers(source)
    require_columns(source, (name for layer in layers for name in (layer.name, *layer.features)))
    if chosen := plain_header(source.columns.get("mentions", "")):
        layers = [x for x in layers if chosen in map(plain_header, (x.name, *x.features))]
    found = (
        {x.name: _entities(source, x, sentences) for x in layers} if source.with_mentions else {}
    )
    # The built-in layer, if it is used; else all of the project's own.
    used = ["NamedEntity"] if found.get("NamedEntity") else list(found)
    source.unused.update(
        (name, "annotations") for name in found if found[name] and name not in used
    )
    for entity in (entity for name in used for entity in found[name]):
        if not entity["label"]:
            source.warn("unlabelled", entity["line"], "an annotation with no label is left out")
    labelled = [entity for name in used for entity in found[name] if entity["label"]]
    record.mentions = mentions_in(source, 0, labelled, record.text, unit=UTF16, is_certain=True)
    return record if record.mentions else record.mark_unannotated()


def read(source: InputFile) -> Items:
    try:
        yield _record(source)
    except InputError as error:
        yield error
