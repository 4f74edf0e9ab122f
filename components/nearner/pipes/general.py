"""`nearner_general`: the entity taggers that the strategy `general` starts from."""

from __future__ import annotations

import numpy as np
from spacy.language import Language

from nearner.adapt.general import GeneralTagger
from nearner.files.errors import NearnerError
from nearner.pipes.base import Examples
from nearner.pipes.crf import default_taggers
from nearner.pipes.loading import assumed_domain, load_pipeline, made_by
from nearner.pipes.producers import Producers
from nearner.pipes.trained import LazyComponent
from nearner.text.batch import Batch
from nearner.text.history import have_run


def general_of(nlp: Language) -> GeneralTagger | None:
    """What `nlp` tags a text with unless it is told a domain; or else what that started from."""
    for name in made_by(nlp, "nearner_general"):
        return nlp.get_pipe(name).learnt  # type: ignore[attr-defined]
    if not (pipes := default_taggers(nlp)):
        return None
    seen = np.unique(np.concatenate([pipe.seen for pipe in pipes]))
    return GeneralTagger(
        [(pipe.learnt, pipe.features) for pipe in pipes], assumed_domain(nlp), seen
    )


def require_general(general: GeneralTagger | None, base: str) -> GeneralTagger:
    if general is None:
        raise NearnerError(
            f"the strategy 'general' starts from the base's entity tagger, and '{base}' has none "
            "of nearner's; give --base en_nearner_md, or --base nearner for the starter"
        )
    return general


class GeneralPipe(LazyComponent):
    """It reads the gazetteers and word classes of the pipeline that it is in, and holds no copy."""

    ROLE = "general"
    KIND = "general tagger"
    LEARNT = GeneralTagger

    @property
    def seen(self) -> np.ndarray:
        return self.require_learnt().seen

    def initialize(
        self,
        get_examples: Examples | None = None,
        *,
        nlp: Language | None = None,
        pipeline: str | None = None,
    ) -> None:
        self.join(nlp)
        if pipeline is not None:
            self.learnt = require_general(general_of(load_pipeline(pipeline)), pipeline)

    def opinions(self, batch: Batch) -> np.ndarray:
        return self.require_learnt().opinions(batch)


def general_spans(nlp: Language, batch: Batch, label: str) -> np.ndarray:
    """(n, 2) the general tagger's mentions of a label, as words; none if no such tagger has run."""
    for name, pipe in nlp.pipeline:
        if isinstance(pipe, GeneralPipe) and all(
            name in have_run(d, pipe.ROLE) for d in batch.docs
        ):
            return pipe.require_learnt().spans_of(batch.read_by(Producers(nlp, name, {})), label)
    return np.zeros((0, 2), int)
