"""Score the demo's pipeline on the held-out documents, and save it with its model card."""

from pathlib import Path
from typing import Annotated

import spacy
import typer

from nearner.cli.app import run_script
from nearner.files.atomic import write_json
from nearner.formats.docbin import read_docbin
from nearner.pipes.assembly import crf_of
from nearner.study import cards
from nearner.training.card import model_card
from nearner.training.evaluation import evaluate, score_table
from nearner.training.saving import save_pipeline


def finish_sample(
    trained: Path,
    held_out: Path,
    output: Annotated[Path, typer.Argument(help="A folder named as the package, en_NAME.")],
    scores: Annotated[Path, typer.Argument(help="A JSON file for the held-out scores.")],
    study: Annotated[Path, typer.Option(help="Its configuration's cross-validation.")],
) -> None:
    nlp, records = spacy.load(trained), read_docbin(held_out)
    given, predicted = (evaluate(nlp, records, give_domain=give) for give in (True, False))
    right = sum(nlp(record.text)._.domain == record.domain for record in records)
    summary = (
        f"Sample result. On {len(records)} held-out documents, F1 is "
        f"{100 * given['ents_f']:.1f} with the domain given and {100 * predicted['ents_f']:.1f} "
        f"with it predicted (rightly for {right} of them)."
    )
    print(score_table(predicted), summary, sep="\n")
    results = {"sample": True, "domain_given": given, "domain_predicted": predicted}
    write_json(scores, {**results, "domains_right": right})

    nlp = spacy.load(trained)  # Afresh, without the held-out documents' words.
    table = f"{cards.cross_validated(study, crf_of(nlp).strategy)}\n\n{summary}"
    cards.describe_pipeline(nlp, output.name.removeprefix("en_"), cards.SAMPLE)
    save_pipeline(nlp, output, model_card(nlp, {"Scores": table}))


if __name__ == "__main__":
    run_script(finish_sample)
