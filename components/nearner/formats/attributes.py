"""A mention's attributes: the values that they may have, and those values as text."""

from __future__ import annotations

import json
import math
import re
import warnings
from collections.abc import Mapping
from typing import Any

from nearner.files.errors import NearnerWarning
from nearner.formats.record import Mention
from nearner.text.flags import FLAGS

#: On a negated phenotype, the ids of the kinds of it that its document affirms.
NARROWER = "narrower"
#: In BioC and brat, what marks an annotation as one of a layer, and not as an entity.
LAYER_MARK = "nearner_layer"
#: In BioC, the infons that list a document's layers, and an annotation's attributes.
LAYERS_INFON, ATTRIBUTES_INFON = "nearner_layers", "nearner_attributes"

_MAX_DEPTH = 32
_SURROGATES = re.compile(r"[\ud800-\udfff]")


def _json_like(value: Any, depth: int = 0) -> Any:
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, str):
        return str(value) if value.isascii() else _SURROGATES.sub("\ufffd", value)
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None  # Data frames write NaN for nothing.
    if depth == _MAX_DEPTH:
        raise ValueError(f"it is nested more than {_MAX_DEPTH} deep")
    if isinstance(value, list | tuple):
        return [_json_like(item, depth + 1) for item in value]
    if isinstance(value, Mapping):
        return {_json_like(str(key)): _json_like(item, depth + 1) for key, item in value.items()}
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays.
        return _json_like(value.tolist(), depth + 1)
    raise ValueError(f"JSON has no {type(value).__name__}")


def plain_attributes(given: Mapping[Any, Any]) -> dict[str, Any]:
    """A copy that holds only JSON's types. A null is the same as no attribute."""
    attributes = {}
    for name, value in given.items():
        try:
            if (value := _json_like(value)) is not None:
                attributes[_json_like(str(name))] = value
        except ValueError as error:
            message = f"the attribute {name!r} is left out: {error}"
            warnings.warn(message, NearnerWarning, stacklevel=2)
    return attributes


def flags_of(mention: Mention) -> list[str]:
    """Those of "negated", "uncertain" and "family" that are true of it."""
    return [flag for flag in FLAGS if mention.attributes.get(flag) is True]


def is_plain_text(text: str) -> bool:
    """Whether it is not empty, and no format would trim it or blank out any of it."""
    return text.isprintable() and text == text.strip() != ""


def value_from_text(text: str) -> Any:
    """What the text stands for as JSON, or else the text itself."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def value_as_json(value: Any) -> str:
    """One line, with no character that a text format would have to blank out."""
    text = json.dumps(value, ensure_ascii=False)
    return text if text.isprintable() else json.dumps(value)


def value_as_text(value: Any) -> str:
    """JSON, but a string goes without its quotes wherever `value_from_text` gives it back."""
    is_plain = isinstance(value, str) and is_plain_text(value)
    return value if is_plain and value_from_text(value) == value else value_as_json(value)


def described(attributes: Mapping[str, Any]) -> list[str]:
    """For people to read: "negated", "name: gout"."""
    return [
        name if value is True else f"{name}: {value_as_text(value)}"
        for name, value in attributes.items()
    ]
