from nearner.formats.benchmarks.bioscope import read_bioscope
from nearner.formats.record import Mention, Record
from nearner.pipes.loading import blank_pipeline
from nearner.study.benchmarks.assertion import findings, own_answers, scoped_mentions, score_flag

CORPUS = """<Annotation><DocumentSet><Document><DocumentPart>
<sentence id="S1">Zinc <xcope id="a"><cue type="speculation" ref="a">may</cue> act
<xcope id="b"><cue type="negation" ref="b">without</cue> iron</xcope></xcope> &amp; more.</sentence>
<sentence id="S2">It did <xcope id="c"><cue type="negation" ref="c">not</cue> lower iron</xcope>.
</sentence>
</DocumentPart></Document><Document><sentence id="S3">Zinc.</sentence></Document>
</DocumentSet></Annotation>""".replace("act\n", "act ")


def test_bioscope_is_scored_by_the_mentions_in_its_scopes(tmp_path):
    (tmp_path / "corpus.xml").write_text(CORPUS)
    documents = read_bioscope(tmp_path / "corpus.xml")
    assert [len(document) for document in documents] == [2, 1]
    assert documents[0][0].text == "Zinc may act without iron & more."
    nlp = blank_pipeline()
    patterns = [{"label": "CHE", "pattern": word} for word in ("Zinc", "iron")]
    nlp.add_pipe("entity_ruler").add_patterns(patterns)
    passages = scoped_mentions(nlp, documents)
    assert [p.flags for p in passages] == [
        [set(), {"negated", "uncertain"}],
        [{"negated"}],
        [set()],
    ]
    answers = own_answers(passages)
    assert score_flag(passages, answers, "negated") == {"p": 1, "r": 0.5, "f": 2 / 3}
    assert score_flag(passages, answers, "uncertain")["f"] == 1


def test_a_finding_can_be_cut_to_its_last_word():
    mention = Mention(6, 21, "PHE", attributes={"negated": True})
    record = Record("1", "EYES: no long lashes.", [mention])
    [passage] = findings([record], last_word=True)
    assert (passage.spans, passage.flags) == ([(14, 20)], [{"negated"}])
