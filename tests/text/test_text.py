"""The tokenizer, sentences, abbreviations and lemmas."""

import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.vocab import Vocab

from nearner.text import word_cache
from nearner.text.abbreviations import BRACKETS, find_definitions, find_occurrences
from nearner.text.batch import Batch
from nearner.text.lemmas import lemma
from nearner.text.sentences import sentence_spans
from nearner.text.tokenizer import Tokenizer
from nearner.text.words import split_words

tokenizer = Tokenizer(Vocab())


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text() | st.text("aB1_-. \n\t\x1c\x00") | st.text("e\u0301\u0345\xa0 _٣😀"))
def test_tokens_keep_the_text_and_agree_with_the_words(text):
    doc = tokenizer(text)
    assert doc.text == text
    assert [token.text for token in doc if not token.text.isspace()] == split_words(text)


def test_words_are_right_after_a_memory_zone_and_beyond_the_limit(monkeypatch):
    monkeypatch.setattr("nearner.text.tokenizer.LIMIT", 20)
    chance, own = random.Random(0), Tokenizer(Vocab())
    for _ in range(40):
        with own.vocab.memory_zone():
            for _ in range(3):  # "X" and "det" are among spaCy's symbols, which have no hash.
                words = [f"w{chance.randrange(30)}" for _ in range(6)] + ["X", "det"]
                assert [token.text for token in own(" ".join(words))] == words
    assert len(own.vocab.strings) == len(Vocab().strings)


def test_all_punctuation_splits():
    words = ["p53", "-", "deficient", "BRCA1", "/", "2", "(", "TNFα", ",", "0", ".", "5", "%", ")"]
    assert [token.text for token in tokenizer("p53-deficient BRCA1/2 (TNFα, 0.5%)")] == words


def test_half_a_surrogate_pair_keeps_the_offsets():
    assert tokenizer("a\ud800 b").text == "a\ufffd b"


@pytest.mark.parametrize(
    "sentences",
    [
        ["It grew in E. coli.", "The mice (p < 0.05) died.", "mRNA rose.", "p53 fell!"],
        ["Some drugs, e.g. ACE inhibitors, vs. Placebo, as in Fig. A2.", "A second one."],
        ["They lack vitamin D.", "The p.R117H and c.A12 alleles came from the U.S.A. in 1990."],
        ["(It was rare.)", "Was it inherited?", "No TNF-? RNA was found by Smith et al. (Nature)."],
        ["A title without a stop", "\nThe text is wrapped at\nPTPN11 and\nhere", "\n\nand ends."],
    ],
)
def test_sentences(sentences):
    text = " ".join(sentences)
    assert [text[a:b] for a, b in sentence_spans(text)] == [s.strip() for s in sentences]


def abbreviations(text):
    words = split_words(text)
    definitions = find_definitions(words, [i for i, word in enumerate(words) if word in BRACKETS])
    found = find_occurrences(words, definitions)
    return [("".join(words[a:b]), " ".join(words[c:d])) for a, b, c, d in found]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("with type 1 diabetes (T1D; n=4) and T1D", [("T1D", "type 1 diabetes")] * 2),
        ("in cystic fibrosis [CF]", [("CF", "cystic fibrosis")]),
        ("of interleukin 2 ( IL - 2 )", [("IL-2", "interleukin 2")]),
        ("red cells (RCs), one RC", [("RCs", "red cells"), ("RC", "red cells")]),
        (
            "mitral stenosis (MS), MS. multiple sclerosis (MS)",
            [("MS", "mitral stenosis")] * 2 + [("MS", "multiple sclerosis")],
        ),
        ("in nine patients (n=9), (1990) or (XYZ) and (", []),
        ("It was mild. Stenosis (MS)", []),
    ],
)
def test_abbreviations(text, expected):
    assert abbreviations(text) == expected


def test_lemmas():
    words = "Anomalies mice stenoses viruses vertebrae genes elevated is AIDS fibrosis affected"
    bases = "anomaly mouse stenosis virus vertebra gene elevate be aids fibrosis affect"
    assert [lemma(word) for word in words.split()] == bases.split()


def test_word_cache_is_right_and_bounded(monkeypatch):
    monkeypatch.setattr(word_cache, "LIMIT", 50)
    asked = []
    cache = word_cache.WordCache(
        lambda words: (asked.extend(words), np.array([*map(len, words)]))[1]
    )
    chance = random.Random(0)
    for _ in range(30):
        words = ["x" * chance.randint(1, 200) for _ in range(20)]
        assert cache(Batch([tokenizer(" ".join(words))])).tolist() == [*map(len, words)]
    assert len(set(asked)) < len(asked) < 600


def test_threads_share_the_tokenizer_and_a_word_cache(monkeypatch):
    monkeypatch.setattr(word_cache, "LIMIT", 3000)
    cache, own = word_cache.WordCache(lambda words: np.array(words, object)), Tokenizer(Vocab())

    def is_right(seed):
        words = [f"w{number}" for number in random.Random(seed).sample(range(20_000), 300)]
        return cache(Batch([own(" ".join(words))])).tolist() == words

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(is_right, range(200)))
