"""What earlier releases saved and offered still works, and the starter is what it claims to be."""

import json
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

import nearner
from freeze_release import TEXTS, on_the_doc, public_names, tagged
from nearner.formats.docbin import read_docbin
from nearner.study.comparison.results import load_results
from nearner.study.report.page import render
from nearner.training.evaluation import predict

RELEASES = sorted((Path(__file__).parent / "releases").iterdir())
WITH_DOCS = [folder for folder in RELEASES if (folder / "tagged.spacy").exists()]
STARTER = Path(nearner.__file__).parent / "starter"


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param, json.loads((request.param / "expected.json").read_text())


def test_this_release_is_frozen():
    assert nearner.__version__ in [folder.name for folder in RELEASES]


def test_its_pipeline_predicts_the_same_on_its_corpus(release):
    folder, expected = release
    records = read_docbin(folder / "corpus.spacy")
    assert [[r.id, r.domain, len(r.text), len(r.mentions)] for r in records] == expected[
        "documents"
    ]
    found = [m for own in predict(spacy.load(folder / "pipeline"), records) for m in own]
    assert [[m.start, m.end, m.label, m.kb_id] for m in found] == [
        m[:4] for m in expected["predicted"]
    ]
    assert [m.confidence for m in found] == pytest.approx(
        [m[4] for m in expected["predicted"]], abs=1e-3
    )


def holds(found, expected):
    """Whether JSON values agree, but for rounding and for keys that have been added since."""
    if isinstance(expected, dict):
        return all(key in found and holds(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == (pytest.approx(expected, abs=1e-3) if isinstance(expected, float) else expected)


@pytest.mark.parametrize("folder", WITH_DOCS, ids=lambda folder: folder.name)
def test_its_ids_phenotypes_and_flags_are_the_same_and_its_docs_open_whole(folder):
    expected = json.loads((folder / "expected.json").read_text())
    nlp = spacy.load(folder / "pipeline")
    assert holds(tagged(nlp), expected["tagged"])
    assert [*map(on_the_doc, nlp.pipe(TEXTS))] == expected["on_the_doc"]
    saved = DocBin().from_disk(folder / "tagged.spacy").get_docs(spacy.Vocab())
    assert [*map(on_the_doc, saved)] == expected["on_the_doc"]


def test_its_results_open_and_render(release):
    folder, expected = release
    results = load_results(folder)
    assert [own.overall.f for own in results.targets[0].strategies] == expected["f1"]
    assert f"{100 * expected['f1'][0]:.1f}" in render({"Old": results}, [])


def test_its_public_names_remain(release):
    assert set(release[1]["public"]) <= set(public_names())


def test_the_starter_loads_by_name_and_tags():
    doc = spacy.load("nearner")("PTPN11 is mutated in patients with LEOPARD syndrome.")
    assert [(e.text, e.label_) for e in doc.ents] == [
        ("PTPN11", "GGP"),
        ("patients", "ORG"),
        ("LEOPARD syndrome", "DIS"),
    ]
    assert "crf" not in spacy.load("nearner", exclude=["crf"]).pipe_names


def test_the_starter_is_small_and_holds_no_text():
    files = [path for path in STARTER.rglob("*") if path.is_file()]
    assert sum(path.stat().st_size for path in files) <= 20_000_000
    for path in files:
        if path.name != "README.md":
            assert not any(
                word in path.read_bytes() for word in (b"lupus", b"patients", b"arthritis")
            )
