"""The shipped pipelines on kinds of text that a curator would check first.

The starter is always tested. NEARNER_PIPELINE may name another, as `.ci/run` does for the full one.
"""

import os
from pathlib import Path

import pytest
import spacy

import nearner
from nearner.pipes.loading import entity_labels


@pytest.fixture(scope="module")
def nlp():
    return spacy.load(os.environ.get("NEARNER_PIPELINE", "nearner"))


def mentions(doc):
    return ", ".join(f"{span.text} {span.label_}" for span in doc.ents)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Patients with COVID-19 were admitted. SARS-CoV-2 infects the lung.",
            "Patients ORG, COVID-19 DIS, SARS-CoV-2 ORG, lung ANA",
        ),
        ("Rituximab and L-glutamine were given.", "Rituximab CHE, L-glutamine CHE"),
        ("The BRAF V600E mutation was found.", "BRAF GGP, V600E VAR"),
        ("BRCA1\nBRCA2\nTP53\nPTEN", "BRCA1 GGP, BRCA2 GGP, TP53 GGP, PTEN GGP"),
        (
            "Prostaglandin E(2) was raised. Patients took vitamin D(3).",
            "Prostaglandin E(2) CHE, Patients ORG, vitamin D(3) CHE",
        ),
        (
            "Mice were infected with Staphylococcus aureus. S. aureus grew in the lung.",
            "Mice ORG, Staphylococcus aureus ORG, S. aureus ORG, lung ANA",
        ),
        (
            "Patients had hyper\u00adtro\u00adphic cardio\u00admyopathy.",
            "Patients ORG, hyper\u00adtro\u00adphic cardio\u00admyopathy DIS",
        ),
        ("Data are at https://example.org/BRCA1/data and in Fig. S2.", ""),
        (
            "She has asthma, short stature and seizures.",
            "asthma DIS, short stature PHE, seizures PHE",
        ),
        ("TNF-α rose in HeLa and MCF-7 cells.", "TNF-α GGP, HeLa CELL, MCF-7 CELL"),
        (
            "We found c.1521_1523delCTT, p.(Arg117His) and rs429358.",
            "c.1521_1523delCTT VAR, p.(Arg117His) VAR, rs429358 VAR",
        ),
        ("Moreau JL, Tanaka KS, Rao PK, et al. Nature. 2010;465(7):12-19.", ""),
        ("The Fed raised rates, and HSBC and BP lost ground.", ""),
    ],
)
def test_mentions(nlp, text, expected):
    assert mentions(nlp(text)) == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("superscripts.xml", ["APC GGP, colorectal cancer DIS, Tumours DIS, KRAS GGP, G12D VAR"]),
        (
            "title_runs_into_abstract.ris",
            ["breast cancer DIS, Patients ORG", "PTPN11 GGP, Noonan syndrome DIS"],
        ),
    ],
)
def test_no_mention_runs_into_a_superscript_or_out_of_a_title(nlp, name, expected):
    file = Path(__file__).parent / "cases" / name
    assert [*map(mentions, nearner.tag(file, model=nlp))] == expected
    assert [*map(mentions, nlp.pipe(nearner.read(file)))] == expected


def test_it_has_eight_labels_and_assumes_medline(nlp):
    assert entity_labels(nlp) == ["ANA", "CELL", "CHE", "DIS", "GGP", "ORG", "PHE", "VAR"]
    assert nlp("Lupus is an auto-immune disease.")._.domain == "medline"


def test_domains_mix_in_a_batch_and_keep_their_conventions(nlp):
    def docs():
        for domain in ("c2", None, "c1", "unheard-of", "medline"):
            doc = nlp.make_doc("The R257X mutation in AIRE was found in two families with APECED.")
            doc._.domain = domain
            yield doc

    c2, default, c1, other, medline = together = [*map(mentions, nlp.pipe(docs()))]
    assert together == [mentions(nlp(doc)) for doc in docs()]
    assert default == other == medline
    assert "R257X VAR" in medline and "families" not in medline
    assert all("families ORG" in own and "VAR" not in own for own in (c1, c2))


def test_the_callers_entities_stay(nlp):
    doc = nlp.make_doc("BRCA1 binds BRCA1 in the liver.")
    doc.ents = [doc.char_span(0, 5, "MINE")]
    assert mentions(nlp(doc)) == "BRCA1 MINE, BRCA1 GGP, liver ANA"


def test_a_denied_finding_and_a_relatives_are_flagged(nlp):
    doc = nlp("She had no hearing loss. Her mother has epilepsy.")
    flags = [(span.text, span._.negated, span._.uncertain, span._.family) for span in doc.ents]
    assert flags == [("hearing loss", True, False, False), ("epilepsy", False, False, True)]
