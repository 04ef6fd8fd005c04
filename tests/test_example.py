"""River Watch, the example mission, works with no game files."""

from importlib.resources import files

import pytest
from click.testing import CliRunner

from openrts.cli import main
from openrts.scenario import Land, load_scenario

MAPS = files("openrts.maps")


@pytest.mark.parametrize("ending", ["win", "lose"])
def test_it_can_be_won_and_lost(ending):
    result = CliRunner().invoke(
        main, ["test", str(MAPS / f"river-watch-{ending}.play.toml"), "--seeds", "3", "-j", "1"]
    )
    assert result.exit_code == 0, result.output


def test_its_lines_meet_only_in_the_river():
    scenario = load_scenario(MAPS / "river-watch.map")
    assert scenario.rules.stand_in
    assert (scenario.marked_rows, scenario.marked_columns) == ((25, 50), (42,))
    assert scenario.grid.land[25, 42] == scenario.grid.land[50, 42] == Land.WATER


def test_it_is_clean_under_check():
    result = CliRunner().invoke(main, ["check", str(MAPS / "river-watch.map"), "--fail-on", "note"])
    assert result.exit_code == 0, result.output
