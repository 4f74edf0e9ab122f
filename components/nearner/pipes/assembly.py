"""Putting together a pipeline that is ready to learn a new corpus."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.training import Example
from spacy.util import get_sourced_components, load_config, load_model_from_config

from nearner.adapt.general import GeneralTagger
from nearner.files.errors import InputError, NearnerError
from nearner.formats.record import Record
from nearner.pipes.crf import CRFPipe
from nearner.pipes.general import general_of
from nearner.pipes.label_matching import matching_labels
from nearner.pipes.loading import first_made_by, load_pipeline, made_by
from nearner.pipes.settings import check_initialize_names
from nearner.pipes.upstream import LEARNT_FROM_LABELS


@dataclass(frozen=True)
class Recipe:
    #: The pipeline whose tokenizer, taggers, gazetteers and word classes are reused.
    base: str
    #: A spaCy config whose `paths.base` becomes `base`. Without one, the base's own settings hold.
    config: Path | None = None
    #: More term lists, by name.
    gazetteers: Mapping[str, Sequence[Path]] = field(default_factory=dict)
    #: That of the term lists, if the user names one.
    encoding: str | None = None

    def term_sources(self) -> dict[str, Any]:
        """A gazetteer's source for each name."""
        encoding = {"encoding": self.encoding} if self.encoding else {}
        return {name: {"path": list(paths), **encoding} for name, paths in self.gazetteers.items()}


def crf_of(nlp: Language, name: str | None = None) -> CRFPipe:
    """The entity tagger of this name, or else the last."""
    crf: Any = nlp.get_pipe(name or made_by(nlp, "nearner_crf")[-1])
    return crf


def change_crf(nlp: Language, **settings: Any) -> None:
    """Replace the entity tagger by an untrained one with these settings changed."""
    name = crf_of(nlp).name
    config = {**nlp.get_pipe_config(name), **settings}
    nlp.replace_pipe(name, config.pop("factory"), config=config)


def add_general(nlp: Language, general: GeneralTagger) -> None:
    pipe: Any = nlp.add_pipe("nearner_general", "general", before=crf_of(nlp).name)
    pipe.learnt = general


def remove_general(nlp: Language) -> None:
    for name in made_by(nlp, "nearner_general"):
        nlp.remove_pipe(name)
        nlp.config["initialize"]["components"].pop(name, None)
    if crf_of(nlp).inputs:
        crf_of(nlp).name_inputs(nlp)


def _from_base(recipe: Recipe, annotated: Sequence[Record]) -> Language:
    """Of several entity taggers, the last gives its settings."""
    nlp = load_pipeline(recipe.base)
    nlp.config["initialize"]["components"] = {}  # They name the base's own data.
    settings = {
        factory: {**nlp.get_pipe_config(name)}
        for factory in LEARNT_FROM_LABELS
        for name in made_by(nlp, factory)
    }
    if (linking := settings.get("nearner_linker")) is not None:
        label_map = linking["label_map"] = dict(linking.get("label_map", {}))
        for label, ours in matching_labels(nlp, annotated).items():
            if label not in recipe.gazetteers:  # Or else the user's list is to give the ids.
                label_map[label] = label_map.get(ours, ours)
    general = general_of(nlp)
    linkers = [nlp.get_pipe(name) for name in made_by(nlp, "nearner_linker")]
    for name in nlp.component_names:
        meta = nlp.get_pipe_meta(name)
        if meta.factory in (*LEARNT_FROM_LABELS, "nearner_general") or "doc.ents" in meta.assigns:
            nlp.remove_pipe(name)
    if not any("token.is_sent_start" in nlp.get_pipe_meta(n).assigns for n in nlp.pipe_names):
        nlp.add_pipe("nearner_sentences", "sentences", first=bool(nlp.component_names) or None)
    later = first_made_by(nlp, "nearner_phenotypes", "nearner_assertion")
    for factory in LEARNT_FROM_LABELS:
        config = settings.get(factory, {})
        for key in ("factory", "only_domains", "skip_domains", "keep_domain", "inputs"):
            config.pop(key, None)  # The domains were those of the base's corpora.
        if "training" in config:  # The base may be cut down to ship; the new one need not be.
            config["training"] = {**config["training"], "most_features": 0}
        nlp.add_pipe(factory, factory.removeprefix("nearner_"), config=config, before=later)
    if linkers:
        linker: Any = nlp.get_pipe("linker")
        linker.take_over(linkers[-1])
    if general is not None:
        add_general(nlp, general)
    return nlp


def _from_config(recipe: Recipe, path: Path, texts: Sequence[str]) -> Language:
    if not path.is_file():
        raise InputError(path, None, "no such config file")
    try:
        overrides = (
            {"paths.base": recipe.base} if "base" in load_config(path).get("paths", {}) else {}
        )
        config = load_config(path, overrides=overrides)
        nlp = load_model_from_config(config, auto_fill=True)
    except NearnerError:
        raise
    except Exception as error:
        cause = " ".join(str(error).split())
        raise InputError(
            path, None, f"cannot be used with the base '{recipe.base}': {cause}"
        ) from error
    if not made_by(nlp, "nearner_crf"):
        raise InputError(path, None, "has no nearner_crf component")

    def examples() -> list[Example]:  # Without mentions, so that no label can reach a feature.
        return [Example(doc, doc) for doc in map(nlp.tokenizer, texts)]

    # Spelt out, as one component's block may refer to that of another, which may be replaced.
    nlp.config["initialize"] = nlp.config.interpolate()["initialize"]
    check_initialize_names(nlp)
    settings = nlp.config["initialize"]["components"]
    for name, pipe in nlp.components:
        learnt_later = nlp.get_pipe_meta(name).factory in LEARNT_FROM_LABELS
        ready = learnt_later or name in get_sourced_components(config)
        if hasattr(pipe, "initialize") and not ready:
            pipe.initialize(examples, nlp=nlp, **settings.get(name, {}))
    return nlp


def _add_families(nlp: Language, families: Sequence[str]) -> None:
    change_crf(nlp, features=list(dict.fromkeys([*crf_of(nlp).features, *families])))


def add_source(nlp: Language, source: Language) -> None:
    """Give the entity tagger the entities that the trained pipeline `source` finds, as features."""
    name = f"source{len(made_by(nlp, 'nearner_source')) + 1}"
    pipe: Any = nlp.add_pipe("nearner_source", name, before=crf_of(nlp).name)
    pipe.inner = source
    _add_families(nlp, [f"tags:{name}"])


def assemble(recipe: Recipe, records: Sequence[Record]) -> Language:
    """A pipeline whose domain model and entity tagger are untrained, and all else ready.

    Components that the config does not take from the base are initialised on the records' text.
    Without a config, the base's entity tagger stays as the general one, and the linker is told
    which of its labels those of the records mean.
    """
    if recipe.config is None:
        nlp = _from_base(recipe, records)
    else:
        nlp = _from_config(recipe, recipe.config, [record.text for record in records])
    for name, settings in recipe.term_sources().items():
        if not made_by(nlp, "nearner_gazetteer"):
            nlp.add_pipe("nearner_gazetteer", "gazetteer", before=crf_of(nlp).name)
        gazetteer: Any = nlp.get_pipe(made_by(nlp, "nearner_gazetteer")[-1])
        gazetteer.add(name, **settings)
        _add_families(nlp, [f"gazetteer:{name}"])
    return nlp
