"""A play file hands goals to the solver, in each command that plays one."""

import json

import pytest

from tests.builders import write
from tests.mission import openrts
from tests.sim.arena import MAPS

EXAMPLE = MAPS / "river-watch.map"


def play_file(folder, between):
    return write(
        folder / "a.play.toml",
        f"""map = '{EXAMPLE}'
        outcome = "win"
        orders = [
          {{ frame = 0, do = "solve", goal = "Scouts head north", strict = true }},
          {{ {between} }},
          {{ do = "solve", goal = "win" }},
        ]""",
    )


@pytest.fixture
def play(tmp_path):
    return play_file(tmp_path, 'do = "protect", who = { house = "GDI" }')


def test_run_gives_the_same_trace_twice_and_the_script_goes_on_from_the_goal(play):
    first, second = (openrts("run", EXAMPLE, "--play", play, "--format", "jsonl").stdout for _ in range(2))
    trace = [json.loads(line) for line in first.splitlines()]
    (firing,) = (each for each in trace if each["kind"] == "fired" and each["name"] == "Scouts head north")
    (scripted,) = (each for each in trace if each.get("do") == "protect")
    assert (scripted["frame"], trace[-1]["outcome"], first) == (firing["frame"] + 1, "win", second)


def test_the_other_commands_play_it_too(play, tmp_path):
    assert "the solver reaches the goal win" in openrts("test", play, "--jobs", "1").stdout
    assert openrts("why", EXAMPLE, "win", "--play", play).stdout.startswith("The mission was won")
    assert openrts("view", EXAMPLE, "--play", play, "--out", tmp_path / "a.html").exit_code == 0


def test_a_goal_that_the_script_has_spoilt_fails_the_order(tmp_path):
    result = openrts("test", play_file(tmp_path, 'do = "destroy", who = { house = "GDI" }'), "--jobs", "1")
    assert result.exit_code == 1
    assert "order solve (line 6) was NOT carried out: the solver found no way to the goal win" in result.stdout
