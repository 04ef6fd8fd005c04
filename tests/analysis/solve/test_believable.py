"""A stand-in has a price, and a mission that no player could win gets its true obstacle."""

import re
from dataclasses import replace

import pytest

from openrts import Game, load_scenario
from openrts.analysis.solve import solve
from openrts.analysis.solve.planner import Fights, Planner
from openrts.formats.playfile import read_play
from openrts.sim.play.expectations import run_play
from tests.analysis.solve.missions import LOSE, RICH_FIELD, bridge, mission, river, tagged, team
from tests.builders import write
from tests.sim.arena import hut, soldier, trigger, unit

NOD_GONE, DESTROYED, ENTERED = "1,11,0,1", "1,48,0,0", "1,1,0,0"
TITAN = unit(22, 30, kind="MMCH")
ENGINEER = soldier(22, 31, kind="ENGINEER")
TARGET = hut(44, 30, "Nod", "NATECH", "goal-tag")


def armies(ours, theirs):
    sides = ((22, "GDI", ours), (42, "Nod", theirs))
    return [unit(x, 27 + y, house, "MMCH") for x, house, number in sides for y in range(number)]


def obstacle(path):
    answer = solve(path)
    assert (answer.verdict, answer.play) == ("unknown", None)
    return answer.reasons[1]


def test_an_assumption_states_its_odds_and_takes_its_time(tmp_path):
    game = Game(load_scenario(mission(tmp_path, NOD_GONE, units=armies(6, 3), structures=[hut(30, 44, "Nod")])))
    plan = Planner(game, "win").plan(Fights.ASSUMED, work=50_000)
    index, stand_in = next((at, each) for at, each in enumerate(plan.given) if each.is_stand_in)
    odds, seconds = re.fullmatch(r"6 GDI MMCH destroy .*, at odds of (.*) to 1, in 0:(\d\d)", stand_in.words).groups()
    assert plan.reached
    assert float(odds) >= 1.5
    assert stand_in.order.frame - plan.orders[index - 1].frame >= 15 * int(seconds) > 0


def test_a_fight_that_only_a_miracle_would_win_is_not_assumed(tmp_path):
    answer = solve(mission(tmp_path, NOD_GONE, units=armies(1, 5)))
    assert answer.verdict == "unknown"
    assert "against 5 Nod MMCH, at odds of 1 to 5" in answer.reasons[1]
    assert answer.reasons[-1].startswith("the logic allows a way if every fight is won")


def test_a_deadline_shorter_than_the_walk_is_not_met(tmp_path):
    path = mission(tmp_path, DESTROYED, trigger("late", "1,13,0,10", LOSE), units=[TITAN], structures=[TARGET])
    assert re.search(r'the mission is lost at 0:1\d after trigger "late"', obstacle(path))


def test_money_that_cant_be_had_in_time_is_counted(tmp_path):
    owned = {"units": [unit(26, 34, kind="HARV")], "structures": [hut(22, 30, kind="PROC")], "text": RICH_FIELD}
    path = mission(tmp_path, "1,12,0,200000", trigger("late", "1,13,0,180", LOSE), **owned)
    assert re.search(r"GDI needs 200,000 credits by 3:0\d; about [\d,]+00 can be had", obstacle(path))


def test_a_building_that_cant_be_captured_is_named(tmp_path):
    path = mission(tmp_path, ENTERED, infantry=[ENGINEER], structures=[TARGET])
    path.write_text(path.read_text().replace("Capturable=yes", "Capturable=no"))
    assert obstacle(path).endswith("at 44,30, which is Capturable=no")


def test_a_ring_of_indestructible_things_keeps_the_player_out(tmp_path):
    ring = [hut(40 + x, 30 + y, "Nod", "ROCK") for x in range(-6, 7) for y in range(-6, 7) if 6 in (abs(x), abs(y))]
    scene = {"units": [TITAN], "text": "[ROCK]\nImmune=yes\nFoundation=1x1\n"}
    path = mission(tmp_path, DESTROYED, structures=[hut(40, 30, "Nod", "HUT", "goal-tag"), *ring], **scene)
    assert "can't get at Nod HUT (Structures:0)" in obstacle(path)


def test_the_lack_of_an_engineer_is_not_blamed_on_a_bridge(tmp_path):
    path = mission(tmp_path, ENTERED, units=[TITAN], structures=[TARGET], text=river(bridge(fallen=True)))
    assert "neither has nor can train anybody who can get into" in obstacle(path)


def test_a_cloaked_unit_is_said_to_spring_no_tag(tmp_path):
    scene = {"units": [unit(22, 30, kind="SHY")], "cells": tagged("goal", (40, 30)), "text": "[SHY]\nCloakable=yes\n"}
    assert "can get to 40,30, but is cloaked" in obstacle(mission(tmp_path, ENTERED, **scene))


def test_locked_input_is_traced_to_the_team_that_has_no_route(tmp_path):
    opening = trigger("opening", "1,13,0,0", "2,46,0,0,0,0,0,0,A,4,1,intro,0,0,0,0,A")
    free = trigger("free", "1,36,0,0", "1,47,0,0,0,0,0,0,A")
    text = river() + team("intro", "GDI", "1,MMCH", ["3,0", "39,0"]) + "[Waypoints]\n0=30044\n"
    path = mission(tmp_path, ENTERED, opening, free, units=[TITAN], cells=tagged("goal", (24, 34)), text=text)
    assert re.search(
        r"input stays locked\. Trigger free had not fired.*team intro.*can find no way there", obstacle(path)
    )


@pytest.mark.parametrize("ours", [4, 6])
def test_a_witness_outlives_one_more_civilian(tmp_path, ours):
    scene = {"units": armies(ours, 3), "infantry": [soldier(22, 26, kind="E2"), soldier(42, 26, "Nod", "E2")]}
    solve(path := mission(tmp_path, NOD_GONE, **scene)).write(file := tmp_path / "win.play.toml")
    scene["infantry"].insert(0, soldier(30, 44, "Neutral", "CIV1"))
    mission(tmp_path, NOD_GONE, **scene)
    assert run_play(load_scenario(path), replace(read_play(file), map=path)).passed


def test_a_plan_starts_from_a_game_in_progress_and_leaves_it_there(tmp_path):
    game = Game(load_scenario(mission(tmp_path, DESTROYED, units=[TITAN], structures=[TARGET])))
    game.order("move", who="Units:0", to=(30, 36))
    game.step(300)
    before = game.digest()
    plan = Planner(game, "win").plan(Fights.PLAYED, work=50_000)
    assert (plan.reached, game.frame, game.digest()) == (True, 300, before)
    for order in plan.orders:
        game.give(order)
    game.step(plan.frame)
    assert (game.outcome, game.frame) == ("win", plan.frame)


def test_a_defeat_with_nothing_left_names_the_odds(tmp_path):
    path = mission(tmp_path, NOD_GONE, trigger("rout", "1,11,0,0", LOSE), units=armies(1, 5))
    assert "against 5 Nod MMCH, at odds of 1 to 5" in obstacle(path)


def test_a_fight_in_one_corner_changes_none_in_another(tmp_path):
    def deaths(*bystanders):
        units = [*armies(3, 3)[:3], *(unit(26, y, "Nod", "MMCH") for y in range(27, 30)), unit(40, 36, kind="MMCH")]
        game, found = Game(load_scenario(mission(tmp_path, NOD_GONE, units=units, infantry=bystanders))), []
        game.subscribe(lambda record: found.append((record["object"], record.frame)), "destroyed")
        game.step(900)
        return dict(found)

    alone, disturbed = deaths(), deaths(soldier(41, 36, "Nod", "CIV1"))
    assert disturbed.pop("Infantry:0")
    assert disturbed == alone != {}


def test_what_was_never_done_is_named_before_what_a_faster_player_might_do(corpus, tmp_path):
    text = (corpus / "ts" / "Maps" / "Missions" / "gdi1a.map").read_text("latin-1")
    text = text.replace("062EE710=3,19,0,1,19,0,3,11,0,1", "062EE710=4,19,0,1,19,0,3,11,0,1,12,0,200000")
    for section, row in trigger("late", "1,13,0,360", "1,2,0,0,0,0,0,0,A").items():
        text = text.replace(f"[{section}]\n", f"[{section}]\n{row}\n")
    game = Game(load_scenario(write(tmp_path / "rich.map", text), game=corpus / "ts"))
    first, *_ = Planner(game, "win").plan(Fights.PLAYED, work=100_000).obstacles
    assert "GDI needs 200,000 credits" in first
