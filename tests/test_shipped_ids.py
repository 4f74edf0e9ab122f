"""The ids of the full pipeline, which NEARNER_PIPELINE names, as `.ci/run` does."""

import os
from dataclasses import replace

import pytest
import spacy

import nearner
from study_helpers import corpus_file, sample

pytestmark = pytest.mark.skipif("NEARNER_PIPELINE" not in os.environ, reason="needs en_nearner_md")

HUMAN, MOUSE, AUREUS = "NCBITaxon:9606", "NCBITaxon:10090", "NCBITaxon:1280"
AUTISM, CERVICAL_CANCER = "MONDO:0005258", "MONDO:0002974"
#: For each text, the id of some of its words. "" is none, whether or not they are a mention.
CASES = {
    "She has short stature and seizures.": {
        "short stature": "HP:0004322",
        "seizures": "HP:0001250",
    },
    "The mice were treated with rapamycin (sirolimus).": {
        "mice": MOUSE,
        "rapamycin": "CHEBI:9168",
        "sirolimus": "CHEBI:9168",
    },
    "Mice lacking Brca1 developed tumours.": {"Brca1": "NCBIGene:12189"},
    "Carriers of sickle cell trait had iron overload.": {
        "sickle cell trait": "MESH:D012805",
        "iron overload": "MESH:D019190",
    },
    "Patients with sickle cell crisis (SCC) had less fetal hemoglobin (HbF).": dict.fromkeys(
        ["SCC", "fetal hemoglobin", "HbF"], ""
    ),
    "He had deafness and ataxia.": {"deafness": "HP:0000365", "ataxia": "HP:0001251"},
    "Zebrafish lacking tp53 developed tumours.": {"tp53": "NCBIGene:30590"},
    "The cohort was 71% White.": {"White": "", "cohort": ""},
    "The trait was seen in this family.": {"family": ""},
    "The drug is cleared by cytochrome P450.": {"cytochrome P450": ""},
    "Caspases, protein kinase C and collagen rose.": dict.fromkeys(
        ["Caspases", "protein kinase C", "collagen"], ""
    ),
    "Carbon dioxide (CO2) as a contrast agent.": dict.fromkeys(
        ["Carbon dioxide", "CO2"], "CHEBI:16526"
    ),
    "The vitamin D receptor (VDR) was normal.": dict.fromkeys(
        ["vitamin D receptor", "VDR"], "NCBIGene:7421"
    ),
    "IL-1ß was raised.": {"IL-1ß": "NCBIGene:3553"},
    "Interleukin (IL)-6 was raised.": {"Interleukin (IL)-6": "NCBIGene:3569"},
    "Patients with cervical cancer (CC) were enrolled.": {"Patients": HUMAN, "CC": CERVICAL_CANCER},
    "Patients with ASD (autism spectrum disorder) were enrolled.": {"ASD": AUTISM},
    "Patients with COVID-19 were admitted. SARS-CoV-2 infects the lung.": {
        "COVID-19": "MONDO:0100096",
        "SARS-CoV-2": "NCBITaxon:2697049",
        "lung": "FMA:7195",
    },
    "Rituximab and L-glutamine were given.": {
        "Rituximab": "MESH:D000069283",
        "L-glutamine": "CHEBI:18050",
    },
    "The BRAF V600E mutation and rs429358 were found.": {
        "BRAF": "NCBIGene:673",
        "rs429358": "dbSNP:rs429358",
    },
    "BRCA1\nBRCA2\nTP53\nPTEN": {"BRCA2": "NCBIGene:675", "PTEN": "NCBIGene:5728"},
    "Prostaglandin E(2) was raised. Patients took vitamin D(3).": {
        "Prostaglandin E(2)": "CHEBI:15551",
        "vitamin D(3)": "CHEBI:28940",
    },
    "Mice were infected with Staphylococcus aureus. S. aureus grew in the lung.": {
        "Staphylococcus aureus": AUREUS,
        "S. aureus": AUREUS,
    },
    "Patients had hyper\u00adtrophic cardio\u00admyopathy.": {
        "hyper\u00adtrophic cardio\u00admyopathy": "MONDO:0005045"
    },
    "Patients had hepatitis or prostate cancer.": {
        "hepatitis": "MONDO:0002251",
        "prostate cancer": "MONDO:0008315",
    },
    "Hemoglobin A (HbA) fell in red blood cells.": {"HbA": "", "red blood cells": "FMA:62845"},
    "Intracellular Ca2+ rose in HeLa cells.": {"Ca2+": "CHEBI:22984", "HeLa": "CVCL:0030"},
}


@pytest.fixture(scope="module")
def nlp():
    return spacy.load(os.environ["NEARNER_PIPELINE"])


@pytest.mark.parametrize("text", CASES)
def test_ids(nlp, text):
    doc, found = nlp(text), {}
    for words in CASES[text]:
        span = doc.char_span(text.index(words), text.index(words) + len(words))
        found[words] = span[0].ent_kb_id_
        assert not found[words] or span._.concept.name
    assert found == CASES[text]


def test_an_undefined_acronym_is_decided_by_context_or_not_at_all(nlp):
    doc = nlp("Patients with ASD had poor social skills and delayed speech.")
    assert doc[2].ent_kb_id_ in (AUTISM, "")


def test_a_synonym_that_hpo_has_withdrawn_gives_no_id(nlp):
    doc = nlp("The infant had a Mongolian spot.")
    assert doc[5].ent_kb_id_ in ("HP:0011369", "MONDO:0006582", "")  # Mondo has it by this name.
    assert "HP:0009920" not in [span.kb_id_ for span in doc.spans["gazetteer"]]


def test_a_coordination_is_split(nlp):
    span = nlp("Patients had breast and ovarian cancer.").ents[-1]
    assert span._.attributes["part_ids"] == ["MONDO:0007254", "MONDO:0008170"]


def test_everyday_words_are_no_diseases_in_the_gazetteer(nlp):
    doc = nlp("The children and men had a common lung problem and asthma.")
    assert [span.text for span in doc.spans["gazetteer"] if span.label_ == "disease"] == ["asthma"]


def test_each_resource_has_its_version(nlp):
    assert nlp.meta["resources"]["mondo"]["version"] == "2026-05-05"
    assert all(resource["version"] for resource in nlp.meta["resources"].values())


def test_a_tagger_of_genes_alone_still_tells_their_species(tmp_path):
    records = [
        replace(r, mentions=[replace(m, label="Gene") for m in r.mentions if m.label == "GGP"])
        for r in sample("immune", 20)
    ]
    nlp = nearner.train(
        corpus_file(tmp_path, "genes", records), base=os.environ["NEARNER_PIPELINE"]
    )
    texts = [f"{who} lacking TP53 developed tumours." for who in ("Zebrafish", "Mice", "Patients")]
    found = [[(span.label_, span.kb_id_) for span in doc.ents] for doc in nlp.pipe(texts)]
    assert found == [[("Gene", f"NCBIGene:{number}")] for number in (30590, 22059, 7157)]
