"""Save tiny files of this release, for tests/test_release.py to open in every later one."""

import inspect
import json
import tempfile
from dataclasses import fields
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import spacy
import srsly
import typer.main
from spacy.language import Language
from spacy.tokens import Doc, DocBin, Span

import nearner
from nearner import registry
from nearner.adapt.prior import PriorSettings
from nearner.adapt.strategies import STRATEGIES
from nearner.cli.app import app, run_script
from nearner.crf.problem import Training
from nearner.features.family import FAMILIES
from nearner.files.atomic import atomic_path
from nearner.files.errors import InputError
from nearner.formats.corpus import read_corpus
from nearner.formats.docbin import write_docbin
from nearner.formats.reading import READERS
from nearner.formats.writers import WRITERS
from nearner.pipes.assembly import Recipe
from nearner.study.comparison.run import Study, run_study
from nearner.study.validation.arms import Plan
from nearner.study.validation.engine import Engine
from nearner.text.concepts import Concept
from nearner.text.flags import FLAGS
from nearner.training.evaluation import predict
from nearner.training.inputs import Inputs
from tiny_pipeline import SAMPLE, tiny_pipeline

ROOT = Path(__file__).parents[2]
_SPAN_ATTRIBUTES = ("attributes", "concept", "confidence", "long_form", *FLAGS)
_REGISTRIES = ("families", "readers", "strategies", "writers")
TEXTS = [
    "At the ward round no swollen joints were seen in patients with rheumatoid arthritis (RA).",
    "Her mother has type 1 diabetes. Possible proteinuria, and loss of weight. AIRE was normal.",
    "We studied patients with juvenile rheumatoid arthritis, and with chronic joint swelling.",
]


def public_names() -> list[str]:
    names = [f"nearner.{name}" for name in nearner.__all__]
    for name in nearner.__all__:
        if inspect.isfunction(function := getattr(nearner, name)):
            names += [f"nearner.{name} {key}" for key in inspect.signature(function).parameters]
    for name, command in typer.main.get_command(app).commands.items():  # type: ignore[attr-defined]
        names += [f"{name} {flag}" for option in command.params for flag in option.opts]
    blank = spacy.blank("en")
    for factory in distribution("nearner").entry_points.select(group="spacy_factories").names:
        blank.add_pipe(factory)
        names += [f"{factory}.{key}" for key in blank.get_pipe_config(factory)]
    for block, kind in [("training", Training), ("prior", PriorSettings)]:
        names += [f"{block}.{field.name}" for field in fields(kind)]
    for pipe_name, pipe in blank.pipeline:
        keys = inspect.signature(pipe.initialize).parameters  # type: ignore[attr-defined]
        names += [f"{pipe_name} initialize {key}" for key in keys]
    names += [f"span._.{name}" for name in _SPAN_ATTRIBUTES if Span.has_extension(name)]
    names += [
        f"nearner.Concept.{name}" for name in ("id", "name", "xrefs") if name in Concept._fields
    ]
    names += [f"nearner.registry.{name}" for name in _REGISTRIES if hasattr(registry, name)]
    names += [
        f"misc {name}" for name in spacy.registry.misc.get_all() if name.startswith("nearner")
    ]
    names += [f"project {one['name']}" for one in srsly.read_yaml(ROOT / "project.yml")["commands"]]
    names += [path.relative_to(ROOT).as_posix() for path in (ROOT / "configs").rglob("*.*")]
    tables: dict[str, Any] = {
        "family": FAMILIES,
        "strategy": STRATEGIES,
        "from": READERS,
        "to": WRITERS,
    }
    return sorted(names + [f"{kind} {name}" for kind, table in tables.items() for name in table])


def tagged(nlp: Language) -> list[dict[str, Any]]:
    """What `nearner tag --phenotypes --concepts` writes of `TEXTS`, as JSON Lines."""
    with tempfile.TemporaryDirectory() as folder:
        texts, output = Path(folder, "texts.jsonl"), Path(folder, "tagged.jsonl")
        lines = [json.dumps({"id": str(n), "text": text}) for n, text in enumerate(TEXTS)]
        texts.write_text("\n".join(lines))
        list(nearner.tag(texts, model=nlp, output=output, phenotypes=True, concepts=True))
        return [*map(json.loads, output.read_text(encoding="utf-8").splitlines())]


def on_the_doc(doc: Doc) -> dict[str, list[list[Any]]]:
    """All that is public of a tagged Doc's spans, in JSON's types, but for their confidences."""

    def described(span: Span) -> list[Any]:
        concept, flags = span._.concept, [span._.negated, span._.uncertain, span._.family]
        names = [concept.name, *concept.xrefs] if concept else []
        long_form = span._.long_form and span._.long_form.text
        return [span.text, span.label_, span.kb_id_, names, flags, long_form]

    groups = {"ents": doc.ents, **doc.spans}
    return {name: [*map(described, spans)] for name, spans in groups.items()}


def freeze_release(releases: Path = Path("tests/releases")) -> None:
    folder = releases / nearner.__version__
    if folder.exists():
        raise InputError(folder, None, "this release is frozen already")
    immune, cardiac = (read_corpus(SAMPLE / f"{name}.txt") for name in ("immune", "cardiac"))
    nlp, unseen = tiny_pipeline(immune[:8], cardiac[:8]), [immune[-1], cardiac[-1]]
    with atomic_path(folder) as draft:
        draft.mkdir()
        nlp.to_disk(draft / "pipeline")
        write_docbin(unseen, draft / "corpus.spacy")
        docs = list(nlp.pipe(TEXTS))
        DocBin(docs=docs, store_user_data=True).to_disk(draft / "tagged.spacy")
        inputs = Inputs(immune[:4], cardiac[:4])
        results, _ = run_study(
            inputs, Recipe("nearner"), Study(Plan(1, 2), ["pool"]), Engine(jobs=1)
        )
        (draft / "results.json").write_text(results.model_dump_json(), encoding="utf-8")
        expected = {
            "public": public_names(),
            "documents": [[r.id, r.domain, len(r.text), len(r.mentions)] for r in unseen],
            "predicted": [
                [m.start, m.end, m.label, m.kb_id, m.confidence]
                for mentions in predict(nlp, unseen)
                for m in mentions
            ],
            "tagged": tagged(nlp),
            "on_the_doc": [*map(on_the_doc, docs)],
            "f1": [strategy.overall.f for strategy in results.targets[0].strategies],
        }
        (draft / "expected.json").write_text(json.dumps(expected) + "\n")
    print(f"Wrote {folder}")


if __name__ == "__main__":
    run_script(freeze_release)
