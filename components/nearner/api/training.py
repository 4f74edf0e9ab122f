"""`nearner.train`."""

from __future__ import annotations

import re
import warnings
from pathlib import Path

from spacy.language import Language

from nearner.adapt.rates import NOT_USED
from nearner.api.arguments import (
    Corpora,
    Pairs,
    PathName,
    Sources,
    corpora_of,
    file_errors,
    logger,
    path_of,
)
from nearner.api.learning import inputs_of, paths_of, recipe_of
from nearner.files.errors import NearnerError, NearnerWarning
from nearner.pipes.loading import entity_labels, sharing_components
from nearner.training.card import users_card
from nearner.training.pipeline import train_pipeline
from nearner.training.saving import check_destination, save_pipeline

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,99}")


@file_errors()
def train(
    target: Corpora | None = None,
    *,
    source: Sources | None = None,
    strategy: str | None = None,
    base: PathName | None = None,
    config: PathName | None = None,
    label_map: Pairs | None = None,
    gazetteer: Pairs | None = None,
    unlabelled: Corpora | None = None,
    keep_unannotated: bool = False,
    encoding: str | None = None,
    output: PathName | None = None,
    name: str | None = None,
) -> Language:
    """Train a pipeline on annotated corpora, and save it if there is an `output` folder.

    `target` and `source` each take a path, Docs, or a list of such corpora. A source may also be
    a trained pipeline. With only `unlabelled` text, the base itself is adapted to it. The keywords
    are the options of `nearner train`.
    """
    if name is not None and not (isinstance(name, str) and _NAME.fullmatch(name)):
        raise NearnerError(f"a name has only letters, digits, '_' and '-', unlike {name!r:.60}")
    folder = None if output is None else path_of(output, "output")
    targets, pools = corpora_of(target, "target"), corpora_of(unlabelled, "unlabelled")
    sources = corpora_of(source, "source", pipelines=True)
    recipe = recipe_of(base, config, gazetteer, encoding)
    if pools and not targets and not sources:
        sources = [Path(recipe.base)]
    if folder is not None:
        check_destination(folder, paths_of(recipe, [*targets, *sources, *pools]))
    inputs = inputs_of(targets, sources, label_map, pools, keep_unannotated, encoding)
    nlp, choice = train_pipeline(inputs, recipe, strategy)
    if NOT_USED in choice:
        warnings.warn(NOT_USED, NearnerWarning, stacklevel=3)
    if choice := choice.replace(NOT_USED, "").strip():
        logger.info(choice)
    if name is not None:
        nlp = sharing_components(nlp) if any(nlp is source for source in sources) else nlp
        nlp.meta["name"] = name
    if folder is not None:
        save_pipeline(nlp, folder, users_card(nlp, recipe.base))
        logger.info("Saved a pipeline for %s to %s.", ", ".join(entity_labels(nlp)), folder)
    return nlp
