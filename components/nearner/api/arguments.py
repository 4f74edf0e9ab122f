"""Checking what a Python program passes, and putting it in the form that the layers below take."""

from __future__ import annotations

import itertools
import logging
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from numbers import Integral
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from nearner.files.errors import InputError, NearnerError
from nearner.files.pairs import pairs, term_files
from nearner.formats.given import DocList, GivenCorpus
from nearner.formats.label_map import LabelMap
from nearner.formats.listing import input_files, with_side_files

PathName = str | os.PathLike[str]
#: One corpus: a file or folder, or Docs.
Documents = PathName | Doc | DocBin | Iterable[Doc]
#: One corpus, or a list of them.
Corpora = Documents | Iterable[Documents]
#: As `Corpora`, with trained pipelines among them.
Sources = Corpora | Language | Iterable[Documents | Language]
Model = PathName | Language
#: A dict, or "LEFT=RIGHT" as on the command line.
Pairs = Mapping[str, Any] | str | Iterable[str]

#: What a command says on the way. A program sees it if it turns on logging at the level INFO.
logger = logging.getLogger("nearner")

_END = object()


@contextmanager
def file_errors() -> Iterator[None]:
    """Give a file that cannot be opened or written the same kind of error as any other fault."""
    try:
        yield
    except OSError as error:
        if not isinstance(error.filename, str | os.PathLike):
            raise
        raise InputError(error.filename, None, error.strerror or "cannot be used") from error


def path_of(given: Any, keyword: str) -> Path:
    if not isinstance(given, str | os.PathLike) or not os.fspath(given):
        raise NearnerError(f"{keyword} takes a path, not {given!r:.60}")
    return Path(given)


def corpora_of(given: Any, keyword: str, *, pipelines: bool = False) -> list[Any]:
    """A `GivenCorpus` for each one given; with `pipelines`, a Language may be among them too.

    Docs in a stream stay in it.
    """
    if given is None:
        return []
    if isinstance(given, str | os.PathLike):
        return [path_of(given, keyword)]
    if isinstance(given, DocList) or (pipelines and isinstance(given, Language)):
        return [given]
    if isinstance(given, Doc | DocBin):
        return [DocList(keyword, [given] if isinstance(given, Doc) else given.get_docs(Vocab()))]
    if not isinstance(given, Iterable) or isinstance(given, Mapping | bytes):
        raise NearnerError(f"{keyword} takes paths or spaCy Docs, not {type(given).__name__}")
    items = iter(given)
    if (first := next(items, _END)) is _END:
        # A stream that is used up would otherwise be a corpus left out in silence.
        return [] if isinstance(given, list | tuple) else [DocList(keyword, ())]
    if isinstance(first, Doc):
        return [DocList(keyword, itertools.chain([first], items))]
    return [
        corpus
        for number, item in enumerate([first, *items], 1)
        for corpus in corpora_of(item, f"{keyword}-{number}", pipelines=pipelines)
        or [DocList(f"{keyword}-{number}", ())]
    ]


def one_corpus(given: Any, keyword: str) -> GivenCorpus:
    corpora = corpora_of(given, keyword) or [DocList(keyword, ())]
    if len(corpora) > 1:
        raise NearnerError(f"{keyword} takes one file or folder, or one list of Docs")
    return corpora[0]


def names_of(given: str | Iterable[str] | None) -> list[str]:
    """From a list, or from one string with commas between them."""
    listed = given or [] if isinstance(given, Iterable | None) else [given]
    joined = listed if isinstance(listed, str) else ",".join(map(str, listed))
    return [name.strip() for name in joined.split(",") if name.strip()]


def terms_of(
    given: Pairs | None, option: str = "--terms", form: str = "LABEL=FILE"
) -> tuple[tuple[str, str], ...]:
    """In a dict, a name has a path or a list of them."""
    if not isinstance(given, Mapping):
        is_listed = isinstance(given, Iterable | None) and not isinstance(given, str)
        return term_files(given or [] if is_listed else [str(given)], option, form)
    return tuple(
        (str(name), str(path_of(file, option.lstrip("-"))))
        for name, files in given.items()
        for file in (files if isinstance(files, list | tuple) and files else [files])
    )


def label_map_of(given: Pairs | None) -> LabelMap:
    if isinstance(given, Mapping):
        return LabelMap({old: "" if new is None else str(new) for old, new in given.items()})
    listed = [given] if isinstance(given, str) else list(given or [])
    return LabelMap(pairs(listed, "--label-map", "OLD=NEW"))


def files_of(corpora: Iterable[Any]) -> Iterator[Path]:
    """All the files that are read for the `corpora`. Those of Docs are known once they are read."""
    for corpus in corpora:
        if isinstance(corpus, DocList):
            yield from with_side_files(corpus.files)
        elif isinstance(corpus, Path) and (corpus.exists() or str(corpus) == "-"):
            yield from with_side_files(input_files(corpus))


def check_count(keyword: str, given: Any, least: int, most: int | None = None) -> None:
    if not isinstance(given, Integral) or not least <= int(given) <= (most or int(given)):
        limits = f"from {least} to {most}" if most else f"of at least {least}"
        raise NearnerError(f"{keyword} must be a whole number {limits}, not {given!r}")


def pipeline_of(model: Model) -> Language:
    from nearner.pipes.loading import load_pipeline

    if isinstance(model, Language):
        return model
    return load_pipeline(str(path_of(model, "model")))
