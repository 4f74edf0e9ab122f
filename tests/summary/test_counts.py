"""The two tables against counts by brute force, and against SciPy."""

import random
from collections import Counter, defaultdict
from itertools import combinations

import pytest
from scipy.stats import chi2_contingency

from nearner.summary import store
from nearner.summary.counting import MOST_CONCEPTS


def random_corpus(seed):
    """Documents as lists of sentences, which are lists of a concept's number and its flag."""
    chance, flags = random.Random(seed), ["", "", "", "negated", "uncertain", "family"]

    def sentence():
        concepts = [min(int(chance.paretovariate(0.6)), 25) for _ in range(chance.randrange(6))]
        return [(concept, chance.choice(flags)) for concept in concepts]

    return [[sentence() for _ in range(chance.randint(1, 5))] for _ in range(80)]


def written(sentence):
    marks = (f"{{thing{n}|CHE X:{n} {flag} = name {n}}}" for n, flag in sentence)
    return f"We saw {' and '.join(marks)} today."


@pytest.mark.parametrize("seed", range(3))
def test_the_tables_agree_with_brute_force_and_scipy(seed, document, summarize, monkeypatch):
    monkeypatch.setattr(store, "_REMEMBERED_TERMS", 3)
    corpus = random_corpus(seed)
    records = [document(" ".join(map(written, one)), f"r{n}") for n, one in enumerate(corpus)]
    summary = summarize(records)

    flagged, documents = defaultdict(Counter), defaultdict(set)
    meetings, sentences = defaultdict(list), []
    for number, one in enumerate(corpus):
        for sentence in one:
            for concept, flag in sentence:
                flagged[f"X:{concept}"][flag] += 1
                documents[f"X:{concept}", flag == "negated"].add(f"r{number}")
            sentences.append({f"X:{n}" for n, flag in sentence if flag != "negated"})
            for pair in combinations(sorted(sentences[-1]), 2):
                meetings[pair].append(f"r{number}")

    assert list(summary.concepts[0])[:5] == ["id", "name", "label", "documents", "mentions"]
    assert sorted(row["id"] for row in summary.concepts) == sorted(flagged)
    for row in summary.concepts:
        flags, affirmed, negated = flagged[row["id"]], *(documents[row["id"], n] for n in (0, 1))
        assert int(row["documents"]) == len(affirmed)
        assert int(row["negated_documents"]) == len(negated)
        assert int(row["mentions"]) == flags.total() - flags["negated"]
        for flag in ("negated", "uncertain", "family"):
            assert int(row[f"{flag}_mentions"]) == flags[flag]
        assert set(row["example_documents"].split(" | ")) <= (affirmed or negated)
    order = [(int(row["documents"]), int(row["mentions"])) for row in summary.concepts]
    assert order == sorted(order, reverse=True)

    assert len(summary.pairs) == len(meetings) > 20
    for row in summary.pairs:
        a, b = sorted([row["id_a"], row["id_b"]])
        met = meetings[a, b]
        assert (int(row["documents"]), int(row["sentences"])) == (len(set(met)), len(met))
        cells = Counter((a in sentence, b in sentence) for sentence in sentences)
        table = [[cells[x, y] for y in (True, False)] for x in (True, False)]
        test = chi2_contingency(table, correction=False, lambda_="log-likelihood")
        sign = 1 if table[0][0] >= test.expected_freq[0][0] else -1
        expected = sign * test.statistic * len(set(met)) / len(met)
        assert float(row["association"]) == pytest.approx(expected, abs=0.006)
        assert row["example_document"] in met
        assert all(f"thing{one[2:]} " in row["example_sentence"] for one in (a, b))
    scores = [float(row["association"]) for row in summary.pairs]
    assert scores == sorted(scores, reverse=True) and scores[-1] < 0


def test_a_rare_pair_does_not_come_first_however_often_one_paper_repeats_it(document, summarize):
    records = [document("We gave {zork|CHE} for {quux|DIS}. " * 12)]
    records += [document("We gave {aspirin|CHE} for {gout|DIS}.") for _ in range(8)]
    records += [document("We gave {aspirin|CHE}. It was {gout|DIS}. No more.") for _ in range(4)]
    records += [document("Nothing here. Nor here.") for _ in range(50)]
    assert [row["name_a"] for row in summarize(records).pairs] == ["aspirin", "quux"]


def test_a_concept_that_is_only_negated_keeps_its_row_and_has_no_pair(document, summarize):
    summary = summarize([document("{Gout|DIS} with no {fever|PHE negated}.", "note")])
    row = summary.concepts[-1]
    assert (row["name"], row["documents"], row["negated_mentions"]) == ("fever", "0", "1")
    assert row["example_documents"] == "note"
    assert not summary.pairs
    assert "No mention is marked as negated" not in summary.page
    assert "No mention is marked as negated" in summarize([document("{Gout|DIS}.")]).page


def test_overlapping_mentions_do_not_pair(document, summarize):
    record = document("{Lung cancer|DIS} and {cough|PHE}.")
    record["entities"].append({"start": 0, "end": 4, "label": "ANA"})
    assert summarize([record]).partners == {("Lung cancer", "cough"), ("Lung", "cough")}


def test_a_short_form_does_not_pair_with_its_long_form(document, summarize):
    text = "{Fetal|ANA} {hemoglobin|GGP} ({HbF|GGP G:1}) eased {pain|PHE}, as {HbF|GGP G:1} does."
    partners = summarize([document(text)]).partners
    assert {pair for pair in partners if "HbF" in pair} == {("HbF", "pain")}


def test_a_title_is_a_sentence_and_a_name_is_never_cut(document, summarize):
    text = "On {gout|DIS} we gave {vitamin D. Forte|CHE} for {pain|PHE}."
    assert summarize([document(text, title_end=7)]).partners == {("pain", "vitamin D. Forte")}


def test_a_crowded_sentence_is_counted_but_gives_no_pairs(document, summarize):
    def listing(size, letter):
        return document("We saw " + ", ".join(f"{{{letter}{n}|GGP}}" for n in range(size)) + ".")

    summary = summarize([listing(300, "a"), listing(MOST_CONCEPTS, "b")])
    assert len(summary.concepts) == 300 + MOST_CONCEPTS
    assert len(summary.pairs) == MOST_CONCEPTS * (MOST_CONCEPTS - 1) // 2
    assert "give no pairs. Such sentences: 1." in summary.page


def test_a_huge_text_with_no_full_stop_gives_short_examples(document, summarize):
    summary = summarize([document("{gout|DIS} and {pain|PHE} and so on and on " * 5000)])
    assert summary.counts == {"gout": (1, 5000), "pain": (1, 5000)}
    assert len(summary.pairs[0]["example_sentence"]) <= 2000
    assert len(summary.page) < 50_000


def test_no_cell_is_a_formula(document, summarize):
    record = document("{=1+1|@L +X:1 = -2+3} and {@SUM(A1)|=L}\r\nthere\x00 \ud800.", "=cmd")
    summary = summarize([record])
    assert sorted(summary.named) == ["'-2+3", "'@SUM(A1)"] and len(summary.pairs) == 1
    for row in summary.concepts + summary.pairs:
        for column, cell in row.items():
            assert cell.isprintable()
            assert column == "association" or not cell.startswith(("=", "+", "-", "@"))
