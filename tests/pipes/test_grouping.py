"""Groups of Docs that pass from one component straight to the next."""

import pytest
import spacy
from spacy.language import Language

from nearner.pipes.grouping import Handover, in_groups
from nearner.text.batch_cache import Group
from pipe_helpers import TEXTS, results


def through(docs):
    yield from docs


def test_only_a_group_that_no_other_code_has_met_is_taken_over():
    group = Group(map(spacy.blank("en"), TEXTS))
    [taken] = in_groups(through(through(Handover(group))))
    assert taken is group
    [met] = in_groups(through(doc for doc in Handover(group)))
    assert met == group and met is not group
    assert [*in_groups(Handover(group), most_docs=2)] == [group[:2], group[2:]]
    next(begun := Handover(group))
    assert [*in_groups(begun)] == [group[1:]]


@Language.component("meddler")
def meddle(doc):
    """Changes to sentences, entities and short forms, which leave the words as they are."""
    if len(doc):
        doc[3].is_sent_start = True
        doc.ents = [*doc.ents[1:]]
        if len(doc.spans.get("abbreviations", ())):
            del doc.spans["abbreviations"][0]
    return doc


def test_results_are_those_of_single_docs_wherever_other_code_steps_in(whole_folder):
    nlp = spacy.load(whole_folder)
    for name in nlp.pipe_names:
        nlp.add_pipe("meddler", after=name)
        docs = list(nlp.pipe(TEXTS))
        for doc, text in zip(docs, TEXTS, strict=True):
            assert results(doc) == results(nlp(text)), name
        nlp.remove_pipe("meddler")


@pytest.mark.parametrize("batch_size", [1, 2, 1000])
def test_docs_may_be_changed_between_two_passes(whole_folder, batch_size):
    nlp = spacy.load(whole_folder)
    first = nlp.pipe(TEXTS, batch_size=batch_size)
    twice = list(nlp.pipe(map(meddle, first), batch_size=batch_size))
    assert [*map(results, twice)] == [results(nlp(meddle(nlp(text)))) for text in TEXTS]
