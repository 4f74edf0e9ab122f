"""A pipeline with every kind of saved file, small enough to keep for each release."""

import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language

from nearner.features.family import FAMILIES
from nearner.formats.record import Mention, Record
from nearner.linking import context, network, options
from nearner.pipes.general import general_of
from nearner.pipes.loading import blank_pipeline
from nearner.training.ready_words import ready_words

SAMPLE = Path("assets/sample")
_ARGUMENTS = {"tags": ["chunk", "source"], "head_vector": ["chunk"], "token": [], "encoder": []}
_SMALL = {"most_features": 600}
_LISTS = {
    "types.csv": "term,category\npatients,M01\nheart,A07\n",
    "signs.txt": "joint swelling\nchest pain\n",
    "own.tsv": "id\tterm\nOWN:1\tward round\n",
}


def _add(nlp: Language, kind: str, name: str | None = None, **config: Any) -> Any:
    return nlp.add_pipe(f"nearner_{kind}", name or kind, config=config)


def _add_tagger(nlp: Language, target: list[Record], source: list[Record], lists: Path) -> None:
    """With every family that needs no extra, and both a stacked and an augmented model."""
    inner = blank_pipeline()
    _add(inner, "crf", strategy="stack", training=_SMALL).fit(inner, target, source)
    inner.meta["spacy_version"] = nlp.meta["spacy_version"]
    _add(nlp, "source").inner = inner
    _add(nlp, "general").learnt = general_of(inner)
    gazetteer = _add(nlp, "gazetteer")
    gazetteer.add("disease", SAMPLE / "terms.obo", variants=True)
    gazetteer.add("gene", SAMPLE / "genes.tsv")
    gazetteer.add("semtype", lists / "types.csv", categories=True)
    _add(nlp, "word_classes", dimensions=3, clusters=[9]).fit(r.text for r in target + source)
    phrases = [
        Record(r.id, r.text, [Mention(m.start, m.end, "NP") for m in r.mentions]) for r in source
    ]
    _add(nlp, "tagger", "chunk", scheme="bio", training=_SMALL).fit(nlp, phrases)
    _add(nlp, "domain").fit(nlp, target + source, [])
    families = [
        f"{name}:{argument}".rstrip(":")
        for name in FAMILIES
        for argument in _ARGUMENTS.get(name, [""])
    ]
    features, training = [*families, "long_form"], {"most_features": 2000}
    _add(nlp, "crf", strategy="augment", features=features, training=training).fit(
        nlp, target, source
    )


def _add_linker(nlp: Language, records: list[Record]) -> None:
    """It learns its counts from its own ids. They are too few for a network, which gets noise."""
    linker = _add(nlp, "linker")
    linker.initialize(sources={"own": {"path": SAMPLE / "terms.obo", "labels": ["DIS", "PHE"]}})
    linked = [
        replace(
            record,
            mentions=[
                Mention(s.start_char, s.end_char, s.label_, s.kb_id_ or None) for s in doc.ents
            ],
        )
        for record, doc in zip(records, nlp.pipe(r.text for r in records), strict=True)
    ]
    rows = np.random.default_rng(0).random((100, options.FEATURES + context.FEATURES), np.float32)
    noise = network.fit(rows, np.arange(100), np.ones(100), np.ones(100))
    linker.networks = {"DIS": noise, "PHE": noise}
    linker.fit(linked)


def tiny_pipeline(target: list[Record], source: list[Record]) -> Language:
    nlp: Any = blank_pipeline()
    nlp.meta["spacy_version"] = ">=3.8.2,<3.9.0"
    with tempfile.TemporaryDirectory() as folder:
        lists = Path(folder)
        for name, text in _LISTS.items():
            (lists / name).write_text(text)
        for kind in ("spelling", "sentences", "abbreviations"):
            _add(nlp, kind)
        _add_tagger(nlp, target, source, lists)
        _add(nlp, "consistency")
        signs = {"label": "PHE", "path": lists / "signs.txt"}
        diseases = {"label": "DIS", "path": SAMPLE / "terms.obo"}
        _add(nlp, "findings").initialize(terms={"signs": signs, "diseases": diseases})
        _add(nlp, "references")
        _add(nlp, "terms").add("OWN", lists / "own.tsv")
    _add_linker(nlp, target + source)
    _add(nlp, "phenotypes").initialize(path=SAMPLE / "terms.obo")
    _add(nlp, "assertion")
    nlp.tokenizer.ready = ready_words(nlp, [target[0].text])
    return nlp
