"""Train the helper taggers of a config, score them on held-out documents, and save the pipeline."""

from pathlib import Path
from typing import Annotated

import typer
from spacy.util import load_config, load_model_from_config

from nearner.cli.app import run_script
from nearner.files.atomic import write_json
from nearner.files.pairs import pairs
from nearner.formats.docbin import read_docbin
from nearner.pipes.loading import made_by
from nearner.study.helpers import train_helper
from nearner.training.saving import save_pipeline
from overrides import Overrides, overrides_of


def train_base(
    config: Path,
    output: Path,
    scores: Annotated[Path, typer.Argument(help="A JSON file for the held-out scores.")],
    corpus: Annotated[list[str], typer.Option(help="COMPONENT=DOCBIN, for each helper tagger.")],
    setting: Overrides = None,
) -> None:
    corpora = pairs(corpus, "--corpus", "COMPONENT=DOCBIN")
    overrides = overrides_of(setting)
    nlp = load_model_from_config(load_config(config, overrides=overrides), auto_fill=True)
    results = {}
    for name in made_by(nlp, "nearner_tagger"):
        print(f"Training {name} on {corpora[name]}", flush=True)
        results[name] = train_helper(nlp, name, read_docbin(corpora[name]))
        print("  held out:", ", ".join(f"{k} {100 * v:.2f}" for k, v in results[name].items()))
    save_pipeline(nlp, output)
    write_json(scores, results)


if __name__ == "__main__":
    run_script(train_base)
