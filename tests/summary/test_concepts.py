"""Which mentions are one concept, and which are counted at all."""

import pytest

ANEMIA = "DIS MONDO:1 HP:1 MESH:D1 = anemia"


def test_texts_with_no_id_are_grouped_by_their_folded_form(document, summarize):
    texts = ["vaso-occlusive crisis", "vaso-occlusive crisis", "Vaso occlusive crises"]
    texts += ["TNF-α", "TNF-alpha", "haemoglobin", "Hemoglobin", "HbS", "Hb", "CD34+", "CD34-"]
    summary = summarize([document(f"We saw {{{text}|X}} there.") for text in texts])
    assert [row["documents"] for row in summary.concepts] == list("3221111")
    first = summary.concepts[0]
    assert (first["id"], first["name"], first["label"]) == ("", "vaso-occlusive crisis", "X")
    assert first["spellings"] == "vaso-occlusive crisis | Vaso occlusive crises"


def test_a_short_form_goes_with_the_long_form_of_its_document(document, summarize):
    summary = summarize(
        [
            document("A {painful crisis|DIS} ({PC|DIS}) came. The {PC|DIS} went."),
            document("A {prostate cancer|DIS D:1 = Prostate cancer} ({PC|DIS}) came."),
            document("Here {PC|DIS} may be either."),
            document("In acute chest syndrome ({ACS|DIS}), breathe."),
            document("Here {ACS|DIS} can be only one."),
        ]
    )
    assert summary.counts == {
        "painful crisis": (1, 3),
        "Prostate cancer": (1, 2),
        "PC": (1, 1),
        "acute chest syndrome": (2, 2),
    }


def test_a_spelling_with_no_id_joins_the_concept_that_it_has_elsewhere(document, summarize):
    linked = [document("In {SCD|DIS D:1 = sickle cell disease}.") for _ in range(2)]
    summary = summarize([*linked, document("In {SCD|PHE}.")])
    assert summary.counts == {"sickle cell disease": (3, 3)}
    assert summary.concepts[0]["unlinked_mentions"] == "1"
    summary = summarize([*linked, document("The gene {SCD|GGP}.")])
    assert summary.counts == {"sickle cell disease": (2, 2), "SCD": (1, 1)}


def test_one_stray_link_does_not_take_over_a_spelling(document, summarize):
    records = [document("High {ferritin|GGP}.") for _ in range(9)]
    summary = summarize([*records, document("High {ferritin|GGP G:1 = FTL}.")])
    assert summary.counts == {"ferritin": (9, 9), "FTL": (1, 1)}


@pytest.mark.parametrize(
    "twin",
    [
        "{low blood count|PHE HP:1 = Low haemoglobin}",
        "{anaemic|PHE MP:7 = Anaemia}",
        "{anaemia|PHE MP:7 = Low haemoglobin}",
        "{anaemic|PHE MESH:D1 = Anemia}",
    ],
)
def test_a_finding_has_one_row_under_two_labels_and_ids(twin, document, summarize):
    records = [document(f"In {{anemia|{ANEMIA}}}.") for _ in range(2)]
    (row,) = summarize([*records, document(f"In {twin}.")]).concepts
    assert (row["id"], row["label"], row["documents"]) == ("MONDO:1", "DIS", "3")
    assert (row["other_labels"], row["other_ids"]) == ("PHE", twin.split("PHE ")[1].split()[0])


@pytest.mark.parametrize(
    "first, second",
    [
        ("{SCD|DIS MONDO:2 = sickle cell disease}", "{SCD|PHE HP:2 = Sudden cardiac death}"),
        ("{rare gout|DIS MONDO:3 MESH:D3 = rare gout}", "{gout|PHE MESH:D3 = Gout}"),
        ("{Hbb|GGP NCBIGene:1 = Hbb}", "{HBB|GGP NCBIGene:2 = HBB}"),
        ("{mice|Species 10090}", "{UST|Gene 10090}"),
        ("{gout|DIS MONDO:4 = gout}", "{gout|DIS MONDO:5 = gout}"),
    ],
)
def test_concepts_that_only_look_alike_stay_apart(first, second, document, summarize):
    assert len(summarize([document(f"In {first}."), document(f"In {second}.")]).concepts) == 2


def test_each_id_of_a_coordination_is_counted(document, summarize):
    parts = document("In {breast and ovarian cancer|DIS D:1 = breast cancer}.")
    parts["entities"][0]["part_ids"] = ["D:1", "D:2"]
    listed = document("In {breast or ovarian cancer|DIS D:1,-,D:2}.")
    variant = document("In {ovarian cancer|DIS D:2 = ovarian cancer}. See {A20T|VAR c|SUB|A|20|T}.")
    summary = summarize([parts, listed, variant])
    assert summary.counts == {"ovarian cancer": (3, 3), "breast cancer": (2, 2), "A20T": (1, 1)}
    assert not summary.pairs


def test_generic_words_are_left_out_unless_asked_for(document, summarize):
    text = (
        "{Drugs|CHE C:1 = drug} and a {gene|GGP} in {patients|ORG NCBITaxon:9606 = Homo sapiens} "
        "with {MEN|DIS} and {gout|DIS}."
    )
    summary = summarize([document(text)])
    assert sorted(summary.named) == ["Homo sapiens", "MEN", "gout"]
    assert summary.partners == {("MEN", "gout")}
    assert "Generic words, such as &#39;Drugs&#39;, &#39;gene&#39;, are left out" in summary.page
    kept = summarize([document(text)], "--generic")
    assert (len(kept.concepts), len(kept.pairs)) == (5, 10)
    assert "Generic words" not in kept.page


def test_the_phenotypes_add_only_what_the_entities_miss(document, summarize):
    text = (
        f"{{Sickle cell anemia|DIS MONDO:2}} is an {{anemia|{ANEMIA}}} with {{dactylitis|DIS}}, "
        "severe {pain|PHE HP:5 = Pain} and high {creatinine|CHE C:1}. We saw chronic leg ulcers. "
        "We saw no priapism. She was anaemic."
    )
    phenotypes = {
        "anemia": "HP:1 = Anemia",
        "anaemic": "HP:1 = Anemia",
        "dactylitis": "HP:3 = Dactylitis",
        "severe pain": "HP:4 = Severe pain",
        "pain": "HP:5 = Pain",
        "high creatinine": "HP:6 = High creatinine",
        "chronic leg ulcers": "HP:7 = Chronic leg ulcer",
        "ulcers": "HP:8 = Ulcer",
        "priapism": "HP:9 negated = Priapism",
    }
    summary = summarize([document(text, phenotypes=phenotypes)])
    assert {row["id"]: int(row["mentions"]) for row in summary.concepts} == {
        **dict.fromkeys(["MONDO:2", "HP:3", "HP:5", "HP:6", "C:1", "HP:7"], 1),
        "MONDO:1": 2,
        "HP:9": 0,
    }
    assert ("High creatinine", "creatinine") not in summary.partners


def test_both_phenotypes_of_a_coordination_are_counted(document, summarize):
    phenotypes = {
        "low-set, posteriorly rotated ears": "HP:1 = Low-set ears",
        "posteriorly rotated ears": "HP:2 = Rotated ears",
    }
    texts = ["low-set, posteriorly rotated ears", "low-set, {posteriorly rotated ears|PHE HP:2}"]
    summary = summarize([document(f"He has {text}.", phenotypes=phenotypes) for text in texts])
    assert summary.counts == {"Low-set ears": (2, 2), "Rotated ears": (2, 2)}
