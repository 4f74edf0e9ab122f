"""`nearner.evaluate`."""

from __future__ import annotations

import warnings
from contextlib import nullcontext
from json import dumps
from typing import Any

from nearner.api import arguments
from nearner.api.arguments import Documents, Model, Pairs, PathName, file_errors
from nearner.files import guard
from nearner.files.errors import InputError, NearnerWarning
from nearner.formats.given import annotated_records
from nearner.formats.writers.base import opened, output_path
from nearner.pipes.loading import check_domain, entity_labels
from nearner.pipes.seen import count_seen
from nearner.training import evaluation
from nearner.training.inputs import labels_in, require_shared_label


@file_errors()
def evaluate(
    model: Model,
    corpus: Documents,
    *,
    domain: str | None = None,
    ids: bool = False,
    label_map: Pairs | None = None,
    keep_unannotated: bool = False,
    encoding: str | None = None,
    json: PathName | None = None,
) -> dict[str, Any]:
    """Score a pipeline on an annotated corpus, by exact span and label.

    The keywords are the options of `nearner evaluate`, and the result is what its `--json` writes.
    """
    given, renamed = arguments.one_corpus(corpus, "corpus"), arguments.label_map_of(label_map)
    file = None if json is None else output_path(arguments.path_of(json, "json"))
    if file is not None and file.is_dir():
        raise InputError(file, None, "is a folder; name a file to write")
    with nullcontext() if json is None else guard.replacing(file, arguments.files_of([given])):
        records = annotated_records(
            given,
            domain=domain,
            label_map=renamed,
            keep_unannotated=keep_unannotated,
            keep_overlaps=True,
            name_domains=False,
            encoding=encoding,
        )
        if ids and not any(mention.kb_id for record in records for mention in record.mentions):
            cause = "no mention has an id, so --ids has nothing to score"
            raise InputError(str(given), None, cause)
        nlp = arguments.pipeline_of(model)
        check_domain(nlp, domain, "the pipeline")
        renamed.check(evaluation.merged_labels(nlp, renamed))
        require_shared_label(str(given), labels_in(records), entity_labels(nlp), "pipeline")
        scores = evaluation.evaluate(nlp, records, give_domain=True, label_map=renamed, ids=ids)
        if seen := count_seen(nlp, records):
            scores["seen_documents"] = seen
            message = f"the pipeline was trained on {seen:,} of these {len(records):,} documents"
            warnings.warn(f"{message}, so its scores are too high", NearnerWarning, stacklevel=3)
        if json is not None:
            guard.refuse_inputs(file, arguments.files_of([given]))
            with opened(file) as stream:
                stream.write(f"{dumps(scores, indent=2)}\n".encode())
    return scores
