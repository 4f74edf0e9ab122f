"""Build the knowledge base of a config, and save it as a pipeline: a tokenizer and "linker"."""

from pathlib import Path
from typing import Annotated, Any

import typer
from spacy.util import load_config, load_model_from_config

from nearner.cli.app import run_script
from nearner.files.errors import InputError
from nearner.training.saving import check_destination, save_pipeline


def build_knowledge(
    config: Annotated[Path, typer.Argument(help="The resources.")] = Path("configs/knowledge.cfg"),
    assets: Annotated[Path, typer.Argument(help="The config's paths.assets.")] = Path("assets"),
    output: Annotated[Path, typer.Argument(help="A folder.")] = Path("training/knowledge"),
) -> None:
    check_destination(output)
    settings = load_config(config, overrides={"paths.assets": assets.as_posix()}, interpolate=True)
    if not (given := settings.get("initialize", {}).get("components", {}).get("linker")):
        raise InputError(config, None, "has no section [initialize.components.linker.sources]")
    # The saved pipeline must not need the resources again, even if it is initialised anew.
    settings["initialize"]["components"], settings["paths"] = {}, {}
    nlp = load_model_from_config(settings, auto_fill=True)
    linker: Any = nlp.get_pipe("linker")
    linker.initialize(**given)
    save_pipeline(nlp, output)
    for labels, (concepts, names) in linker.knowledge_base.sizes().items():
        print(f"{labels:<10}{concepts:>12,} concepts{names:>12,} names")


if __name__ == "__main__":
    run_script(build_knowledge)
