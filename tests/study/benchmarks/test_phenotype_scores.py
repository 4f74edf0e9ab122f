import spacy

from nearner.formats.record import Mention, Record
from nearner.study.benchmarks.phenotypes import current_ids, gazetteer_matches, score_phenotypes

OBO = """[Term]
id: HP:1
name: Toy foot
alt_id: HP:7

[Term]
id: HP:2
name: Toy hand

[Term]
id: HP:8
is_obsolete: true
replaced_by: HP:2
"""


def test_span_and_updated_id_must_both_be_right(tmp_path):
    (tmp_path / "hp.obo").write_text(OBO)
    nlp = spacy.blank("en")
    nlp.add_pipe("nearner_gazetteer").add("hpo", tmp_path / "hp.obo")
    gold = [(0, 8, "HP:7"), (10, 18, "HP:8"), (20, 28, "HP:2"), (24, 28, "HP:1")]
    mentions = [Mention(start, end, "HPO", concept) for start, end, concept in gold]
    record = Record("1", "toy feet, toy hand, toy foot", mentions)
    both = score_phenotypes(nlp, [record], current_ids(tmp_path / "hp.obo"), gazetteer_matches)
    assert (both["document"]["gold"], both["document"]["found"], both["document"]["f1"]) == (
        2,
        2,
        1,
    )
    scores = both["mention"]
    assert (scores["precision"], scores["recall"], scores["f1"]) == (2 / 3, 2 / 4, 4 / 7)
