"""The sentences of `sentences.txt`, however they are tokenised, spaced or capitalised."""

import re
from pathlib import Path

import pytest
import spacy

from nearner.pipes.loading import blank_pipeline
from nearner.text.flags import FLAGS

LINES = [
    line.replace("\\n", "\n")
    for line in Path(__file__).with_name("sentences.txt").read_text("utf-8").splitlines()
    if line and not line.startswith("#")
]
MENTION = re.compile(r"\{(?:([nuf]+):)?([^}]*)\}")


def marked(nlp, line):
    """A Doc with the line's mentions, and the flags that each should get."""
    text, bounds, wanted, end = "", [], [], 0
    for match in MENTION.finditer(line):
        text += line[end : match.start()]
        bounds.append((len(text), len(text) + len(match[2])))
        text, end = text + match[2], match.end()
        wanted.append(match[1] or "")
    doc = nlp.make_doc(text + line[end:])
    doc.ents = [doc.char_span(*span, "FINDING", alignment_mode="expand") for span in bounds]
    return doc, wanted


def flags(doc):
    return ["".join(flag[0] for flag in FLAGS if span._.get(flag)) for span in doc.ents]


def wrong(nlp, lines):
    docs, wanted = zip(*(marked(nlp, line) for line in lines), strict=True)
    found = map(flags, nlp.pipe(docs))
    return [
        (line, got) for line, got, right in zip(lines, found, wanted, strict=True) if got != right
    ]


def pipeline(nlp, *earlier):
    for factory in [*earlier, "nearner_assertion"]:
        nlp.add_pipe(factory)
    return nlp


def outside_flags(change, line):
    """`change` done to all of the line but its markup."""
    parts = re.split(r"(\{(?:[nuf]+:)?|\})", line)
    return "".join(part if n % 2 else change(part) for n, part in enumerate(parts))


@pytest.fixture(scope="module")
def nlp():
    return pipeline(blank_pipeline())


def test_without_sentence_marks(nlp):
    assert len(LINES) > 250
    assert wrong(nlp, LINES) == []


def test_with_sentence_marks():
    assert wrong(pipeline(blank_pipeline(), "nearner_sentences"), LINES) == []


def test_with_spacys_tokenizer():
    assert wrong(pipeline(spacy.blank("en")), LINES) == []


def test_in_capitals(nlp):
    """In capitals, nothing but its neighbours tells NO the chemical from the word."""
    assert wrong(nlp, [outside_flags(str.upper, line) for line in LINES]) == []


def test_with_spaces_beside_punctuation(nlp):
    def spaced(text):
        return re.sub(r"([^\w\s])", r"  \1 ", text)

    assert wrong(nlp, [outside_flags(spaced, line) for line in LINES]) == []


def test_each_alone_gives_what_a_batch_gives(nlp):
    assert [miss for line in LINES for miss in wrong(nlp, [line])] == wrong(nlp, LINES)
