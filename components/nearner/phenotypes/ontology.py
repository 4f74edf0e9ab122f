"""Reading an ontology into an index."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from typing import Any

from nearner.files.errors import InputError
from nearner.lexicon.readers import obo
from nearner.lexicon.source import TermFile, TermSource
from nearner.lexicon.sources import read_sources
from nearner.phenotypes.index import TermIndex
from nearner.phenotypes.names import borrow_synonyms, read_terms, with_phrases

_VERSION = re.compile(r'(?i)^\s*data-version\s*:\s*(\S+)|"version"\s*:\s*"([^"]+)"')
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
#: The root of HPO's phenotypes. Its other branches have words such as "severe" and "left".
_PHENOTYPIC_ABNORMALITY = "HP:0000118"


def _version(file: TermFile) -> str:
    """The date of its release, or whatever else it states, or ""."""
    stated = next((one[1] or one[2] for one in map(_VERSION.search, file.head) if one), "")
    return date[0] if (date := _DATE.search(stated)) else stated


def read_index(
    path: str | os.PathLike[str], only: Sequence[str] | None, synonyms: Mapping[str, Any]
) -> TermIndex:
    source = TermSource.from_settings("phenotypes", {"path": path, "only": only or []})
    file = source.files[0]
    if not obo.recognises(file.head):
        raise InputError(file.name, None, "not an ontology in OBO or OBO Graph JSON")
    terms = read_terms(source)
    if only is None and any(_PHENOTYPIC_ABNORMALITY in term.parents for term in terms):
        return read_index(path, [_PHENOTYPIC_ABNORMALITY], synonyms)
    if not terms:
        raise InputError(file.name, None, "has no terms with names")
    borrow_synonyms(terms, (term for _, term in read_sources(synonyms)))
    prefixes = sorted({term.id.partition(":")[0] for term in terms})
    return TermIndex.build(with_phrases(terms), dict.fromkeys(prefixes, _version(file)))
