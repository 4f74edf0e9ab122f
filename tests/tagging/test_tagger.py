import pytest
import spacy
from spacy.language import Language
from spacy.tokens import Span

from nearner.files.errors import NearnerError
from nearner.formats.record import Mention, Record
from nearner.tagging import tagger
from nearner.tagging.stream import file_input
from nearner.tagging.tagger import RecordTagger, TagOptions


@Language.component("test_scores")
def scores(doc):
    """A mention's confidence is a tenth of its length; each word of it is a concept."""
    for span in doc.ents:
        span._.confidence = len(span.text) / 10
    doc.spans["gazetteer"] = [
        Span(doc, word.i, word.i + 1, "hpo", kb_id="HP:1") for span in doc.ents for word in span
    ]
    return doc


def tagged(nlp, records, **settings):
    return RecordTagger(nlp, TagOptions("test", **settings)).tag(records)


def quoted(record, mentions):
    return [record.text[mention.start : mention.end] for mention in mentions]


def test_confidence_and_concepts(ruler):
    nlp = spacy.load(ruler)
    nlp.add_pipe("test_scores")
    [record] = tagged(nlp, [Record("1", "TNF in lupus")], min_confidence=0.5, concepts=True)
    assert [(m.label, m.confidence) for m in record.mentions] == [("DIS", 0.5)]
    assert quoted(record, record.layers["concepts"]) == ["TNF", "lupus"]


@pytest.mark.parametrize("separator", ["\n", ". ", " and "])
def test_a_text_beyond_the_pipeline_s_limit_is_tagged_in_parts(ruler, separator):
    nlp = spacy.load(ruler)
    nlp.max_length = 50
    [record] = tagged(nlp, [Record("1", separator.join(["\ud800 of lupus"] * 100 + ["x" * 120]))])
    assert quoted(record, record.mentions) == ["lupus"] * 100


def test_new_words_do_not_pile_up(ruler, monkeypatch):
    monkeypatch.setattr(tagger, "ZONE_STRINGS", 300)
    nlp = spacy.load(ruler)
    before, running = len(nlp.vocab.strings), RecordTagger(nlp, TagOptions("test"))
    for number in range(100):
        text = " ".join(f"w{number}x{word}" for word in range(50)) + " lupus"
        [record] = running.tag([Record("1", text)])
        assert [mention.label for mention in record.mentions] == ["DIS"]
    assert len(nlp.vocab.strings) - before < 600


def test_the_domain_comes_from_the_option_then_the_record_then_the_text():
    def pipeline():
        nlp = spacy.blank("xx")
        texts = {"heart": "aortic valve stenosis murmur", "skin": "itchy rash eczema flare"}
        examples = [
            Record("", f"{text} {name}{number}", domain=name)
            for name, text in texts.items()
            for number in range(10)
        ]
        nlp.add_pipe("nearner_domain").fit(nlp, examples, [])
        return nlp

    records = [Record("1", "itchy rash eczema flare", domain=own) for own in ["heart", "odd", None]]
    found = [(r.domain, r.predicted_domain) for r in tagged(pipeline(), records)]
    assert found == [("heart", None), ("odd", None), (None, "skin")]
    assert {r.domain for r in tagged(pipeline(), records, domain="heart")} == {"heart"}
    found = [(r.domain, r.predicted_domain) for r in tagged(pipeline(), records, domain="none")]
    assert found == [("heart", None), ("odd", None), (None, None)]
    with pytest.raises(NearnerError, match="test has heart, none, skin"):
        tagged(pipeline(), records, domain="lung")


@Language.component("test_findings")
def findings(doc):
    for entity in doc.ents:
        entity._.attributes.update(negated=True, xrefs=("MESH:1",))
    terms = [Span(doc, e.start, e.end, "HPO", span_id="nearner:findings") for e in doc.ents]
    for term in terms:
        term._.attributes["family"] = True
    doc.spans["phenotypes"] = doc.spans["abbreviations"] = terms
    return doc


def test_attributes_and_the_layers_asked_for_follow_a_text_that_is_cut(ruler):
    nlp = spacy.load(ruler)
    nlp.add_pipe("test_findings")
    nlp.max_length = 20
    records = [Record("1", "It was not lupus. " * 3, layers={"old": []}, unannotated=((0, 2),))]
    [record] = tagged(nlp, records, layers=("phenotypes",))
    assert [m.attributes for m in record.mentions] == [{"negated": True, "xrefs": ["MESH:1"]}] * 3
    terms = [Mention(at, at + 5, "HPO", attributes={"family": True}) for at in (11, 29, 47)]
    assert (record.layers, record.unannotated) == ({"phenotypes": terms}, ())
    assert tagged(nlp, records)[0].layers == {}
    with pytest.raises(NearnerError, match=r"sets doc.spans\['drugs'\]"):
        tagged(nlp, records, layers=("drugs",))


def test_the_encoding_reaches_the_reader(tmp_path):
    (tmp_path / "a.txt").write_bytes("подагра".encode("koi8_r"))
    read = file_input(tmp_path / "a.txt", TagOptions("any", encoding="koi8_r"), None)
    assert [record.text for record in read()] == ["подагра"]
