"""Negation and speculation on BioScope and on physical examinations, beside medspaCy's ConText."""

import json
import subprocess
import tempfile
from collections.abc import Sequence
from enum import Enum
from pathlib import Path
from typing import Annotated

import typer

from nearner.cli.app import run_script
from nearner.files.errors import NearnerError
from nearner.formats.benchmarks.bioscope import read_bioscope
from nearner.formats.benchmarks.physical_exam import read_physical_exam
from nearner.pipes.loading import load_pipeline
from nearner.study.benchmarks.assertion import (
    Answers,
    Passage,
    findings,
    own_answers,
    scoped_mentions,
    score_flag,
)
from nearner.text.flags import NEGATED, UNCERTAIN

BIOSCOPE, EXAMS = Path("assets/bioscope"), Path("assets/biocreative/physical-exam")


class Part(str, Enum):
    TUNING = "tuning"
    HELD_OUT = "held-out"


def peer_answers(python: Path, passages: Sequence[Passage]) -> Answers:
    asked = json.dumps([[p.text, p.spans, p.is_sentence] for p in passages])
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "flags.json"
        command = [python, Path(__file__).with_name("context_peer.py"), output]
        done = subprocess.run(command, input=asked, text=True, capture_output=True)
        if done.returncode:
            raise NearnerError(f"{python} could not run medspaCy:\n{done.stderr[-1000:]}")
        return json.loads(output.read_text("utf-8"))


def report(name: str, passages: Sequence[Passage], flags: Sequence[str], peer: Path | None) -> None:
    tools = {"nearner": own_answers(passages)}
    if peer:
        tools["ConText"] = peer_answers(peer, passages)
    right = [found for passage in passages for found in passage.flags]
    for flag in flags:
        print(f"{name}, {flag}: {sum(flag in found for found in right)} of {len(right)} mentions")
        for tool, answers in tools.items():
            # ConText keeps "if" apart from "possible"; BioScope's speculation has both.
            scores = score_flag(passages, answers, flag, ["hypothetical"] * (flag == UNCERTAIN))
            print(f"  {tool}:", "precision {p:.3f}, recall {r:.3f}, F1 {f:.3f}".format(**scores))


def main(
    model: Annotated[
        str, typer.Argument(help="It finds BioScope's mentions.")
    ] = "training/en_nearner_md",
    part: Annotated[Part, typer.Option(help="The rules were tuned on the other.")] = Part.HELD_OUT,
    peer: Annotated[
        Path | None, typer.Option(exists=True, help="A Python that has medspaCy installed.")
    ] = None,
) -> None:
    """Score nearner_assertion. Held out are BioScope's odd documents and the examinations' Dev."""
    is_held_out = part is Part.HELD_OUT
    documents = [
        *read_bioscope(BIOSCOPE / "abstracts.xml"),
        *read_bioscope(BIOSCOPE / "full_papers.xml"),
    ]
    passages = scoped_mentions(load_pipeline(model), documents[is_held_out::2])
    report("BioScope", passages, [NEGATED, UNCERTAIN], peer)
    exams = read_physical_exam(EXAMS / ("Dev.tsv" if is_held_out else "Train.tsv"))
    report("Examinations, whole spans", findings(exams), [NEGATED], peer)
    report("Examinations, last words", findings(exams, last_word=True), [NEGATED], peer)


if __name__ == "__main__":
    run_script(main)
