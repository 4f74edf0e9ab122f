"""A small pipeline with one component of every factory."""

import importlib.util
from pathlib import Path

import pytest
from spacy.training import Example

from nearner.formats.record import Mention, Record
from nearner.pipes.general import general_of
from nearner.pipes.loading import blank_pipeline
from pipe_helpers import tiny_transformer

SAMPLE = Path(__file__).parents[2] / "assets/sample"


@pytest.fixture(scope="session")
def whole_folder(corpora, tmp_path_factory):
    """It has the encoder only where that extra is installed."""
    folder = tmp_path_factory.mktemp("whole")
    records = corpora["immune"][:20] + corpora["cardiac"][:20]
    features = ["word", "orthography", "abbreviation", "long_form", "gazetteer", "clusters"]
    features += ["tags:tagger", "tags:source"]
    nlp, inner = blank_pipeline(), blank_pipeline()

    def add(name, **config):
        return nlp.add_pipe(f"nearner_{name}", name, config=config)

    add("spelling")
    add("sentences")
    add("abbreviations")
    gazetteer = add("gazetteer")
    gazetteer.add("disease", SAMPLE / "terms.obo")
    gazetteer.add("gene", SAMPLE / "genes.tsv")
    add("word_classes", dimensions=4, clusters=[9]).fit(record.text for record in records)
    if importlib.util.find_spec("transformers"):
        model = str(tiny_transformer(folder / "transformer"))
        examples = [Example(doc, doc) for doc in (nlp.make_doc(r.text) for r in records[:3])]
        add("encoder", model=model, layer=1, dimensions=4).initialize(lambda: examples)
        features.append("encoder")
    inner.add_pipe("nearner_crf").fit(inner, records[:5], [])
    add("source").inner = inner
    add("general").learnt = general_of(inner)
    phrases = [
        Record(r.id, r.text, [Mention(m.start, m.end, "NP") for m in r.mentions]) for r in records
    ]
    add("tagger", features=["word", "clusters"]).fit(nlp, phrases[:5])
    add("domain").fit(nlp, records, ["cardiac"])
    add("crf", features=features, strategy="augment").fit(nlp, records[:20], records[20:])
    add("consistency")
    (folder / "signs.txt").write_text("joint swelling\nchest pain\n")
    terms = {
        "signs": {"label": "PHE", "path": folder / "signs.txt"},
        "diseases": {"label": "DIS", "path": SAMPLE / "terms.obo"},
    }
    add("findings").initialize(terms=terms)
    add("references")
    (folder / "own.tsv").write_text("id\tterm\nOWN:1\twere rare\n")
    add("terms").add("OWN", folder / "own.tsv")
    add("linker").initialize(sources={"own": {"path": SAMPLE / "terms.obo", "labels": "DIS"}})
    add("phenotypes").initialize(path=SAMPLE / "terms.obo")
    add("assertion")
    nlp.to_disk(folder / "pipeline")
    return folder / "pipeline"
