"""`nearner.tag`."""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterable, Iterator
from numbers import Real
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from nearner.api import arguments
from nearner.api.arguments import Corpora, Model, Pairs, PathName, file_errors
from nearner.files import guard
from nearner.files.errors import NearnerError
from nearner.formats.columns import chosen_columns
from nearner.formats.given import DocList, documents_in
from nearner.formats.listing import with_side_files
from nearner.formats.record import PHENOTYPES, Record
from nearner.formats.repeats import noting_repeats
from nearner.formats.writers import WRITERS
from nearner.pipes.loading import best_pipeline
from nearner.tagging.docs import tag_docs, write_docs
from nearner.tagging.fetching import pubmed_input
from nearner.tagging.options import TagOptions
from nearner.tagging.paths import find_files
from nearner.tagging.run import with_formats
from nearner.tagging.tagger import Tagging


@file_errors()
def tag(
    inputs: Corpora | None = None,
    *,
    model: Model | None = None,
    domain: str | None = None,
    labels: str | Iterable[str] | None = None,
    min_confidence: float = 0.0,
    concepts: bool = False,
    phenotypes: bool = False,
    ids: str | Iterable[str] | None = None,
    terms: Pairs | None = None,
    jobs: int = 1,
    format: str | None = None,
    encoding: str | None = None,
    id_column: str | None = None,
    title_column: str | None = None,
    abstract_column: str | None = None,
    pmid: str | Iterable[str | int] | None = None,
    query: str | Iterable[str] | None = None,
    max_results: int | None = None,
    api_key: str | None = None,
    email: str | None = None,
    eutils_url: str | None = None,
    output: PathName | None = None,
    to: str | None = None,
) -> Iterator[Doc]:
    """Yield a newly tagged Doc for each document of some files, folders or Docs, or of PubMed.

    The keywords are the options of `nearner tag`; `format` is `--from`. With an `output` file,
    all the Docs are tagged and written before the first is yielded.
    """
    arguments.check_count("jobs", jobs, 1, 1024)
    if not (isinstance(min_confidence, Real) and 0 <= min_confidence <= 1):
        raise NearnerError(f"min_confidence must be from 0 to 1, not {min_confidence!r}")
    if max_results is not None:
        arguments.check_count("max_results", max_results, 1)
    if to is not None and output is None:
        raise NearnerError("`to` is the format of `output`; give that too")
    queries = [query] if isinstance(query, str) else list(query or [])
    fetch = pubmed_input(arguments.names_of(pmid), queries, max_results, api_key, email, eutils_url)
    if inputs is None and fetch is None:
        raise NearnerError("give a file, a folder or Docs to tag, or a pmid or a query")
    corpora = arguments.corpora_of(inputs, "inputs")
    files = find_files([one for one in corpora if isinstance(one, Path)], None)
    nlp = arguments.pipeline_of(model := best_pipeline() if model is None else model)
    settings = TagOptions(
        model=nlp.meta["name"] if isinstance(model, Language) else os.fspath(model),
        output_format=to or "",
        domain=domain,
        labels=tuple(sorted(arguments.names_of(labels))),
        min_confidence=min_confidence,
        concepts=concepts,
        layers=(PHENOTYPES,) if phenotypes else (),
        ids=tuple(arguments.names_of(ids)),
        terms=arguments.terms_of(terms),
    )
    target = None if output is None else arguments.path_of(output, "output")
    columns = chosen_columns(id_column, title_column, abstract_column)

    def records() -> Iterator[Record]:
        with file_errors():
            yield from documents_in(corpora, files, format, encoding=encoding, columns=columns)
            if target is not None:  # It is not yet replaced.
                of_docs = (corpus for corpus in corpora if isinstance(corpus, DocList))
                guard.refuse_inputs(target, arguments.files_of(of_docs))
            yield from fetch() if fetch else ()

    checked = noting_repeats(records(), "the input")
    if target is None:
        return tag_docs(Tagging(nlp, settings), checked, jobs)
    settings = with_formats(settings, target, None)
    writer = WRITERS[settings.output_format].for_output(output)
    writer.check(target)
    with guard.replacing(target, itertools.chain(with_side_files(files), settings.term_files)):
        tagging = Tagging(nlp, settings)
        docs, written = itertools.tee(tag_docs(tagging, checked, jobs))
        write_docs(tagging, written, writer, target)
    return docs
