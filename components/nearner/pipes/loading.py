"""Finding and loading the pipeline that a command should use."""

from __future__ import annotations

from pathlib import Path

import spacy
from spacy.language import Language

from nearner.files.errors import InputError, NearnerError

FULL = "en_nearner_md"
STARTER = "nearner"
#: As a domain, it asks for no domain's conventions.
NO_DOMAIN = "none"


def best_pipeline() -> str:
    """The full pipeline if it is trained below this folder or installed, else the starter."""
    trained = Path("training", FULL)
    if (trained / "config.cfg").is_file():
        return str(trained)
    return FULL if spacy.util.is_package(FULL) else STARTER


def load_pipeline(name: str) -> Language:
    """`spacy.load`, with one-line errors. `name` is a folder or an installed package."""
    is_folder = (Path(name) / "config.cfg").is_file()
    if not is_folder and not spacy.util.is_package(name):
        raise InputError(name, None, "neither a pipeline's folder nor an installed pipeline")
    try:
        return spacy.load(Path(name) if is_folder else name)
    except NearnerError:
        raise
    except Exception as error:
        cause = " ".join(str(error).split()) or type(error).__name__
        raise InputError(name, None, f"cannot be loaded as a pipeline: {cause}") from error


def made_by(nlp: Language, factory: str) -> list[str]:
    """The names of the components that `factory` made."""
    return [name for name in nlp.component_names if nlp.get_pipe_meta(name).factory == factory]


def first_made_by(nlp: Language, *factories: str) -> str | None:
    """The name of the earliest component that any of `factories` made."""
    return next((n for n in nlp.component_names if nlp.get_pipe_meta(n).factory in factories), None)


def entity_labels(nlp: Language) -> list[str]:
    """The labels of the components that set `doc.ents`."""
    names = [name for name in nlp.pipe_names if "doc.ents" in nlp.get_pipe_meta(name).assigns]
    return sorted({label for name in names for label in getattr(nlp.get_pipe(name), "labels", ())})


def known_domains(nlp: Language) -> set[str]:
    """Empty if the pipeline has no component for domains."""
    names = [name for name in made_by(nlp, "nearner_domain") if name in nlp.pipe_names]
    return {
        one for name in names for one in (*getattr(nlp.get_pipe(name), "labels", ()), NO_DOMAIN)
    }


def assumed_domain(nlp: Language) -> str | None:
    """The domain of a text that names none, if the pipeline was trained for one."""
    models = (
        getattr(nlp.get_pipe(name), "learnt", None) for name in made_by(nlp, "nearner_domain")
    )
    return next((model.assumed for model in models if model is not None), None)


def check_domain(nlp: Language, domain: str | None, name: str) -> None:
    """`name` is what the message calls the pipeline."""
    if domain not in {None, NO_DOMAIN, *known_domains(nlp)}:
        known = ", ".join(sorted(known_domains(nlp))) or "no domains"
        raise NearnerError(f"unknown domain {domain!r}; {name} has {known}")


def describe(name: str) -> str:
    return "the starter pipeline" if name == STARTER else f"the pipeline {name}"


def sharing_components(nlp: Language) -> Language:
    """A new pipeline with the same components, to which others can be added."""
    joined = type(nlp)(
        nlp.vocab,
        max_length=nlp.max_length,
        meta=dict(nlp.meta),
        create_tokenizer=lambda _: nlp.tokenizer,  # type: ignore[arg-type,return-value]
    )
    joined.config["nlp"]["tokenizer"] = nlp.config["nlp"]["tokenizer"]
    for name in nlp.pipe_names:
        joined.add_pipe(name, source=nlp)
    return joined


def blank_pipeline() -> Language:
    """nearner's tokenizer, and no components."""
    return spacy.blank("en", config={"nlp": {"tokenizer": {"@tokenizers": "nearner.Tokenizer.v1"}}})
