"""The shipped missions, which are known to work in the game."""

from functools import cache
from pathlib import Path

import pytest

from openrts import Game, load_scenario
from openrts.formats.playfile import read_play
from openrts.sim.play.expectations import run_play
from tests.sim.arena import assert_consistent, of_kind

LOCKED_AT_THE_START = (
    *("gdi1a", "gdi1adshp", "gdi2a", "gdi5a", "gdi5b", "gdi5c", "gdi6b", "gdi7a", "gdi8a", "gdi9c", "gdi10a", "gdi10b"),
    *("nod1a", "nod3a", "nod3b", "nod7a", "nod8a"),
)
UNLOCK_INPUT = 47


@cache
def left_alone(path, frames=27_000):
    game = Game(load_scenario(path))
    trace = []
    game.subscribe(trace.append)
    game.step(frames)
    assert_consistent(game)
    return game.outcome, game.frame, trace


@pytest.fixture
def missions(corpus):
    return corpus / "ts/Maps/Missions"


def test_with_no_orders_no_mission_crashes_is_won_or_is_lost_at_once(missions):
    paths = sorted(missions.glob("*.map"))
    assert len(paths) == 42
    for path in paths:
        outcome, frames, trace = left_alone(path)
        assert outcome == "running" or (outcome == "lose" and frames > 900), path.name
        assert not of_kind(trace, "unsupported"), path.name
        unlocks = any(record["action"] == UNLOCK_INPUT for record in of_kind(trace, "action"))
        assert unlocks or path.stem not in LOCKED_AT_THE_START, path.name


def test_the_opening_of_gdi1a(missions):
    trace = left_alone(missions / "gdi1a.map")[2]
    fired = {record["trigger"]: record.frame for record in of_kind(trace, "fired")}
    (step,) = (each for each in of_kind(trace, "step") if each["team"] == "091928C0" and each["step"] == 39)
    assert fired["02C77200"] == 345 < fired["02C79368"] < step.frame
    assert fired["091EDC40"] == step.frame + 1
    assert fired["09209380"] == step.frame + 20 * 15


@pytest.mark.parametrize(("difficulty", "expected"), [("easy", [12, 15]), ("normal", [13, 15, 16]), ("hard", [14, 16])])
def test_the_clients_code_sets_the_globals_of_the_difficulty(missions, difficulty, expected):
    game = Game(load_scenario(missions / "gdi1a.map"), difficulty=difficulty)
    game.step(1)
    assert list(game.globals) == expected


def test_a_line_crossing_gives_the_player_control_in_nod1a(missions):
    fired = of_kind(left_alone(missions / "nod1a.map")[2], "fired")
    assert [record["event"] for record in fired if record["trigger"] == "095093B0"] == ["crosses_row"]


@pytest.mark.parametrize("path", sorted(Path(__file__).parent.glob("*.play.toml")), ids=lambda path: path.name)
def test_play_file(missions, path):
    play = read_play(path)
    assert not {order.do for order in play.orders} & {"set", "clear", "destroy", "damage", "build", "credits"}
    assert run_play(load_scenario(missions / f"{path.name.partition('-')[0]}.map"), play).failures == ()


def test_co_op_maps_run_with_their_spawn_houses_filled(corpus):
    for path in sorted((corpus / "dta/Maps/Co-Op").glob("*_easy.map")):
        game = Game(load_scenario(path), players=2)
        assert game.objects(house="Spawn1"), path.name
        assert "Spawn1" in game.house("Spawn2")["allies"], path.name
        game.step(3_000)
        assert game.outcome not in ("crash", "win"), path.name
