"""What `nearner train --strategy out-domain` gains from `--unlabelled`, with no target label."""

from pathlib import Path
from pydoc_data.topics import topics
from statistics import mean

import nearner
from adapting import f1_on, run_trials, save_table
from nearner.cli.app import run_script
from nearner.formats.corpus import read_corpus
from nearner.formats.docbin import to_doc
from nearner.pipes.loading import blank_pipeline
from nearner.study.organisms.experiment import sources_for

BASE = "training/en_nearner_md"
ORGANISMS = tuple(f"corpus/deca/{name}.spacy" for name in ("fly", "mouse", "yeast"))
FIELDS = ("corpus/c1.spacy", "corpus/c2.spacy")


def held_out(files: tuple[str, ...], target: str) -> dict[str, list[float]]:
    """F1 without and with the target's text, on all of it and on its odd-numbered documents."""
    nlp, corpora = blank_pipeline(), {Path(file).stem: read_corpus(file) for file in files}
    source = [to_doc(record, nlp.vocab) for record in sources_for(corpora, target)]
    test = [to_doc(record, nlp.vocab) for record in corpora[target]]
    text = [nlp.make_doc(record.text) for record in corpora[target]]
    models = [
        nearner.train(source=source, strategy="out-domain", base=BASE, unlabelled=given)
        for given in (None, text)
    ]
    return {
        "all": [f1_on(model, test) for model in models],
        "odd": [f1_on(model, test[0::2]) for model in models],
    }


def outside_biology(*sources: str) -> list[int]:
    """The words of the Python manual, and the mentions found there without and with adapting."""
    nlp = blank_pipeline()
    paragraphs = {" ".join(part.split()) for page in topics.values() for part in page.split("\n\n")}
    text = [nlp.make_doc(part) for part in sorted(paragraphs) if len(part.split()) >= 40]
    counts = [sum(len(doc.text.split()) for doc in text)]
    for given in (None, text):
        model = nearner.train(source=sources, strategy="out-domain", base=BASE, unlabelled=given)
        counts.append(sum(len(doc.ents) for doc in nearner.tag(text, model=model)))
    return counts


def evaluate_unlabelled() -> None:
    tasks = [(files, Path(file).stem) for files in (ORGANISMS, FIELDS) for file in files]
    found = {target: scores for (_, target), scores in run_trials(held_out, tasks).items()}
    rows = {name.title(): found[name]["all"] for name in ("fly", "mouse", "yeast")}
    rows["Mean of the three"] = [mean(column) for column in zip(*rows.values(), strict=True)]
    for name in ("c1", "c2"):
        rows[name.title()] = found[name]["all"]
        rows[f"{name.title()}, odd-numbered documents"] = found[name]["odd"]
    head = ["Held out", "F1 without", "F1 with", "Gain"]
    save_table("unlabelled", head, ([name, a, b, f"{b - a:+.1f}"] for name, (a, b) in rows.items()))
    names = {ORGANISMS: "DECA", FIELDS: "C1 and C2", (BASE,): "The full pipeline"}
    counts = run_trials(outside_biology, list(names))
    head = ["Source", "Words", "Mentions without", "Mentions with"]
    save_table("outside", head, ([name, *counts[task]] for task, name in names.items()))


if __name__ == "__main__":
    run_script(evaluate_unlabelled)
