"""The feature matrix against a plain restatement of it, and what single families say."""

import numpy as np
import pytest

from nearner.crf.keys import mix
from nearner.features.extract import extract, family_blocks, template_seed
from nearner.features.family import SPELLINGS
from nearner.features.induction import induce
from nearner.formats.record import Record
from nearner.pipes.upstream import upstream_batches
from nearner.text.word_cache import word_texts

TEXT = "Type 1 diabetes (T1D) is rare. In T1D, PTPN22 varies [rheumatoid arthritis]."


def batch_of(nlp, *texts):
    return next(upstream_batches(nlp, "crf", [Record("", text) for text in texts]))


def keys_by_word(matrix):
    return [sorted(own.tolist()) for own in np.split(matrix.keys, matrix.starts[1:-1])]


def test_matrix_is_each_template_applied_within_its_sentence(trained):
    batch = batch_of(trained, TEXT, "", "One")
    families = [name for name in trained.get_pipe("crf").features if name != "long_form"]
    sentence = np.searchsorted(batch.sentence_starts, np.arange(len(batch)), "right").tolist()
    blocks = [block for name in ["bias", *families] for block in family_blocks(batch, name)]
    expected = [[] for _ in sentence]
    for names, values, window, _ in (block for block in blocks if block.values.dtype.kind != "f"):
        for t, column, offsets in (
            (t, c, o) for t in range(len(batch)) for c in range(len(names)) for o in window
        ):
            places = [t + offset for offset in offsets]
            inside = all(0 <= i < len(batch) and sentence[i] == sentence[t] for i in places)
            if inside and all(values[i, column] for i in places):
                key = template_seed(names[column], offsets)
                for i in places:
                    key = mix(np.uint64(key), np.uint64(values[i, column]))
                expected[t].append(key)
    matrix = extract(batch, families)
    assert keys_by_word(matrix) == [sorted(own) for own in expected]
    assert matrix.dense.shape == (len(batch), 8)


def test_short_forms_take_on_the_features_of_their_long_forms_head(trained):
    batch = batch_of(trained, TEXT)
    plain, more = (keys_by_word(extract(batch, ["word", *own])) for own in ([], ["long_form"]))
    words = word_texts(batch).tolist()
    assert [word for word, a, b in zip(words, plain, more, strict=True) if a != b] == ["T1D", "T1D"]
    assert set(more[words.index("T1D")]) - set(plain[words.index("T1D")]) < set(plain[2])


def marked(batch, family, name):
    (block,) = family_blocks(batch, family)
    return word_texts(batch)[block.values[:, block.names.index(name)] != 0].tolist()


def test_what_the_context_families_mark(trained):
    batch = batch_of(trained, "Open (never closed.", TEXT)
    assert marked(batch, "abbreviation", "long_form") == ["Type", "1", "diabetes"]
    assert " ".join(marked(batch, "parenthesis", "parenthesis")) == (
        "( never closed . ( T1D ) [ rheumatoid arthritis ]"
    )
    assert marked(batch, "gazetteer:disease", "disease.B")[-1] == "rheumatoid"
    assert marked(batch, "gazetteer", "gene.U") == ["PTPN22"]


@pytest.mark.parametrize(
    ("column", "words", "values"),
    [
        ("orthography", "PTPN11 Alpha IV mRNA 0 –", "A0 greek roman aA 0 -"),
        ("domain_prefix", "Hypertension hypo hemiplegia", "hyper  hemi"),
        ("domain_suffix", "arthritis kinases stenosis anaemia the", "itis ase osis aemia "),
    ],
)
def test_spellings(column, words, values):
    assert " ".join(map(SPELLINGS[column], words.split())) == values


def test_word_classes_group_words_by_their_neighbours_and_new_ones_by_their_letters():
    random = np.random.default_rng(0)
    stems = ["".join(random.choice(list("bcdfgklmnpr"), 5)) for _ in range(40)]
    frames = [("the enzyme {}ase cleaves it"), ("she suffered from {}itis badly")]
    texts = [frames[i % 2].format(random.choice(stems)) for i in range(2000)]
    classes = induce(texts, 6, [4, 500])
    enzyme, disease = classes.word_vectors([f"{stems[0]}ase", f"{stems[0]}itis"]).astype(float)
    for suffix, near, far in [("ase", enzyme, disease), ("itis", disease, enzyme)]:
        for word in [stems[1] + suffix, "Xyzzy" + suffix]:
            vector = classes.word_vectors([word])[0]
            assert vector @ near > vector @ far
    clusters = classes.word_clusters([f"{stems[0]}ase", f"{stems[1]}ase", f"{stems[0]}itis"])[:, 0]
    assert clusters[0] == clusters[1] != clusters[2]
