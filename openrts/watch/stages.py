"""The slow work after a save, which runs in the worker. Only there is the simulator imported."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from openrts.checks import Finding
from openrts.formats.errors import InputError
from openrts.formats.play import Play
from openrts.formats.playfile import read_play
from openrts.formats.settings import Settings
from openrts.scenario import Scenario, load_scenario


class Drawing(NamedTuple):
    html: str
    trouble: str = ""  # why it has no replay


def must_compile() -> bool:
    from openrts.sim.play import game

    return game.must_compile()


def draw_page(
    path: Path, play_file: Path | None, flags: dict[str, Any], findings: Sequence[Finding], edition: str
) -> Drawing:
    """Make the page as `view` would. If the play file no longer fits the map, the page goes without a replay."""
    from openrts.report.view import render_page
    from openrts.report.view_replay import record_replay

    plain = Play(map=path, **flags)
    try:
        play = replace(read_play(play_file), map=path, **flags) if play_file else plain
        scenario = _load(path, play).launched(play.difficulty, play.players)
        return Drawing(render_page(scenario, findings, record_replay(scenario, play), edition=edition))
    except InputError as error:
        return Drawing(render_page(_load(path, plain), findings, edition=edition), f"There is no replay: {error}")


def _load(path: Path, play: Play) -> Scenario:
    return load_scenario(path, game=play.game, rules=play.rules, engine=play.engine, encoding=play.encoding)


def run_play_files(files: Sequence[Path], flags: dict[str, Any]) -> str:
    """Judge them as `test` would, and return what it would print."""
    from openrts.analysis.trials import Trial, run_trials
    from openrts.report.trials import trials_text

    return trials_text(run_trials([Trial(file, flags) for file in files], jobs=1))


def run_playtest(path: Path, flags: dict[str, Any]) -> str:
    """Try to break a map as `playtest` would, and return what it would print."""
    from openrts.playtesting import playtest_paths
    from openrts.report.findings import findings_text
    from openrts.report.playtest import coverage_text

    reports = playtest_paths([path], Settings(**flags), jobs=1)
    return reports[0].refusal or f"{findings_text(reports, notes=True, command='playtest')}\n{coverage_text(reports)}"
