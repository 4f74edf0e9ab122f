"""Biomedical named entity recognition from little labelled data."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from nearner.files.errors import NearnerError, NearnerWarning

if TYPE_CHECKING:
    from spacy.language import Language

    from nearner.api.comparing import compare
    from nearner.api.evaluating import evaluate
    from nearner.api.reading import read
    from nearner.api.selecting import select
    from nearner.api.tagging import tag
    from nearner.api.training import train
    from nearner.text.concepts import Concept

__version__ = "0.2.0"
__all__ = [
    "Concept",
    "NearnerError",
    "NearnerWarning",
    "__version__",
    "compare",
    "evaluate",
    "load",
    "read",
    "select",
    "tag",
    "train",
]

# Each is imported when it is first used, so that `import nearner` does not import spaCy.
_MODULES = {
    "Concept": "text.concepts",
    "compare": "api.comparing",
    "evaluate": "api.evaluating",
    "read": "api.reading",
    "select": "api.selecting",
    "tag": "api.tagging",
    "train": "api.training",
}


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return getattr(import_module(f"nearner.{_MODULES[name]}"), name)
    if name == "registry":
        return import_module("nearner.registry")
    raise AttributeError(f"module 'nearner' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def load(**overrides: Any) -> Language:
    """Load the starter pipeline, as `spacy.load("nearner")` does, with the same keywords."""
    from pathlib import Path

    from spacy.util import load_model_from_path

    return load_model_from_path(Path(__file__).parent / "starter", **overrides)
