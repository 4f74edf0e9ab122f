"""Adapting a pipeline that is trained already to unlabelled text."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from spacy.language import Language

from nearner.adapt.rates import NOT_USED, REPEATS_MARKED, adapt
from nearner.files.errors import NearnerWarning
from nearner.formats.record import Record
from nearner.pipes.crf import default_taggers
from nearner.pipes.loading import assumed_domain, sharing_components


def adapted_pipeline(source: Language, unlabelled: Sequence[Record]) -> tuple[Language, str]:
    """A copy with its entity taggers adapted, and what changed in words. `source` is untouched."""
    pipes = [pipe for pipe in default_taggers(source) if pipe.profile]
    if not pipes:
        message = (
            "the source pipeline keeps no profile of the text that it learnt from, so --unlabelled "
            "does not apply to it; give its corpus as the source, or train it again"
        )
        warnings.warn(message, NearnerWarning, stacklevel=2)
        return source, ""
    records = [replace(record, domain=assumed_domain(source)) for record in unlabelled]
    nlp, said = sharing_components(source), ""
    for pipe in pipes:
        assert pipe.profile is not None
        config = dict(source.get_pipe_config(pipe.name))
        copy: Any = nlp.replace_pipe(pipe.name, config.pop("factory"), config=config)
        copy.take_over(pipe)
        copy.learnt, change = adapt(pipe.learnt, pipe.profile, pipe.featurise(source, records))
        if change != NOT_USED:
            said = f"{said.removesuffix(REPEATS_MARKED).strip()} {change}".strip()
    return nlp, said or NOT_USED
