"""The knowledge base: what it makes of resources, and what it refuses."""

import pickle
from pathlib import Path

import pytest
import spacy
from spacy.util import load_config

from build_knowledge import build_knowledge
from knowledge_helpers import FILES, gene, linked_ids, term, write_resources
from nearner import NearnerError
from nearner.knowledge.base import KnowledgeBase
from nearner.knowledge.resources import Settings
from nearner.lexicon.source import TermSource

CONFIG = Path(__file__).parents[2] / "configs/knowledge.cfg"


def built(resources, **settings):
    base = KnowledgeBase(**settings)
    base.add(resources)
    return base


@pytest.fixture(scope="module")
def resources(tmp_path_factory):
    return write_resources(tmp_path_factory.mktemp("resources"))


@pytest.fixture(scope="module")
def base(resources):
    return built(resources)


def ids(base, text, label):
    return {concept.id for concept, _, _ in base.named(text, label)}


def test_a_concept_has_one_id_in_the_order_of_its_label(base, resources):
    assert ids(base, "zapamycin", "CHE") == ids(base, "zorolimus", "CHE") == {"CHEBI:1"}
    assert ids(base, "toyol", "CHE") == {"MESH:D000021"}
    assert base.concept("MESH:D000001", "DIS")[:3] == (
        "MONDO:1",
        "toy fever",
        ("HP:1", "MESH:D000001"),
    )
    assert base.concept("MONDO:1", "PHE")[:2] == ("HP:1", "Toy fever")
    other = built(resources, ids={"CHE": ["MESH"]})
    assert other.concept("CHEBI:1", "CHE")[:3] == ("MESH:D000020", "Zorolimus", ("CHEBI:1",))


def test_two_ids_of_one_vocabulary_are_two_concepts(base):
    assert ids(base, "quenol", "CHE") == {"CHEBI:2", "CHEBI:3"}
    assert ids(base, "TF", "DIS") == {"MONDO:1", "MONDO:2"}


def test_old_ids_lead_to_their_replacements(base):
    assert [base.concept(old, "DIS").id for old in ("MONDO:8", "MONDO:9")] == ["MONDO:1"] * 2
    assert base.concept("MONDO:77", "DIS") is None
    assert not ids(base, "old fever", "DIS")


def test_a_concept_that_mesh_lacks_is_filed_under_its_parent(base):
    concept = base.concept("MONDO:5", "DIS")
    assert (concept.parents, concept.xrefs) == (("MONDO:1",), ("MESH:D000001",))


def test_a_heading_joins_its_namesake_and_not_a_narrower_record(tmp_path):
    files = {
        "a": term("MONDO:1", "mirror wobbles", xref="MESH:D1"),
        "b": term("HP:1", "Wobbles", xref="MESH:D1"),
        "c": term("MESH:D1", "Wobbles"),
        "d": term("X:1", "wobbles", "the shakes") + term("X:2", "hiccups"),
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    base = built(
        {n: {"path": tmp_path / n, "labels": "DIS", "lends_names": n == "d"} for n in files}
    )
    assert ids(base, "wobbles", "DIS") == ids(base, "the shakes", "DIS") == {"MESH:D1"}
    assert base.concept("MONDO:1", "DIS")[1:3] == ("mirror wobbles", ("MESH:D1",))
    assert not ids(base, "hiccups", "DIS")


def test_genes_have_a_taxon_orthologues_and_families(base):
    mouse = base.concept("NCBIGene:11", "GGP")
    assert (mouse.name, mouse.taxon) == ("Toy1", "NCBITaxon:10090")
    assert mouse.orthologues == ("NCBIGene:1",)
    assert [concept.is_family for concept, _, _ in base.named("toy kinases", "GGP")] == [True]


def test_each_resource_has_a_version(base):
    assert base.resources["diseases.obo"]["version"] == "spring"
    checksums = {base.resources[name]["version"] for name in ("chebi.tsv", "drugs.tsv")}
    assert len(checksums) == 2


def everything(base):
    texts = ["zapamycin", "toy fever", "TOY1", "toy kinase", "red cancer", "T. ruber", "knees"]
    found = [
        (base.named(t, k), base.similar(t, k, 0.3, 5)) for t in texts for k in sorted(base.labels)
    ]
    return found, base.prefixes, base.resources


def test_copies_and_piecemeal_building_give_the_same(base, resources, tmp_path):
    (tmp_path / "base.bin").write_bytes(base.to_bytes())
    mapped, piecemeal = KnowledgeBase(), KnowledgeBase()
    mapped.from_file(tmp_path / "base.bin")
    for name, settings in resources.items():
        piecemeal.add({name: settings})
    for copy in (mapped, pickle.loads(pickle.dumps(mapped))):
        assert everything(copy) == everything(base)
    for label, text in [("CHE", "zapamycin"), ("DIS", "plaything pyrexia"), ("GGP", "Toy1")]:
        assert ids(piecemeal, text, label) == ids(base, text, label) != set()


def test_a_users_umls_and_genes_are_added(resources, tmp_path):
    atoms = [("P", "MSH", "D000001", "Toy fever"), ("S", "NCI", "C7", "doll ague")]
    rows = [f"C0000001|ENG|{a}|L|PF|S|Y|A||||{b}|PT|{c}|{d}|0|N||\n" for a, b, c, d in atoms]
    (tmp_path / "MRCONSO.RRF").write_text("".join(rows))
    (tmp_path / "rat").write_text(gene(10116, 21, "Toy1", "toy kinase 1"))
    base = built(resources)
    base.add({"umls": {"path": tmp_path / "MRCONSO.RRF", "labels": "DIS"}})
    base.add({"rat": {"path": tmp_path / "rat", "labels": "GGP"}})
    [(concept, _, _)] = base.named("doll ague", "DIS")
    assert (concept.id, concept.id_in("UMLS")) == ("MONDO:1", "UMLS:C0000001")
    assert base.concept("NCBIGene:1", "GGP").orthologues == ("NCBIGene:11", "NCBIGene:21")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_resources_as_people_save_them(base, resources, tmp_path, encoding):
    for name, text in FILES.items():
        (tmp_path / name).write_bytes(text.replace("\n", "\r\n").encode(encoding))
    moved = {name: {**own, "path": tmp_path / name} for name, own in resources.items()}
    assert everything(built(moved))[:2] == everything(base)[:2]


@pytest.mark.parametrize(
    ("text", "settings", "fault"),
    [
        ("gout\nflu\n", {"labels": "DIS"}, "own.*no concept with an id"),
        ("", {"labels": "DIS"}, "own.*empty"),
        (term("X:1", "gout"), {}, "needs a path, and the `labels`"),
        (term("X:1", "gout"), {"labels": "DIS", "skip": "("}, "'skip' of the resource 'mine'"),
        (term("X:1", "gout"), {"labels": "DIS", "lables": "DIS"}, "unknown setting 'lables'"),
    ],
)
def test_a_bad_resource_is_named_and_changes_nothing(resources, tmp_path, text, settings, fault):
    (tmp_path / "own").write_text(text)
    base = built(resources)
    before = base.to_bytes()
    with pytest.raises(NearnerError, match=fault):
        base.add({"mine": {"path": tmp_path / "own", **settings}})
    assert base.to_bytes() == before


def test_the_default_resources_are_well_formed():
    config = load_config(CONFIG, overrides={"paths.assets": "my assets"}, interpolate=True)
    for name, given in config["initialize"]["components"]["linker"]["sources"].items():
        Settings(**{key: given.pop(key) for key in Settings.model_fields if key in given})
        files = TermSource.from_settings(name, given).files
        assert {file.path.parts[0] for file in files} == {"my assets"}


def test_the_step_builds_a_pipeline_that_needs_no_resource(tmp_path):
    head = CONFIG.read_text().partition("[initialize.components.linker.sources.")[0]
    own = '[initialize.components.linker.sources.own]\nlabels = "X"\npath = "${paths.assets}/x.obo"'
    (tmp_path / "own.cfg").write_text(head + own)
    (tmp_path / "x.obo").write_text(term("X:1", "gout"))
    build_knowledge(tmp_path / "own.cfg", tmp_path, tmp_path / "out")
    (tmp_path / "x.obo").unlink()
    nlp = spacy.load(tmp_path / "out")
    assert linked_ids(nlp, "[Gout|X]") == ["X:1"]
    assert nlp.meta["resources"]["own"]["files"] == ["x.obo"]
    with pytest.raises(NearnerError, match="nearner did not write it"):
        build_knowledge(tmp_path / "own.cfg", tmp_path, tmp_path)
