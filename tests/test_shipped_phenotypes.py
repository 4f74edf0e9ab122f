"""The phenotypes of the full pipeline, which NEARNER_PIPELINE names, as `.ci/run` does."""

import os

import pytest
import spacy

pytestmark = pytest.mark.skipif("NEARNER_PIPELINE" not in os.environ, reason="needs en_nearner_md")


@pytest.fixture(scope="module")
def nlp():
    return spacy.load(os.environ["NEARNER_PIPELINE"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "She has low-set, posteriorly rotated ears. Serum lactate was elevated.",
            ["HP:0000369", "HP:0000358", "HP:0002151"],
        ),
        ("He has sensorineural hearing loss.", ["HP:0000407", "HP:0000365"]),
        ("There was joint laxity.", ["HP:0001382"]),
        ("The infant was hypotonic, with limb malformations.", ["HP:0001252", "HP:0040064"]),
        ("Tests of the small intestine and the tarsal bones were negative.", []),
        ("Congenital anomalies were counted, in addition to tumor necrosis factor.", []),
    ],
)
def test_terms(nlp, text, expected):
    doc = nlp(text)
    assert [span.kb_id_ for span in doc.spans["phenotypes"]] == expected
