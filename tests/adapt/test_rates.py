"""Adapting to unlabelled text, on a made-up language whose two fields spell names differently."""

import random
from dataclasses import replace

import pytest
import spacy

import nearner
from nearner.formats.record import Mention, Record
from study_helpers import ASSETS, blank_base, corpus_file

CLEAR = "the _ gene is expressed early"
LIKELY = ["we cloned _ mutants again", "loss of _ causes defects"]
VAGUE = ["they saw _ in the sample", "this depends on _ as before"]
PLAIN = "All samples were kept cold in {}, and were then weighed twice by two of us. " * 2


def field(seed, capitals, names=1.0, size=100):
    """A share of the documents repeat a name, and a share of the names are in capitals."""
    rng, records = random.Random(seed), []

    def word():
        return "".join(rng.choices("bcdfgklmnprstvaeiou", k=5))

    for number in range(size):
        name = word().upper() if rng.random() < capitals else word()
        slots = [(sentence, False) for sentence in [*VAGUE, *VAGUE]]
        if rng.random() < names:
            slots += [(sentence, True) for sentence in [*LIKELY, rng.choice(VAGUE)]]
            slots += [(CLEAR, True)] * (number % 2)
        slots += [(rng.choice(LIKELY), False)] * (number % 3 == 0)
        text, mentions = PLAIN.format(word(), word()).strip(), []
        for sentence, is_name in rng.sample(slots, len(slots)):
            before, after = sentence.capitalize().split("_")
            text += f" {before}"
            mentions += [Mention(len(text), len(text) + len(name), "GENE")] * is_name
            text += f"{name if is_name else word()}{after}."
        records.append(Record(f"{seed}-{number}", text, mentions))
    return records


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("rates")


@pytest.fixture(scope="module")
def train(folder):
    base, source = blank_base(folder), corpus_file(folder, "source", field(0, 0.85))
    return lambda **options: nearner.train(**{"source": source, "base": base, **options})


@pytest.fixture(scope="module")
def new_field(folder):
    return corpus_file(folder, "new", field(1, 0))


def found(nlp, file):
    return [[(e.start, e.end) for e in doc.ents] for doc in nearner.tag(file, model=nlp)]


def test_it_wins_back_the_recall_that_a_new_field_costs(train, new_field, folder):
    test = corpus_file(folder, "test", field(2, 0))
    plain, adapted = (nearner.evaluate(train(unlabelled=text), test) for text in (None, new_field))
    assert plain["ents_r"] < 0.7
    assert adapted["ents_f"] > plain["ents_f"] + 0.2


def test_no_label_of_the_text_is_read(train, new_field, folder):
    bare = corpus_file(folder, "bare", [replace(r, mentions=[]) for r in field(1, 0)])
    assert found(train(unlabelled=bare), new_field) == found(train(unlabelled=new_field), new_field)


@pytest.mark.filterwarnings("ignore::nearner.files.errors.NearnerWarning")
@pytest.mark.parametrize("share", [0.1, 0.7])
def test_text_that_really_has_fewer_mentions_gets_no_more(share, train, folder):
    text = corpus_file(folder, f"fewer{share}", field(3, 1, share))
    assert found(train(unlabelled=text), text) == found(train(), text)


def test_one_common_name_is_no_evidence_that_many_are_missed(train, folder):
    def with_one_name(record):
        name = record.text[record.mentions[0].start : record.mentions[0].end]
        return Record(record.id, record.text.replace(name, "gluto"))

    text = corpus_file(folder, "one", [with_one_name(record) for record in field(1, 0)])
    docs = nearner.tag(text, model=train(unlabelled=text))
    assert {span.text for doc in docs for span in doc.ents} == {"gluto"}


def test_text_from_outside_biology_changes_nothing():
    text = list(nearner.read(ASSETS / "outside/sentences.txt", format="lines"))
    with pytest.warns(nearner.NearnerWarning, match="changed nothing"):
        adapted = nearner.train(base="nearner", unlabelled=text)
    assert found(adapted, text) == found("nearner", text)


def test_a_trained_pipeline_is_adapted_in_a_copy_that_can_be_saved(train, new_field, tmp_path):
    source = train()
    before = found(source, new_field)
    nearner.train(source=source, unlabelled=new_field, output=tmp_path / "out")
    assert found(source, new_field) == before
    adapted = found(spacy.load(tmp_path / "out"), new_field)
    assert adapted == found(train(unlabelled=new_field), new_field) != before


@pytest.mark.parametrize("strategy", ["in-domain", "pool", "stack", "augment", "rank-prior"])
@pytest.mark.filterwarnings("ignore::nearner.files.errors.NearnerWarning")
def test_every_strategy_takes_it(strategy, train, new_field, folder):
    options = {"target": corpus_file(folder, "few", field(4, 0.85, size=80))}
    plain, adapted = (
        nearner.evaluate(train(strategy=strategy, unlabelled=text, **options), new_field)
        for text in (None, new_field)
    )
    assert adapted["ents_r"] > plain["ents_r"]


def test_compare_takes_it(new_field, folder, train):
    options = {"source": folder / "source.jsonl", "base": folder / "base", "strategy": "out-domain"}
    text = corpus_file(folder, "text", field(5, 0))

    def f1(unlabelled):
        results = nearner.compare(
            new_field, unlabelled=unlabelled, repeats=1, folds=2, jobs=1, **options
        )
        by_name = {one["name"]: one for one in results["targets"][0]["strategies"]}
        return by_name["out-domain"]["overall"]["f"]

    assert f1(text) > f1(None) + 0.2
