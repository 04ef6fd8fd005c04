"""The targets that do what a command does."""

import contextlib
import zlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from click.testing import CliRunner

from openrts.checks import check
from openrts.checks.findings import RULE_FAILED
from openrts.cli import main
from openrts.formats.play import Play
from openrts.formats.playfile import read_play
from openrts.report.timeline import Timeline
from openrts.scenario import Scenario, load_scenario
from openrts.scenario.engines import ENGINE_NAMES
from openrts.sim.play.expectations import run_play
from openrts.sim.play.game import Game
from tools.fuzz.bundles import unbundled
from tools.fuzz.harness import target, written
from tools.fuzz.samples import CASE_MAP, CASE_PLAY, CASES, MAPS, MAPS_FOLDER, MODS, PLAY_OF_MAP, PLAYS

T = TypeVar("T")

_FRAMES = 600


def _one_of(choices: Sequence[T], data: bytes) -> T:
    """Choose by the input alone, so that a kept input shows its fault again."""
    return choices[zlib.crc32(data) % len(choices)]


def _case(data: bytes, scratch: Path) -> tuple[Scenario, Play]:
    folder = unbundled(data, scratch)
    play = read_play(folder / CASE_PLAY)
    scenario = load_scenario(folder / CASE_MAP, rules=play.rules, engine=play.engine)
    return scenario, replace(play, frames=min(play.frames, _FRAMES))


def _check(scenario: Scenario) -> None:
    broken = [finding.message for finding in check(scenario) if finding.rule == RULE_FAILED]
    assert not broken, broken


def _invoke(*arguments: object) -> None:
    """Run a command as a user would. It may end with any status, but not by a bug."""
    result = CliRunner().invoke(main, list(map(str, arguments)), env={"OPENRTS_TRACEBACK": "1"}, catch_exceptions=False)
    assert "a bug in openrts" not in result.output, result.output
    assert f"[{RULE_FAILED}]" not in result.output, result.output


@target(*PLAYS)
def fuzz_play(data: bytes, folder: Path) -> None:
    """Run a play file on the sound map that it names."""
    play = read_play(written(folder, "fuzzed.play.toml", data))
    if play.map and (sound := PLAY_OF_MAP.get(play.map.name)):
        scenario = load_scenario(sound.map, rules=sound.rules, engine=sound.engine)
        run_play(scenario, replace(play, frames=min(play.frames, _FRAMES)))


@target(*CASES)
def fuzz_check(data: bytes, folder: Path) -> None:
    _check(_case(data, folder)[0])


@target(*MAPS)
def fuzz_engines(data: bytes, folder: Path) -> None:
    """Check and run a map with the stand-in rules of any engine, which may be of the wrong game."""
    scenario = load_scenario(written(folder, "fuzzed.map", data), engine=_one_of((None, *ENGINE_NAMES), data))
    _check(scenario)
    Game(scenario).step(_FRAMES)


@target(*CASES)
def fuzz_run(data: bytes, folder: Path) -> None:
    """Replay a case, with everything sent hunting halfway."""
    scenario, play = _case(data, folder)
    game = Game.from_play(scenario, play)
    game.subscribe(Timeline(scenario, lambda line: None, verbose=True))
    for kind in ("vehicle", "infantry", "aircraft"):
        game.order("hunt", frame=_FRAMES // 2, who={"kind": kind})
    game.step(_FRAMES)
    game.finish()


_MAP_CALLS = (
    ("info",),
    ("check", "--format", "sarif"),
    ("show",),
    ("graph",),
    ("why", "win", "--frames", 200),
    ("why", "01000000", "--frames", 200),
    ("objects",),
    ("view", "--frames", 200, "--out", "page.html"),
    ("diff", MAPS_FOLDER / "river-watch.map"),
    ("solve", "--seconds", 1, "--goal", "01000000"),
    ("solve", "--seconds", 1),
    ("playtest", "--seconds", 1, "--out", "findings"),
)


@target(*CASES)
def fuzz_commands(data: bytes, folder: Path) -> None:
    command, *options = _one_of(_MAP_CALLS, data)
    with contextlib.chdir(unbundled(data, folder)):
        play = read_play(Path(CASE_PLAY))
        options += [word for path in play.rules for word in ("--rules", path)]
        _invoke(command, CASE_MAP, *options, *(("--engine", play.engine) if play.engine else ()))


_MOD_CALLS = (
    ("check", "--jobs", 1),
    ("check", "--jobs", 1, "--format", "sarif"),
    ("graph",),
    ("solve", "--jobs", 1, "--seconds", 0.1),
)


@target(*MODS)
def fuzz_mod(data: bytes, folder: Path) -> None:
    command, *options = _one_of(_MOD_CALLS, data)
    _invoke(command, unbundled(data, folder), *options)
