"""The components that revise predicted mentions, on mentions written <words|LABEL|confidence>."""

import random
import re

import pytest
from spacy.tokens import Span

from nearner.files.errors import NearnerError
from nearner.pipes.loading import blank_pipeline

MARK = re.compile(r"<(.*?)\|([A-Z]+)(?:\|([\d.]+|given))?>")


def confidence_keys(doc):
    return [key for key in doc.user_data if key[1].startswith("confidence")]


def pipeline(*factories):
    nlp = blank_pipeline()
    for factory in ("sentences", "abbreviations", *factories):
        nlp.add_pipe(f"nearner_{factory}", factory)
    return nlp


def doc_of(nlp, marked):
    doc, spans = nlp.make_doc(MARK.sub(r"\1", marked)), []
    for mark in MARK.finditer(marked):
        start = len(MARK.sub(r"\1", marked[: mark.start()]))
        spans.append(span := doc.char_span(start, start + len(mark[1]), mark[2]))
        if mark[3] != "given":
            span._.confidence = float(mark[3] or 0.95)
    doc.ents = spans
    return doc


def marked_up(doc):
    text = doc.text
    for span in reversed(doc.ents):
        text = f"{text[: span.start_char]}<{span.text}|{span.label_}>{text[span.end_char :]}"
    return text


def check(nlp, given, expected):
    expected = MARK.sub(r"<\1|\2>", expected or given)
    assert marked_up(nlp(doc_of(nlp, given))) == expected
    others = ["<TP53|GGP> (", given, "", ") TP53 and <gout|DIS>"]
    found = [*map(marked_up, nlp.pipe(doc_of(nlp, text) for text in others))]
    assert found[1] == expected
    assert found[3].startswith(") TP53")


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("<Prostaglandin E(2|CHE>) rose", "<Prostaglandin E(2)|CHE> rose"),
        ("a (<G/A) change|VAR>", "a <(G/A) change|VAR>"),
        ("<apoE (the gene|GGP> for it)", "<apoE|GGP> (the gene for it)"),
        ("(see <Arg2Pro)|VAR>", "(see <Arg2Pro|VAR>)"),
        ("<(|CHE> alone", "( alone"),
        ("<Brca1|GGP> binds. Brca1 and brca1.", "<Brca1|GGP> binds. <Brca1|GGP> and brca1."),
        ("<Brca1|GGP|0.4> binds Brca1", None),
        ("<K|CHE> and K", None),
        ("<Hep3|CELL> or <Hep3|GGP|0.6>", "<Hep3|CELL> or <Hep3|CELL>"),
        ("<lung cancer|DIS>, lung <cancer|DIS>", "<lung cancer|DIS>, <lung cancer|DIS>"),
        ("<insulin|GGP> in <insulin resistance|DIS>", None),
        ("<Brca1|GGP> and <Brca1|MINE|given>", None),
        ("<heart failure|DIS> (HF) and <HF|CHE>", "<heart failure|DIS> (<HF|DIS>) and <HF|DIS>"),
        ("<gout|DIS> in usual care (<UC|DIS|0.7>)", "<gout|DIS> in usual care (UC)"),
        ("Response Criteria in Solid <Tumors|DIS> (RCST)", None),
        ("A <GAN|GGP|0.6> on a <DSP|GGP|0.7>", "A GAN on a DSP"),
        ("<GAN|GGP|0.6> in <neuropathy|DIS|0.6>", None),
        ("<PTEN|GGP>", None),
    ],
)
def test_consistency(given, expected):
    check(pipeline("consistency"), given, expected)


def test_an_added_repeat_has_the_mean_confidence_and_a_removed_mention_leaves_none():
    nlp = pipeline("consistency")
    doc = nlp(doc_of(nlp, "<Brca1|GGP|0.8> binds Brca1 and <E(2|CHE|0.7>)"))
    assert [span._.confidence for span in doc.ents] == pytest.approx([0.8, 0.4, 0.7])
    assert len(confidence_keys(doc)) == 3


@pytest.mark.parametrize("seed", range(5))
def test_any_mentions_come_out_flat_and_balanced_with_the_callers_untouched(seed):
    chance, nlp = random.Random(seed), pipeline("consistency", "references")
    words = ["heart", "failure", "HF", "(", ")", "[", "]", ".", "Fig", "2", "Brca1", "\n"]
    docs, given = [], []
    for _ in range(150):
        doc, spans, at = (
            nlp.make_doc(" ".join(chance.choices(words, k=chance.randrange(30)))),
            [],
            0,
        )
        while (end := at + chance.randint(1, 4)) <= len(doc):
            if chance.random() < 0.5 and not doc[at].is_space and not doc[end - 1].is_space:
                spans.append(Span(doc, at, end, chance.choice(["A", "B", "MINE"])))
                if spans[-1].label_ != "MINE":
                    spans[-1]._.confidence = chance.random()
            at = end
        doc.ents = spans
        docs.append(doc)
        given.append([(s.start, s.end) for s in spans if s.label_ == "MINE"])
    for doc, own in zip(nlp.pipe(docs), given, strict=True):
        assert [(s.start, s.end) for s in doc.ents if s.label_ == "MINE"] == own
        predicted = [span for span in doc.ents if span.label_ != "MINE"]
        assert len(confidence_keys(doc)) == len(predicted)
        for span in predicted:
            assert 0 <= span._.confidence <= 1
            assert sum(map(span.text.count, "([")) == sum(map(span.text.count, ")]"))


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("At https://x.org/<BRCA1|GGP>/a <TP53|GGP>", "At https://x.org/BRCA1/a <TP53|GGP>"),
        ("At www.<PTEN|GGP>.org, doi:10.1000/<TP53|GGP>", "At www.PTEN.org, doi:10.1000/TP53"),
        ("<kit|GGP>@x.org on <Au|CHE>@<SiO2|CHE>", "kit@x.org on <Au|CHE>@<SiO2|CHE>"),
        ("Fig. <S2|GGP>, Tables <S1|GGP> and <S3|CELL>", "Fig. S2, Tables S1 and S3"),
        ("(Fig. 2), <S2|CELL> cells", None),
        ("<Parkinson|DIS> J, et al. on <Parkinson|DIS>", "Parkinson J, et al. on <Parkinson|DIS>"),
        (
            "Li and <Kit|GGP> (2003); <Ras|GGP> and <Kit|GGP>",
            "Li and Kit (2003); <Ras|GGP> and <Kit|GGP>",
        ),
        ("Fig. <S2|FIGURE|given>", None),
        ("<APC^2|GGP> and <Kras|GGP>^<G12D|VAR>", "<APC|GGP>^2 and <Kras|GGP>^<G12D|VAR>"),
    ],
)
def test_references(given, expected):
    check(pipeline("references"), given, expected)


@pytest.fixture
def findings(tmp_path):
    lists = {
        "signs": ("PHE", "obesity"),
        "diseases": (
            "DIS",
            "obesity\nasthma\nAbe syndrome\nBo syndrome\nCy syndrome\nchest pain disease",
        ),
        "phenotypes": ("PHE", "asthma\nseizure\nchest pain\nback pain\nleg pain\nlocked syndrome"),
    }
    for name, (_, terms) in lists.items():
        (tmp_path / f"{name}.txt").write_text(terms)
    nlp = pipeline("findings")
    terms = {n: {"label": label, "path": tmp_path / f"{n}.txt"} for n, (label, _) in lists.items()}
    nlp.get_pipe("findings").initialize(terms=terms)
    return pipeline("findings").from_bytes(nlp.to_bytes())


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("obesity", "PHE"),
        ("asthma", "DIS"),
        ("Seizures", "PHE"),
        ("pain in the chest", "PHE"),
        ("locked syndrome", "PHE"),
        ("elbow pain", "PHE"),
        ("Zed syndrome", "DIS"),
    ],
)
def test_findings_follow_the_first_list_with_the_term_or_else_its_words(findings, text, label):
    check(findings, f"She had <{text}|DIS>.", f"She had <{text}|{label}>.")


def test_findings_follow_long_forms_and_leave_other_mentions(findings):
    check(findings, "<back pain|DIS> (<BP|DIS>)", "<back pain|PHE> (<BP|PHE>)")
    check(findings, "<seizure|GGP> and <seizure|DIS|given>", None)


def test_findings_need_terms_of_two_labels():
    with pytest.raises(NearnerError, match="needs `terms` of DIS and of one other label"):
        pipeline("findings").get_pipe("findings").initialize()
