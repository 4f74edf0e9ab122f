"""Training the components of the shipped pipelines, each on its own corpora."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.util import load_config, load_meta, load_model_from_config

from nearner.files.errors import NearnerError
from nearner.formats.docbin import read_docbin
from nearner.formats.mentions import without_overlapped
from nearner.formats.record import Record
from nearner.pipes.assembly import crf_of
from nearner.study.medline.linking import DOMAIN, fit_linker, with_predicted_taxa
from nearner.training.evaluation import predict

ANATOMY = "ANA"
#: AnatEM's one label covers tumours and cell lines too, which belong to these labels.
_NOT_ANATOMY = {"DIS", "PHE", "CELL"}
_GAZETTEER_FAMILIES = (
    "gazetteer",
    "longest_match",
    "longest_roles",
    "gazetteer_words",
    "semantic_type",
)


@dataclass(frozen=True)
class TrainingData:
    """What `convert_corpora.py` and `make_examples.py` wrote for the Medline tagger."""

    records: list[Record]
    made_up: list[Record]

    @classmethod
    def read(cls, folder: Path, splits: Sequence[str]) -> TrainingData:
        files = [file for split in splits for file in sorted((folder / split).glob("*.spacy"))]
        records = [record for file in files for record in read_docbin(file)]
        return cls(records, read_docbin(folder / "made-up.spacy"))

    def without(self, corpora: Collection[str]) -> TrainingData:
        """Nor the sentences made of those corpora, which have their corpus as their id."""
        if unknown := set(corpora) - {record.domain for record in self.sources()}:
            raise NearnerError(f"no source corpus is named '{min(unknown)}'")
        records = [record for record in self.records if record.domain not in corpora]
        return TrainingData(records, [r for r in self.made_up if r.id not in corpora])

    def anatomy(self) -> list[Record]:
        return [record for record in self.records if record.annotates(ANATOMY)]

    def target(self) -> list[Record]:
        return [record for record in self.records if record.domain == DOMAIN]

    def sources(self) -> list[Record]:
        others = [r for r in self.records if r.domain != DOMAIN and not r.annotates(ANATOMY)]
        return others + self.made_up


def untrained_pipeline(path: Path, overrides: Mapping[str, Any]) -> Language:
    """The config's pipeline; without what holds term lists, if its base has no gazetteers."""
    config = load_config(path, overrides=dict(overrides), interpolate=True)
    if "gazetteer" not in load_meta(Path(config["paths"]["base"], "meta.json"))["components"]:
        for name in ("gazetteer", "phenotypes"):
            config["nlp"]["pipeline"].remove(name)
            del config["components"][name]
            config["initialize"]["components"].pop(name, None)
        for settings in config["components"].values():
            for family in list(settings.get("features", ())):
                if family.partition(":")[0] in _GAZETTEER_FAMILIES:
                    settings["features"].remove(family)
    return load_model_from_config(config, auto_fill=True)


def _fit_anatomy(nlp: Language, data: TrainingData) -> None:
    corpus = data.anatomy()
    with nlp.select_pipes(disable=["domain", "anatomy"]):
        found = predict(nlp, corpus)
    records = [record for record in data.made_up if not record.mentions]
    for record, predicted in zip(corpus, found, strict=True):
        records.append(
            without_overlapped(record, [m for m in predicted if m.label in _NOT_ANATOMY])
        )
    crf_of(nlp, "anatomy").fit(nlp, records, [])


def _add_phenominer(nlp: Language, trained: Language, domains: Sequence[str]) -> None:
    """It is the last entity tagger, so `nearner train` takes its settings for a user's corpus."""
    tagger = crf_of(trained)
    config = {**trained.get_pipe_config(tagger.name), "only_domains": list(domains)}
    pipe: Any = nlp.add_pipe(config.pop("factory"), "phenominer", config=config, after="anatomy")
    pipe.take_over(tagger)


def fit_medline(
    nlp: Language, data: TrainingData, phenominer: Language, phenominer_records: Sequence[Record]
) -> None:
    """Train an `untrained_pipeline`. It takes the entity tagger of `phenominer`, and tells that
    one's domains by `phenominer_records`. Nothing that tags `medline` learns from them."""
    pipes: dict[str, Any] = dict(nlp.components)
    for name, settings in nlp.config["initialize"]["components"].items():
        pipes[name].initialize(**settings)
    pipes["crf"].fit(nlp, data.target(), data.sources())
    _fit_anatomy(nlp, data)
    domains = sorted({str(record.domain) for record in phenominer_records})
    pipes["domain"].fit(nlp, [*data.target(), *phenominer_records], domains)
    _add_phenominer(nlp, phenominer, domains)


def add_knowledge(nlp: Language, data: TrainingData, knowledge: Language) -> None:
    """Give a trained pipeline the knowledge base of `knowledge`, and learn the corpora's ids."""
    linker: Any = nlp.get_pipe("linker")
    linker.take_over(knowledge.get_pipe("linker"))
    fit_linker(nlp, with_predicted_taxa(nlp, data.records))


def without_training_words(trained: Language) -> Language:
    """A copy without the corpora's words, which the vocabulary lists, or the paths of the data."""
    config = trained.config.copy()
    config["paths"], config["initialize"]["components"] = dict.fromkeys(config["paths"]), {}
    nlp = load_model_from_config(config)
    for name, pipe in nlp.components:
        if hasattr(pipe, "from_bytes"):
            pipe.from_bytes(trained.get_pipe(name).to_bytes())  # type: ignore[attr-defined]
    return nlp
