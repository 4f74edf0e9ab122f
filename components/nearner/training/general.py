"""Whether a training or a comparison can start from the base's general tagger."""

from __future__ import annotations

import logging
from collections.abc import Sequence

from spacy.language import Language

from nearner.formats.near_copies import known_among
from nearner.formats.record import Record
from nearner.pipes.assembly import Recipe, add_general, remove_general
from nearner.pipes.general import general_of, require_general
from nearner.pipes.loading import load_pipeline, made_by

#: A tagger is nearly always right on what it has learnt from. Were that more than this share of the
#: target, it would be trusted too far, and would win any cross-validation.
_MOST_SEEN = 0.1


def settle_general(
    nlp: Language, recipe: Recipe, strategies: Sequence[str], target: Sequence[Record]
) -> None:
    """Leave the assembled `nlp` with a general tagger just if a strategy is to use it."""
    general = general_of(nlp) if made_by(nlp, "nearner_general") else None
    if "general" in strategies:
        if general is None:
            of_base = general_of(load_pipeline(recipe.base)) if recipe.config else None
            add_general(nlp, require_general(of_base, recipe.base))
    elif "auto" not in strategies:
        remove_general(nlp)
    elif general and (seen := sum(known_among(target, general.seen))) > _MOST_SEEN * len(target):
        logging.getLogger("nearner").info(
            "Not trying the strategy 'general', as the base's tagger has learnt from %s of the "
            "target's documents. To use it all the same, give --strategy general.",
            f"{seen:,}",
        )
        remove_general(nlp)
