"""The targets that do what a command does."""

import contextlib
import zlib
from dataclasses import replace
from pathlib import Path

from click.testing import CliRunner

from openrts.checks import check
from openrts.checks.running import RULE_FAILED
from openrts.cli import main
from openrts.formats.playfile import read_play
from openrts.report.timeline import Timeline
from openrts.scenario import load_scenario
from openrts.sim.play.expectations import run_play
from openrts.sim.play.game import Game
from tools.fuzz.harness import target, written
from tools.fuzz.samples import MANUAL, MAPS, MAPS_FOLDER, PLAYS, WHOLE_CASES

_PLAYED = load_scenario(MANUAL / "each-team-gets-a-tag-of-its-own.map", rules=[MANUAL / "rules.ini"])


@target(*PLAYS)
def fuzz_play(data: bytes, folder: Path) -> None:
    play = read_play(written(folder, "fuzzed.play.toml", data))
    run_play(_PLAYED, replace(play, frames=min(play.frames, 100)))


@target(*WHOLE_CASES, *MAPS)
def fuzz_check(data: bytes, folder: Path) -> None:
    scenario = load_scenario(written(folder, "fuzzed.map", data), engine=(None, "opents")[len(data) % 2])
    broken = [finding.message for finding in check(scenario) if finding.rule == RULE_FAILED]
    assert not broken, broken


@target(*WHOLE_CASES)
def fuzz_run(data: bytes, folder: Path) -> None:
    """Under an engine that merges repeated sections, with everything sent hunting halfway."""
    scenario = load_scenario(written(folder, "fuzzed.map", data), engine=("opents", "vinifera")[len(data) % 2])
    game = Game(scenario)
    game.subscribe(Timeline(scenario, lambda line: None, verbose=True))
    for kind in ("vehicle", "infantry", "aircraft"):
        game.order("hunt", frame=300, who={"kind": kind})
    game.step(600)
    game.finish()


def _invoke(*arguments: object) -> None:
    """Run a command as a user would. It may end with any status, but not by a bug."""
    result = CliRunner().invoke(main, list(map(str, arguments)), env={"OPENRTS_TRACEBACK": "1"}, catch_exceptions=False)
    assert "a bug in openrts" not in result.output, result.output
    assert f"[{RULE_FAILED}]" not in result.output, result.output


_CALLS = (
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
)


@target(*WHOLE_CASES, *[path.read_bytes() for path in sorted(MAPS_FOLDER.glob("*.map"))] * 20)
def fuzz_commands(data: bytes, folder: Path) -> None:
    command, *options = _CALLS[zlib.crc32(data) % len(_CALLS)]
    with contextlib.chdir(folder):
        _invoke(command, written(folder, "fuzzed.map", data), *options)
