"""Learn word vectors and clusters from unlabelled text, such as your own PubMed files."""

from pathlib import Path
from typing import Annotated, Any

import typer
from tqdm import tqdm

from nearner.cli.app import run_script
from nearner.formats.reading import read_records
from nearner.pipes.loading import blank_pipeline
from nearner.training.saving import check_destination, save_pipeline


def learn_word_classes(
    output: Annotated[Path, typer.Argument(help="The folder of a pipeline that holds them.")],
    inputs: Annotated[list[Path], typer.Argument(help="Files or folders that `tag` can read.")],
) -> None:
    check_destination(output)
    nlp = blank_pipeline()
    pipe: Any = nlp.add_pipe("nearner_word_classes", "word_classes")
    texts = (record.text for path in inputs for record in read_records(path))
    pipe.fit(tqdm(texts, "Reading", unit=" documents", disable=None))
    save_pipeline(nlp, output)
    print(f"Saved word classes to {output}")


if __name__ == "__main__":
    run_script(learn_word_classes)
