"""Every name, argument and flag that a release has promised keeps working. The list is in released_api.txt."""

import inspect
import pkgutil
import subprocess
import sys
import tomllib
from pathlib import Path

import click
import pytest

import openrts
from openrts.cli import main

LINES = Path(__file__).with_name("released_api.txt").read_text("utf-8").splitlines()
PROMISES = [line.split() for line in LINES if line and not line.startswith("#")]
EXAMPLE = Path(__file__).resolve().parents[1] / "maps" / "river-watch.map"


def promised(kind):
    rows = [(name, words) for each, name, *words in PROMISES if each == kind]
    assert rows
    return pytest.mark.parametrize(("name", "words"), rows, ids=[name for name, _ in rows])


@promised("call")
def test_a_call_written_for_a_release_still_binds(name, words):
    signature = inspect.signature(pkgutil.resolve_name(name))
    names = [word.rstrip("=") for word in words]
    positional = names[: names.index("*")] if "*" in names else names
    assert list(signature.parameters)[: len(positional)] == positional
    signature.bind(*positional, **dict.fromkeys(names[len(positional) + 1 :]))
    signature.bind(**{word: None for word in words if word != "*" and not word.endswith("=")})


@promised("members")
def test_a_module_or_class_still_has_its_members(name, words):
    owner = pkgutil.resolve_name(name)
    fields = {field for base in getattr(owner, "__mro__", ()) for field in inspect.get_annotations(base)}
    assert [word for word in words if word not in fields and not hasattr(owner, word)] == []


@promised("flags")
def test_a_command_still_has_its_flags(name, words):
    command = main.get_command(click.Context(main), name)
    assert set(words) - {flag for each in command.params for flag in (*each.opts, *each.secondary_opts)} == set()


def test_a_scenario_and_a_game_still_have_their_attributes():
    game = openrts.Game(openrts.load_scenario(EXAMPLE))
    assert (game.frame, game.outcome, game.snapshot().frame) == (0, "running", 0)
    assert (game.scenario.path, len(game.scenario.triggers)) == (EXAMPLE, 10)


@pytest.mark.parametrize(
    ("name", "home"),
    [
        ("check", "openrts.checks"),
        ("check_paths", "openrts.checks"),
        ("solve", "openrts.analysis.solve"),
        ("run_trials", "openrts.analysis.trials"),
    ],
)
def test_the_main_functions_import_from_the_package_itself(name, home):
    assert getattr(openrts, name) is pkgutil.resolve_name(f"{home}:{name}")


def test_every_exported_name_exists_and_is_listed():
    assert all(getattr(openrts, name) for name in openrts.__all__)
    assert set(openrts.__all__) <= set(dir(openrts))


def test_importing_the_checks_leaves_numba_alone():
    program = "import sys; from openrts import check, check_paths; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], timeout=300).returncode == 0


def test_solve_takes_a_scenario_and_its_witness_keeps_how_that_was_read(tmp_path):
    scenario = openrts.load_scenario(EXAMPLE, engine="opents")
    openrts.solve(scenario, "01000002", seed=3).write(tmp_path / "found.play.toml")
    written = tomllib.loads((tmp_path / "found.play.toml").read_text("utf-8"))
    assert (written["engine"], written["seed"]) == ("opents", 3)
    with pytest.raises(ValueError, match="has been read already"):
        openrts.solve(scenario, engine="ts")
