"""Save a trained Medline pipeline under its name, with its model card."""

import json
from pathlib import Path
from typing import Annotated

import spacy
import typer

from nearner.cli.app import run_script
from nearner.files.errors import NearnerError
from nearner.formats.benchmarks.manifest import read_manifest
from nearner.study import cards
from nearner.study.medline import id_scores
from nearner.study.medline.scores import markdown
from nearner.training.card import model_card
from nearner.training.saving import save_pipeline

STARTER_BYTES = 20_000_000


def finish_medline(
    trained: Path,
    output: Path,
    manifest: Annotated[Path, typer.Option(help="The manifest of corpora.")],
    scores: Annotated[Path, typer.Option(help="What score_medline.py wrote.")],
    study: Annotated[Path, typer.Option(help="The cross-validation of its c1 and c2.")],
    texts: Annotated[Path, typer.Option(help="Abstracts to time it on.")],
    peer_corpus: Annotated[Path, typer.Option(help="A DocBin for the timed peer's labels.")],
    ids: Annotated[Path | None, typer.Option(help="What score_medline.py wrote of ids.")] = None,
) -> None:
    nlp = spacy.load(trained)
    if has_gazetteers := "gazetteer" in nlp.pipe_names:
        cards.describe_pipeline(nlp, "nearner_md", "Biomedical mentions, with ontology ids.")
    else:
        size = sum(file.stat().st_size for file in trained.rglob("*") if file.is_file())
        if size > 0.99 * STARTER_BYTES:
            raise NearnerError(f"the starter takes {size:,} bytes; lower `most_features`")
        description = "Biomedical mentions, with no set-up and no ids."
        cards.describe_pipeline(nlp, "nearner_starter", description)
    table = markdown(json.loads(scores.read_text()))
    of_ids = ids and f"{cards.IDS_METHOD}\n\n{id_scores.markdown(json.loads(ids.read_text()))}"
    sections = {
        "Data, credits and licences": cards.data(read_manifest(manifest), has_gazetteers),
        "Scores in the domain medline": f"{cards.MEDLINE_METHOD}\n\n{table}",
        **({"Scores of the ids": of_ids} if of_ids else {}),
        "Scores in the domains c1 and c2": cards.cross_validated(study, "augment"),
        "Speed": cards.speed(spacy.load(trained), texts, [peer_corpus]),
        "Limits": cards.LIMITS,
    }
    save_pipeline(nlp, output, model_card(nlp, sections))


if __name__ == "__main__":
    run_script(finish_medline)
