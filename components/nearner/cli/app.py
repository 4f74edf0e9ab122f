"""The `nearner` command: its subcommands, and how errors and warnings reach the terminal."""

from __future__ import annotations

import logging
import os
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import typer

import nearner
from nearner.cli.compare import compare
from nearner.cli.convert import convert
from nearner.cli.evaluate import evaluate
from nearner.cli.repeats import Command
from nearner.cli.select import select
from nearner.cli.summarize import summarize
from nearner.cli.tag import tag
from nearner.cli.train import train
from nearner.files.errors import NearnerError, NearnerWarning

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
_COMMANDS: list[Callable[..., None]] = [tag, summarize, convert, select, train, evaluate, compare]
for _command in _COMMANDS:
    app.command(cls=Command)(_command)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"nearner {nearner.__version__}")
        raise typer.Exit


@contextmanager
def _messages_shown() -> Iterator[None]:
    """Print what the Python functions log, on standard error."""
    logger, terminal = logging.getLogger("nearner"), logging.StreamHandler()
    logger.setLevel(logging.INFO)
    logger.addHandler(terminal)
    try:
        yield
    finally:
        logger.removeHandler(terminal)


@app.callback()
def _options(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Biomedical named entity recognition from little labelled data."""
    context.with_resource(_messages_shown())


def run(program: Callable[[], Any]) -> None:
    """Run a command-line program so that a user's fault ends in one line, not a traceback."""
    usual = warnings.formatwarning

    def brief(message: Any, category: type[Warning], *place: Any, **more: Any) -> str:
        if issubclass(category, NearnerWarning):
            return f"warning: {message}\n"
        return usual(message, category, *place, **more)

    warnings.formatwarning = brief  # type: ignore[assignment]
    try:
        program()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except NearnerError as error:
        sys.exit(f"error: {error}")
    except OSError as error:
        sys.exit(
            f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error}"
        )


def run_script(function: Callable[..., Any]) -> None:
    """Run one function as a program of its own, as the project's steps do."""
    script = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    script.command()(function)
    with _messages_shown():
        run(script)


def main() -> None:
    run(app)
