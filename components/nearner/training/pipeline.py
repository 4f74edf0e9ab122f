"""Training one pipeline on a user's corpora, and saving it."""

from __future__ import annotations

import warnings
from collections import Counter
from itertools import count
from typing import Any

from spacy.language import Language

from nearner.adapt.strategies import STRATEGIES, strategy_name
from nearner.files.errors import NearnerError, NearnerWarning
from nearner.pipes.assembly import Recipe, add_source, assemble, change_crf, crf_of, remove_general
from nearner.pipes.loading import first_made_by, made_by, sharing_components
from nearner.training.general import settle_general
from nearner.training.inputs import Inputs, labels_in
from nearner.training.leaks import warn_of_leaks
from nearner.training.unlabelled import adapted_pipeline


def _warn(message: str) -> None:
    warnings.warn(message, NearnerWarning, stacklevel=3)


def _check(inputs: Inputs, name: str, split_labels: tuple[str, ...]) -> None:
    kind = STRATEGIES[name]
    if kind.uses_target and not inputs.target:
        raise NearnerError(f"the strategy '{name}' needs --target")
    if not kind.uses_target and inputs.target:
        _warn(f"the strategy '{name}' learns from the sources alone, not from the target's labels")
    if name == "in-domain" and inputs.sources:
        _warn("the strategy 'in-domain' does not use the sources")
    if name == "relabel" and not labels_in(inputs.target) & set(split_labels):
        _warn(f"the target has none of {', '.join(split_labels)} to split, so this equals 'pool'")


def _source_as_it_is(inputs: Inputs, recipe: Recipe) -> tuple[Language, str]:
    if len(inputs.pipelines) > 1 or inputs.sources:
        raise NearnerError("'out-domain' takes corpora, or else just one trained pipeline")
    if inputs.label_map:
        _warn("the source pipeline is copied as it is, with its own label names")
    if recipe.config:
        _warn("the source pipeline is copied as it is, so --config does not apply")
    nlp, change = next(iter(inputs.pipelines.values())), ""
    if inputs.unlabelled:
        nlp, change = adapted_pipeline(nlp, inputs.unlabelled)
    if recipe.gazetteers:
        nlp = _with_gazetteers(nlp, recipe)
    if change:
        nlp.meta.pop("performance", None)  # It was measured before.
    return nlp, f"The source pipeline was copied. {change}".strip()


def _with_gazetteers(source: Language, recipe: Recipe) -> Language:
    _warn("the source pipeline is not trained again, so --gazetteer adds matches but no entities")
    nlp = sharing_components(source)
    name = next(name for n in count(1) if (name := f"gazetteer{n}") not in nlp.component_names)
    linker = first_made_by(nlp, "nearner_linker")
    gazetteer: Any = nlp.add_pipe("nearner_gazetteer", name, before=linker)
    gazetteer.initialize(sources=recipe.term_sources())
    return nlp


def train_pipeline(
    inputs: Inputs, recipe: Recipe, strategy: str | None = None
) -> tuple[Language, str]:
    """The trained pipeline, and in words what its strategy chose and unlabelled text changed.

    The default strategy is the config's; with no config, `auto`, or `out-domain` if there is no
    target.
    """
    if strategy is None and recipe.config is None:
        strategy = "auto" if inputs.target else "out-domain"
    if inputs.pipelines and strategy and strategy_name(strategy) == "out-domain":
        return _source_as_it_is(inputs, recipe)
    nlp = assemble(recipe, inputs.annotated)
    name = strategy_name(strategy or crf_of(nlp).strategy)
    settle_general(nlp, recipe, [name], inputs.target)
    if name == "auto" and inputs.sources:  # It chooses by cross-validation.
        warn_of_leaks(nlp, inputs.pipelines, inputs.target)
    if inputs.pipelines:
        if name == "out-domain":
            return _source_as_it_is(inputs, recipe)
        if name not in ("stack", "general", "auto"):
            raise NearnerError(
                f"'{name}' needs corpora; a pipeline serves 'out-domain' and 'stack'"
            )
        for source in inputs.pipelines.values():
            add_source(nlp, source)
        if name == "stack" and not inputs.sources:
            name = "in-domain"  # The stacking is now in the features.
    change_crf(nlp, strategy=name)
    crf = crf_of(nlp)
    _check(inputs, name, crf.settings.split_labels)
    explanation = crf.fit(nlp, inputs.target, inputs.sources, inputs.unlabelled)
    if not crf.learnt.reads_general:
        remove_general(nlp)
    sources = sorted({str(record.domain) for record in inputs.sources})
    for component in made_by(nlp, "nearner_domain"):
        domain: Any = nlp.get_pipe(component)
        domain.fit(nlp, [*inputs.target, *inputs.sources], sources)
    for key in ("performance", "sources", "notes", "url", "author", "license"):
        nlp.meta.pop(key, None)  # They described the base.
    sizes = Counter(record.domain for record in [*inputs.target, *inputs.sources])
    corpora = ", ".join(f"{domain} ({size:,} documents)" for domain, size in sizes.items())
    nlp.meta.update(name="pipeline", description=f"Trained on {corpora}, strategy {name}.")
    return nlp, explanation
