"""`nearner.train`."""

from __future__ import annotations

from spacy.language import Language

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
from nearner.pipes.loading import entity_labels
from nearner.training.card import users_card
from nearner.training.pipeline import train_pipeline
from nearner.training.saving import check_destination, save_pipeline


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
) -> Language:
    """Train a pipeline on annotated corpora, and save it if there is an `output` folder.

    `target` and `source` each take a path, Docs, or a list of such corpora. A source may also be
    a trained pipeline. The keywords are the options of `nearner train`.
    """
    folder = None if output is None else path_of(output, "output")
    targets, pools = corpora_of(target, "target"), corpora_of(unlabelled, "unlabelled")
    sources = corpora_of(source, "source", pipelines=True)
    recipe = recipe_of(base, config, gazetteer, encoding)
    if folder is not None:
        check_destination(folder, paths_of(recipe, [*targets, *sources, *pools]))
    inputs = inputs_of(targets, sources, label_map, pools, keep_unannotated, encoding)
    nlp, choice = train_pipeline(inputs, recipe, strategy)
    if choice:
        logger.info(choice)
    if folder is not None:
        save_pipeline(nlp, folder, users_card(nlp, recipe.base))
        logger.info("Saved a pipeline for %s to %s.", ", ".join(entity_labels(nlp)), folder)
    return nlp
