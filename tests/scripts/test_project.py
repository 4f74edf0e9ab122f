"""project.yml: the workflow `demo` runs, and every command is well formed."""

import json
import runpy
import shlex
import shutil
import sys
import zipfile
from pathlib import Path

import pytest
import spacy
import typer
from weasel.cli import run as weasel_run
from weasel.util import load_project_config

from nearner.cli import app
from nearner.study.comparison.results import load_results
from nearner.study.report.answer import SAMPLE

ROOT = Path(__file__).parents[2]
PROJECT = load_project_config(ROOT)
COMMANDS = {command["name"]: command for command in PROJECT["commands"]}
#: Each point of these grids costs a fit, and takes the same path through the code.
FEWER_POINTS = {
    "comparison.followups._SHARES": (1 / 2,),
    "organisms.held_out.PENALTIES": (0.0, 2.0),
    "organisms.held_out.CURVE_B": (1.0,),
    "organisms.held_out.CURVE_TOP": (100,),
}


def run_here(line, capture=False):
    """Run a line of project.yml in this process, which saves importing spaCy for each."""
    _, *arguments = line
    is_module = arguments[0] == "-m"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "argv", arguments[is_module:])
        with pytest.raises(SystemExit) as stopped:
            (runpy.run_module if is_module else runpy.run_path)(sys.argv[0], run_name="__main__")
    assert not stopped.value.code, line


def test_the_demo_runs_and_then_has_nothing_left_to_do(tmp_path, monkeypatch, capsys):
    shutil.copy(ROOT / "project.yml", tmp_path)
    for folder in ("scripts", "configs", "assets/sample"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for name in ("immune", "cardiac"):  # Just enough documents for ten folds.
        file = tmp_path / f"assets/sample/{name}.txt"
        documents = file.read_text("utf-8").split("\n\n")[:10]
        file.write_text("\n\n".join(documents) + "\n", "utf-8")
    for grid, points in FEWER_POINTS.items():
        monkeypatch.setattr(f"nearner.study.{grid}", points)
    monkeypatch.setattr(weasel_run, "run_command", run_here)
    # pip builds the wheel with the setuptools that is installed. It reads this 0 as "no isolation".
    monkeypatch.setenv("PIP_NO_BUILD_ISOLATION", "0")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    weasel_run.project_run(tmp_path, "demo")

    for name in PROJECT["workflows"]["demo"]:
        assert all((tmp_path / path).exists() for path in COMMANDS[name].get("outputs", []))
    results = load_results(tmp_path / "demo/metrics/study")
    assert [target.name for target in results.targets] == ["immune", "cardiac"]
    assert all(target.best.overall.f > 0.5 for target in results.targets)
    assert json.loads((tmp_path / "demo/metrics/held-out.json").read_text())["sample"]
    report = (tmp_path / "demo/metrics/report.html").read_text("utf-8")
    assert SAMPLE in report and "generalizability" in report.lower()
    (wheel,) = (tmp_path / "demo/packages").iterdir()
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "installed")
    (config,) = (tmp_path / "installed").rglob("config.cfg")
    doc = spacy.load(config.parent)("A variant of PTPN22 raises the risk of rheumatoid arthritis.")
    assert [span.label_ for span in doc.ents] == ["GGP", "DIS"]

    capsys.readouterr()
    weasel_run.project_run(tmp_path, "demo")
    assert capsys.readouterr().out.count("nothing changed") == len(PROJECT["workflows"]["demo"]) - 1


def program_of(script, monkeypatch):
    """The command line that a script offers."""
    program = typer.Typer()
    monkeypatch.setattr(app, "run_script", program.command())
    runpy.run_path(str(ROOT / script), run_name="__main__")
    return typer.main.get_command(program)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_commands_arguments_are_ones_that_its_programs_take(name, monkeypatch):
    for line in COMMANDS[name]["script"]:
        match shlex.split(line)[1:]:
            case ["-m", "spacy", command, *arguments]:
                program = typer.main.get_command(spacy.cli.app).commands[command]
            case ["-m", "nearner", command, *arguments]:
                program = typer.main.get_command(app.app).commands[command]
            case [script, *arguments]:
                program = program_of(script, monkeypatch)
        monkeypatch.chdir(ROOT)
        assert program.make_context(name, list(arguments)).params or not arguments, line
        for argument in arguments:
            if argument.startswith(("configs/", "assets/sample", "assets/published")):
                assert (ROOT / argument).exists(), line


def test_what_a_command_depends_on_is_there_or_is_made_before_it():
    made = [Path("training/code.sha256"), *(Path(asset["dest"]) for asset in PROJECT["assets"])]
    in_workflows = [*PROJECT["workflows"]["all"], *PROJECT["workflows"]["demo"]]
    for name in dict.fromkeys([*in_workflows, *COMMANDS]):
        for needed in map(Path, COMMANDS[name].get("deps", [])):
            is_source = needed.parts[0] in ("configs", "assets") and (ROOT / needed).exists()
            assert is_source or any(path.is_relative_to(needed) for path in made), (name, needed)
        made += map(Path, COMMANDS[name].get("outputs", []))


@pytest.mark.skipif(sys.platform == "win32", reason="the benchmarks measure memory as Unix does")
def test_the_scripts_that_no_command_runs_load(monkeypatch):
    lines = " ".join(line for command in COMMANDS.values() for line in command["script"])
    for path in sorted(ROOT.glob("scripts/*/*.py")):
        if path.name not in lines and "run_script(" in path.read_text("utf-8"):
            assert program_of(path, monkeypatch).callback, path
