"""Train a shipped pipeline: the domain `medline` on its corpora, beside the tagger of c1 and c2."""

from pathlib import Path
from typing import Annotated, Any

import spacy
import typer

from nearner.cli.app import run_script
from nearner.formats.docbin import read_docbin
from nearner.study.medline.training import (
    TrainingData,
    add_knowledge,
    fit_medline,
    untrained_pipeline,
    without_training_words,
)
from nearner.training.ready_words import ready_words
from nearner.training.saving import check_destination, save_pipeline
from overrides import Overrides, overrides_of


def train_medline(
    config: Path,
    corpora: Annotated[Path, typer.Argument(help="The converted corpora's folder `medline`.")],
    phenominer: Annotated[str, typer.Argument(help="A pipeline trained on C1 and C2.")],
    phenominer_corpus: Annotated[Path, typer.Argument(help="The DocBin that it was trained on.")],
    output: Path,
    dev: Annotated[bool, typer.Option(help="Learn from the development splits too.")] = True,
    setting: Overrides = None,
    knowledge: Annotated[str | None, typer.Option(help="A pipeline with a knowledge base.")] = None,
    without: Annotated[list[str] | None, typer.Option(help="A corpus to leave out.")] = None,
) -> None:
    check_destination(output)
    nlp = untrained_pipeline(config, overrides_of(setting))
    data = TrainingData.read(corpora, ["train", "dev"] if dev else ["train"]).without(without or [])
    print(f"Training on {len(data.records):,} documents, and made-up examples", flush=True)
    trained = spacy.load(phenominer, exclude=["gazetteer"])  # The base has the same one.
    fit_medline(nlp, data, trained, read_docbin(phenominer_corpus))
    if knowledge:
        add_knowledge(nlp, data, spacy.load(knowledge))
    saved: Any = without_training_words(nlp)
    if knowledge:  # The starter has no room for them.
        saved.tokenizer.ready = ready_words(nlp, (record.text for record in data.records))
    save_pipeline(saved, output)


if __name__ == "__main__":
    run_script(train_medline)
