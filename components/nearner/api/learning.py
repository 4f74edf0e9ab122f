"""What `nearner.train` and `nearner.compare` share: the corpora, and the pipeline to build on."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from spacy.language import Language

from nearner.api import arguments
from nearner.api.arguments import Corpora, Pairs, PathName, Sources, logger
from nearner.pipes.assembly import Recipe
from nearner.pipes.loading import best_pipeline, describe
from nearner.training.inputs import Inputs, read_inputs


def recipe_of(
    base: PathName | None,
    config: PathName | None,
    gazetteer: Pairs | None = None,
    encoding: str | None = None,
) -> Recipe:
    file = None if config is None else arguments.path_of(config, "config")
    if base is None:
        base = best_pipeline()
        if file is None or (file.is_file() and b"paths.base" in file.read_bytes()):
            logger.info("Building on %s.", describe(base))
    paths: dict[str, list[Path]] = {}
    for name, path in arguments.terms_of(gazetteer, "--gazetteer", "NAME=FILE"):
        paths.setdefault(name, []).append(Path(path))
    return Recipe(str(arguments.path_of(base, "base")), file, paths, encoding)


def paths_of(recipe: Recipe, corpora: Iterable[object]) -> list[Path]:
    """The files and folders that a training reads."""
    lists = [path.expanduser() for paths in recipe.gazetteers.values() for path in paths]
    given = [one.path if isinstance(one, Language) else one for one in corpora]
    named = [Path(recipe.base), recipe.config, *lists, *given]
    return [path for path in named if isinstance(path, Path)]


def inputs_of(
    target: Corpora | None,
    source: Sources | None,
    label_map: Pairs | None,
    unlabelled: Corpora | None,
    keep_unannotated: bool,
    encoding: str | None,
) -> Inputs:
    return read_inputs(
        arguments.corpora_of(target, "target"),
        arguments.corpora_of(source, "source", pipelines=True),
        label_map=arguments.label_map_of(label_map),
        unlabelled=arguments.corpora_of(unlabelled, "unlabelled"),
        keep_unannotated=keep_unannotated,
        encoding=encoding,
    )
