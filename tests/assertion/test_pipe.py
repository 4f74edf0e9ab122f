"""The component: whose spans it flags, and that the flags go wherever the Doc goes."""

import pickle
import random

import pytest
import spacy
from spacy.tokens import Doc, DocBin, Span

from nearner.assertion.cues import FIRST_WORDS
from nearner.assertion.flagging import RULES
from nearner.assertion.lists import cue_phrases, word_class
from nearner.assertion.sentence import REACH
from nearner.pipes.loading import blank_pipeline
from nearner.text.flags import FLAGS

TERMS = ["hearing loss", "epilepsy", "fever", "pneumonia"]
TEXTS = [
    "She had no hearing loss. Her mother has epilepsy.",
    "",
    "Denies:",
    "fever, r/o pneumonia",
    " \n",
    "We describe two sisters. There was no",
    "Fever. Two sisters have epilepsy.",
]
RIGHT = [["negated", "family"], [], [], ["", "uncertain"], [], [], ["", "family"]]


def flags(spans):
    return [" ".join(flag for flag in FLAGS if span._.get(flag)) for span in spans]


@pytest.fixture(params=["nearner", "spacy"], scope="module")
def nlp(request):
    nlp = blank_pipeline() if request.param == "nearner" else spacy.blank("en")
    ruler = nlp.add_pipe("entity_ruler", config={"phrase_matcher_attr": "LOWER"})
    ruler.add_patterns([{"label": "PHE", "pattern": term, "id": term} for term in TERMS])
    nlp.add_pipe("nearner_assertion", "assertion")
    return nlp


def span(doc, text, label="PHE", **more):
    start = doc.text.index(text)
    return doc.char_span(start, start + len(text), label, **more)


def phenotypes(nlp, text, *names):
    """A Doc with spans like those of nearner's own matcher."""
    doc = nlp.make_doc(text)
    doc.spans["phenotypes"] = [span(doc, name, span_id="nearner:phenotypes") for name in names]
    return doc


@pytest.mark.parametrize("options", [{}, {"batch_size": 1}, {"batch_size": 2, "n_process": 2}])
def test_no_cue_reaches_into_another_doc(nlp, options):
    assert [flags(doc.ents) for doc in nlp.pipe(TEXTS, **options)] == RIGHT


def test_in_memory_zones(nlp):
    for _ in range(2):
        with nlp.memory_zone():
            assert [flags(doc.ents) for doc in nlp.pipe(TEXTS)] == RIGHT


def test_the_pipeline_and_its_docs_can_be_saved(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    for copy in [spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))]:
        saved = DocBin(store_user_data=True, docs=copy.pipe(TEXTS)).to_bytes()
        assert [flags(d.ents) for d in DocBin().from_bytes(saved).get_docs(nlp.vocab)] == RIGHT


def test_entities_set_anew_and_merged_tokens(nlp):
    doc = nlp("No night sweats or fever. Rash, w/o itch.")
    doc.ents = [span(doc, text, "MINE") for text in ("night sweats", "Rash", "itch")]
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc.ents[0])
    assert flags(nlp.get_pipe("assertion")(doc).ents) == ["negated", "", "negated"]


def test_a_mark_of_the_users_ends_a_scope(nlp):
    doc = Doc(nlp.vocab, ["No", "cough", "fever"], sent_starts=[True, False, True])
    assert flags(nlp(doc).ents) == [""]


def test_flags_and_other_attributes_are_kept_and_not_shared(nlp):
    doc = nlp.make_doc("No cough, but wheeze.")
    doc.ents = [span(doc, "cough"), span(doc, "wheeze")]
    doc.ents[0]._.attributes = {"source": "mine"}
    doc.ents[1]._.uncertain = True
    before = doc.ents[0]._.attributes
    doc = nlp(doc)
    assert flags(doc.ents) == ["negated", "uncertain"]
    assert (before, doc.ents[0]._.attributes) == ({"source": "mine"}, {**before, "negated": True})


def test_nested_phenotypes_are_all_flagged(nlp):
    text = "No low-set, posteriorly rotated ears. Serum lactate was elevated."
    names = ["low-set, posteriorly rotated ears", "low-set", "Serum lactate was elevated"]
    doc = nlp(phenotypes(nlp, text, *names))
    assert flags(doc.spans["phenotypes"]) == ["negated", "negated", ""]


def test_a_cue_in_a_matched_phenotype_is_its_name(nlp):
    doc = nlp(phenotypes(nlp, "She has no smile, epilepsy.", "no smile"))
    assert flags([*doc.spans["phenotypes"], *doc.ents]) == ["", ""]


def test_a_cue_that_negates_a_matched_phenotype_reaches_further(nlp):
    doc = phenotypes(nlp, "The ears are not low-set or cupped.", "ears are not low-set", "cupped")
    doc.spans["phenotypes"][0]._.negated = True
    assert flags(nlp(doc).spans["phenotypes"]) == ["negated", "negated"]


def test_phenotypes_can_be_made_the_entities(nlp):
    doc = phenotypes(nlp, "No squint.", "squint")
    doc.ents = list(doc.spans.pop("phenotypes"))
    assert flags(nlp(doc).ents) == ["negated"]


def test_normal_negates_only_what_stands_for_an_abnormality(nlp):
    doc = nlp.make_doc("Tone is normal. Gait is intact. Size is normal. We used normal T cells.")
    doc.spans["phenotypes"] = [span(doc, "Tone is normal")]
    cells = span(doc, "normal T cells", "ANA")
    doc.ents = [span(doc, "Gait is intact", kb_id="HP:0001288"), span(doc, "Size is normal"), cells]
    cells._.confidence = 0.9
    doc = nlp(doc)
    assert flags([*doc.spans["phenotypes"], *doc.ents]) == ["negated", "negated", "", ""]


def test_a_scope_is_bounded_in_a_text_without_stops(nlp):
    found = flags(nlp("no " + "fever " * 3 * REACH).ents)
    assert found == ["negated"] * REACH + [""] * 2 * REACH


def test_every_kind_of_cue_has_a_rule():
    assert {kind for kind, _, _ in cue_phrases()} == {*RULES, "normal", "false"}


def test_any_jumble_of_cues_gives_the_same_alone_in_a_batch_and_twice(nlp):
    chance = random.Random(0)
    phrases = [" ".join(before + words) for _, before, words in cue_phrases()]
    common = word_class("be", "auxiliary", "subject", "preposition", "found", "having", "change")
    pools = [
        phrases,
        sorted(FIRST_WORDS),
        sorted(common),
        [*"(),.:;-\n", "and", "or", "that"],
        TERMS,
    ]

    def jumble():
        pieces = (chance.choice(chance.choice(pools)) for _ in range(chance.randint(1, 9)))
        doc = nlp.make_doc(" ".join(pieces))
        starts = chance.choices(range(len(doc)), k=3)
        doc.spans["phenotypes"] = [
            Span(doc, a, chance.randint(a + 1, len(doc)), "X") for a in starts
        ]
        return doc

    def all_flags(docs):
        return [flags([*doc.ents, *doc.spans["phenotypes"]]) for doc in docs]

    docs = [jumble() for _ in range(600)]
    alone = all_flags([nlp(doc.copy()) for doc in docs])
    together = list(nlp.pipe(docs))
    assert all_flags(together) == alone
    assert all_flags(nlp.pipe(together)) == alone
    assert {flag for found in alone for flag in found} > set(FLAGS)
