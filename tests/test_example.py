"""The example missions, River Watch and Night Ferry, work with no game files."""

from importlib.resources import files

import pytest
from click.testing import CliRunner

from openrts import solve
from openrts.cli import main
from openrts.scenario import Land, load_scenario

MAPS = files("openrts.maps")
MISSIONS = ("river-watch", "night-ferry")


@pytest.mark.parametrize("ending", ["win", "lose"])
@pytest.mark.parametrize("mission", MISSIONS)
def test_it_can_be_won_and_lost(mission, ending):
    result = CliRunner().invoke(main, ["test", str(MAPS / f"{mission}-{ending}.play.toml"), "--seeds", "3", "-j", "1"])
    assert result.exit_code == 0, result.output


def test_the_lines_of_river_watch_meet_only_in_the_river():
    scenario = load_scenario(MAPS / "river-watch.map")
    assert scenario.rules.stand_in
    assert (scenario.marked_rows, scenario.marked_columns) == ((25, 50), (42,))
    assert scenario.grid.land[25, 42] == scenario.grid.land[50, 42] == Land.WATER


def test_night_ferry_is_solved_with_a_garrison_and_a_boat():
    answer = solve(MAPS / "night-ferry.map", strict=True)
    entered = [line.text for line in answer.walkthrough if " into " in line.text]
    assert answer.kind == "played"
    assert all(any(place in text for text in entered) for place in ("Ferry house", "Amphibious transport"))


@pytest.mark.parametrize("mission", MISSIONS)
def test_it_is_clean_under_check(mission):
    result = CliRunner().invoke(main, ["check", str(MAPS / f"{mission}.map"), "--fail-on", "note"])
    assert result.exit_code == 0, result.output
