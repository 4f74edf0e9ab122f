"""The one way from raw text to features, for training, the study and tagging alike."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from spacy.language import Language
from spacy.tokens import Doc
from tqdm import tqdm

from nearner.features.documents import Document, documents_of
from nearner.files.errors import NearnerError
from nearner.formats.docbin import end_title, from_doc
from nearner.formats.record import Record
from nearner.pipes.base import Examples
from nearner.pipes.grouping import in_groups
from nearner.pipes.producers import Producers, nearest_inputs
from nearner.text.batch import Batch
from nearner.text.batch_cache import batch_of

#: The factories whose components are made anew for each corpus. They add nothing to the features.
LEARNT_FROM_LABELS = ("nearner_domain", "nearner_crf", "nearner_linker")
#: Nor do these, which only revise the mentions.
_REVISING = ("nearner_consistency", "nearner_findings", "nearner_references", "nearner_terms")


def records_of(get_examples: Examples | None) -> list[Record]:
    """The examples' text and gold mentions. Their tokens follow the gold, so they are dropped."""
    if get_examples is None:
        raise NearnerError("this component learns from examples; give `initialize` some")
    return [from_doc(example.reference) for example in get_examples()]


def upstream_batches(nlp: Language, component: str, records: Iterable[Record]) -> Iterator[Batch]:
    """Tokenize the texts and run the components that come before `component`, which reads them."""
    docs: Iterable[Doc] = (end_title(nlp.tokenizer(r.text), r.title_end) for r in records)
    # Disabled ones too: `spacy train` disables sourced components while it initialises the rest.
    for name, pipe in nlp.components[: nlp.component_names.index(component)]:
        if nlp.get_pipe_meta(name).factory not in LEARNT_FROM_LABELS + _REVISING:
            docs = pipe.pipe(docs) if hasattr(pipe, "pipe") else map(pipe, docs)
    inputs = getattr(nlp.get_pipe(component), "inputs", {})
    return (batch_of(group).read_by(Producers(nlp, component, inputs)) for group in in_groups(docs))


def has_general(nlp: Language, component: str) -> bool:
    return "general" in nearest_inputs(nlp, component)


def featurise(
    nlp: Language, component: str, families: Sequence[str], records: Sequence[Record]
) -> list[Document]:
    shown = tqdm(records, "Featurising", disable=None, delay=2, leave=False)
    batches = upstream_batches(nlp, component, shown)
    return list(documents_of(batches, records, families, has_general(nlp, component)))
