"""`nearner select` and `nearner.select`."""

import json
import math
import random
import tracemalloc
from collections import Counter
from dataclasses import replace

import pytest
import spacy

import nearner
from nearner.formats.corpus import read_corpus
from nearner.formats.record import Record
from nearner.formats.writers import write_records
from nearner.selection.pool import temporary_pool
from study_helpers import ASSETS, corpus_file, marked, sample

NAMES = ["ALPHA", "BETA", "GAMMA", "DELTA"]


@pytest.fixture(scope="module")
def ruler():
    """A pipeline that is not nearner's, and gives no confidence."""
    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "X", "pattern": name} for name in NAMES])
    return nlp


def pool_file(folder, name="pool", **texts):
    return corpus_file(folder, name, [Record(id, text) for id, text in texts.items()])


def ids(chosen):
    return [one["id"] for one in chosen]


@pytest.mark.parametrize("seed", range(5))
def test_the_order_is_that_of_valuing_every_document_at_every_pick(seed):
    rng = random.Random(seed)
    left = {
        str(n): (rng.randint(100, 300), {str(rng.randrange(150)): rng.random() for _ in range(6)})
        for n in range(60)
    }
    with temporary_pool() as pool:
        for id, (words, doubts) in left.items():
            pool.add(Record(id, f"w{id} " * words), doubts)
        order = [record.id for record in pool.best_first()]
    holders = Counter(name for _, doubts in left.values() for name in doubts)
    for id in order:
        worths = {
            other: sum(doubt * math.sqrt(holders[name]) for name, doubt in doubts.items()) / words
            for other, (words, doubts) in left.items()
        }
        assert worths[id] == pytest.approx(max(worths.values()))
        for name in left.pop(id)[1]:
            holders[name] = 0
    assert not left


def test_the_pool_is_not_held_in_memory():
    tracemalloc.start()
    with temporary_pool() as pool:
        for n in range(3000):
            pool.add(Record(str(n), f"word{n} " * 200), {f"name{n}": 1, f"other{n}": 1})
        next(pool.best_first())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 500_000  # The texts alone have ten times that.


def test_a_second_document_on_the_same_names_waits(ruler, tmp_path):
    pool = pool_file(
        tmp_path, a="ALPHA binds BETA.", b="Without BETA, ALPHA fails.", c="GAMMA.", d="Nothing."
    )
    assert ids(nearner.select(pool, model=ruler, n=2)) in (["a", "c"], ["b", "c"])


def test_names_that_are_annotated_count_for_less(ruler, tmp_path):
    pool = pool_file(tmp_path, a="ALPHA binds BETA.", c="GAMMA.")
    done = corpus_file(
        tmp_path, "done", [marked("x", "Alpha or Beta", ("Alpha", "X"), ("Beta", "X"))]
    )
    assert ids(nearner.select(pool, model=ruler, n=1)) == ["a"]
    assert ids(nearner.select(pool, model=ruler, n=1, exclude=done)) == ["c"]


@pytest.mark.parametrize(
    "change",
    [
        lambda r: r,
        lambda r: replace(r, id="other", text=r.text.upper().replace(" ", "  ")),
        lambda r: replace(r, id="other", text=r.text.replace("the ", "a ", 1) + " Copyright."),
        lambda r: replace(r, text="Only the title was annotated."),
    ],
)
def test_an_annotated_document_is_known_by_its_text_or_its_pmid(change, tmp_path):
    records = [Record(f"1234500{n}", r.text) for n, r in enumerate(sample("immune", 4))]
    done = corpus_file(tmp_path, "done", [change(records[0])])
    chosen = nearner.select(corpus_file(tmp_path, "pool", records), n=3, exclude=done)
    assert sorted(ids(chosen)) == [record.id for record in records[1:]]


def test_a_stock_sentence_does_not_make_two_documents_one(tmp_path):
    stock = " This journal asks its authors to assign a level of evidence to each article" * 3
    first, second = (replace(r, text=r.text + stock) for r in sample("immune", 2))
    done = corpus_file(tmp_path, "done", [first])
    model = nearner.train(done, base="nearner", strategy="in-domain")
    chosen = nearner.select(corpus_file(tmp_path, "pool", [second]), model=model, n=1, exclude=done)
    assert ids(chosen) == [second.id]


def test_row_numbers_are_not_taken_for_pmids(ruler, tmp_path):
    pool = pool_file(tmp_path, **{"1": "ALPHA binds BETA."})
    done = pool_file(tmp_path, "done", **{"1": "Another text altogether."})
    assert ids(nearner.select(pool, model=ruler, n=1, exclude=done)) == ["1"]


def test_what_the_model_learnt_from_is_never_chosen(trained, tmp_path, corpora):
    with pytest.warns(nearner.NearnerWarning, match="only 5 distinct"):
        chosen = nearner.select(ASSETS / "sample/immune.txt", model=trained, n=30)
    assert {one["text"] for one in chosen} == {record.text for record in corpora["immune"][25:]}


def test_copies_and_empty_records_are_not_chosen(ruler, tmp_path):
    text = sample("immune")[0].text + " ALPHA."
    records = [Record("a", text), Record("b", text), Record("c", text + " BETA."), Record("d", " ")]
    pool = corpus_file(tmp_path, "pool", [*records, Record("e", "", deleted=True)])
    with pytest.warns(nearner.NearnerWarning, match="only 1 distinct"):
        assert ids(nearner.select(pool, model=ruler)) == ["c"]


def test_neither_the_pools_labels_nor_its_order_matter(tmp_path):
    records = sample("cardiac", 12)
    bare = [replace(record, mentions=[]) for record in reversed(records)]
    pools = corpus_file(tmp_path, "a", records), corpus_file(tmp_path, "b", bare)
    first, second = (nearner.select(pool, model="nearner", n=5) for pool in pools)
    assert first == second


def test_docs_that_the_same_pipeline_makes_on_the_way_stay_usable(ruler):
    kept = []

    def docs():
        for n in range(1200):
            kept.append(ruler.make_doc(f"unheard{n} ALPHA"))
            yield kept[-1]

    assert len(nearner.select(docs(), model=ruler, n=2)) == 2
    assert [doc[0].text for doc in kept] == [f"unheard{n}" for n in range(1200)]


def test_the_command_writes_what_tag_would_best_first(command, tmp_path):
    pool = corpus_file(tmp_path, "pool", sample("cardiac", 12))
    status, out, said = command("select", pool, "-m", "nearner", "-n", 4)
    assert status == 0
    assert "Selected 4 document(s)" in said
    chosen = [json.loads(line) for line in out.splitlines()]
    assert chosen == nearner.select(pool, model="nearner", n=4)
    tagged = command("tag", pool, "-m", "nearner")[1].splitlines()
    assert set(out.splitlines()) <= set(tagged)
    assert all(one["entities"] for one in chosen)


@pytest.mark.filterwarnings("ignore::nearner.files.errors.NearnerWarning")
@pytest.mark.parametrize("to", [None, "brat", "doccano", "bioc", "pubtator", "label-studio"])
def test_each_tools_format_can_be_excluded_next_time(to, command, tmp_path):
    pool, out = corpus_file(tmp_path, "pool", sample("cardiac", 6)), tmp_path / "next"
    options = ["--to", to] if to else []
    assert command("select", pool, "-m", "nearner", "-n", 3, "-o", out, *options)[0] == 0
    first = {doc.text for doc in nearner.read(out)}
    rest = {one["text"] for one in nearner.select(pool, model="nearner", n=3, exclude=out)}
    assert len(first | rest) == 6


@pytest.mark.parametrize("to", ["jsonl", "brat"])
def test_corrections_are_never_written_over(to, command, tmp_path):
    pool, out = corpus_file(tmp_path, "pool", sample("cardiac", 6)), tmp_path / "next"
    arguments = "select", pool, "-m", "nearner", "-n", 3, "-o", out, "--to", to
    assert command(*arguments)[0] == 0
    corrected = next(out.glob("*.ann")) if to == "brat" else out
    corrected.write_text("".join(corrected.read_text().splitlines(keepends=True)[1:]))
    before = read_corpus(out)
    assert command(*arguments)[0].startswith("error: ")
    assert read_corpus(out) == before


def test_a_bad_record_is_named_and_the_rest_are_read(ruler, tmp_path):
    write_records([Record("a", "ALPHA.")], pool := tmp_path / "pool.jsonl")
    pool.write_text(pool.read_text() + '{"id": "b"\n{"id": "c", "text": "BETA."}\n')
    with pytest.warns(nearner.NearnerWarning, match=r"pool.jsonl.*line 2"):
        assert sorted(ids(nearner.select(pool, model=ruler, n=2))) == ["a", "c"]


def test_a_model_that_finds_nothing_draws_a_warning(ruler, tmp_path):
    with pytest.warns(nearner.NearnerWarning, match="choice is random"):
        nearner.select(pool_file(tmp_path, a="Nothing."), model=ruler, n=1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"n": 0}, "from 1 to 10000"),
        ({"to": "brat"}, "give that too"),
        ({"labels": "Y"}, "unknown label 'Y'"),
        ({"exclude": "absent.jsonl"}, "absent.jsonl"),
        ({"exclude": "pool.jsonl"}, "nothing is left to select"),
        ({"output": "pool.jsonl"}, "both an input and the output"),
    ],
)
def test_mistakes_are_explained(options, message, ruler, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(nearner.NearnerError, match=message):
        nearner.select(pool_file(tmp_path, a="ALPHA."), model=ruler, **options)
