"""One mission for each kind of thing that a goal can ask for."""

import pytest

from openrts.analysis.solve import solve
from tests.analysis.solve.missions import (
    LOSE,
    RICH_FIELD,
    bridge,
    mission,
    river,
    tagged,
    team,
    verbs,
    wall,
    witnessed,
)
from tests.sim.arena import MAPS, hut, soldier, trigger, unit

TITAN = unit(22, 30, kind="MMCH")
ENGINEER = soldier(22, 31, kind="ENGINEER")
TECH_CENTER = hut(44, 30, "Nod", "NATECH", "goal-tag")
CARGO = "[TRUCK]\nCarriesCrate=yes\n[CRATE]\nCrateTrigger=yes\n"
ENTERED, DESTROYED = "1,1,0,0", "1,48,0,0"


def without_moves(orders):
    return [verb for verb in verbs(orders) if verb != "move"]


@pytest.mark.parametrize("event", [1, 24, 25, 26])
def test_it_walks_to_cells_zones_and_lines(tmp_path, event):
    path = mission(tmp_path, f"1,{event},0,0", units=[TITAN], cells=tagged("goal", (40, 34)))
    assert verbs(witnessed(path, strict=True)) == ["move"]


@pytest.mark.parametrize("event", [4, 6, 7, 38, 39, 40, 42, 44, 48])
def test_it_finds_hurts_and_destroys_for_real(tmp_path, event):
    path = mission(tmp_path, f"1,{event},0,0", units=[TITAN], structures=[TECH_CENTER])
    assert ("attack" in verbs(witnessed(path, strict=True))) == (event != 4)


def test_no_fight_is_assumed_with_what_is_out_of_reach(tmp_path):
    answer = solve(mission(tmp_path, DESTROYED, units=[TITAN], structures=[TECH_CENTER], text=river()))
    assert (answer.verdict, answer.assumptions, answer.play) == ("unknown", (), None)
    assert "can't get at Nod NATECH (Structures:0) at 44,30" in answer.reasons[1]


def test_no_fight_is_assumed_for_a_player_without_weapons(tmp_path):
    path = mission(tmp_path, "1,7,0,0", units=[unit(22, 30, kind="HARV")], structures=[TECH_CENTER])
    assert solve(path).verdict == "unknown"


def test_where_the_rules_know_no_weapons_the_assumption_says_so(tmp_path):
    path = mission(tmp_path, DESTROYED, units=[unit(22, 30, kind="TTNK")], structures=[TECH_CENTER])
    (assumption,) = solve(path).assumptions
    assert assumption.endswith("if GDI TTNK is armed, which these rules don't say.")
    assert solve(path, rules=tuple(MAPS / "manual" / name for name in ("rules.ini", "more-rules.ini"))).play is None


def test_it_builds_what_can_cross_the_water(tmp_path):
    base = [hut(20, 26, kind="GAWEAP"), hut(22, 34, kind="GAPOWR")]
    path = mission(tmp_path, DESTROYED, units=[TITAN], structures=[TECH_CENTER, *base], text=river(), credits=900)
    assert witnessed(path, strict=True)[0].type == "HVR"


def test_it_deploys_and_climbs_the_tech_tree_to_capture(tmp_path):
    path = mission(tmp_path, ENTERED, units=[unit(22, 30, kind="MCV")], structures=[TECH_CENTER], credits=1100)
    steps = [order.type or order.do for order in witnessed(path, strict=True) if order.do != "move"]
    assert steps == ["deploy", "GAPOWR", "GAPILE", "ENGINEER", "capture"]


def test_it_builds_nothing_beyond_the_tech_level(tmp_path):
    answer = solve(mission(tmp_path, "1,19,0,10", structures=[hut(22, 30, kind="GACNST")], credits=9000))
    assert answer.verdict == "unknown"
    assert "can't build GATECH" in answer.reasons[1]


@pytest.mark.parametrize("has_tiberium", [True, False])
def test_it_harvests_where_there_is_tiberium(tmp_path, has_tiberium):
    owned = {"units": [unit(30, 30, kind="HARV", mission="Harvest")], "structures": [hut(22, 30, kind="PROC")]}
    answer = solve(mission(tmp_path, "1,12,0,1000", text=RICH_FIELD * has_tiberium, **owned))
    assert answer.kind == ("played" if has_tiberium else None)
    assert has_tiberium or "needs 1,000 credits, and has 0 and no way to harvest" in answer.reasons[1]


def test_it_spends(tmp_path):
    path = mission(tmp_path, "1,52,0,100", structures=[hut(22, 30, kind="GACNST")], credits=600)
    assert set(verbs(witnessed(path, strict=True))) == {"produce"}


def test_it_mends_a_bridge_to_get_across(tmp_path):
    owned = {"units": [TITAN], "infantry": [ENGINEER], "structures": [hut(26, 28, "Nod", "CABHUT")]}
    path = mission(tmp_path, ENTERED, cells=tagged("goal", (42, 30)), text=river(bridge(fallen=True)), **owned)
    assert verbs(witnessed(path, strict=True)) == ["capture", "move"]


def test_it_drops_a_bridge(tmp_path):
    path = mission(
        tmp_path, "1,31,0,0", units=[TITAN], cells=tagged("goal", (30, 30)), text=river(bridge(fallen=False))
    )
    assert [order.at for order in witnessed(path, strict=True) if order.do == "attack"] == [(30, 30)]


def test_it_ferries_an_engineer(tmp_path):
    owned = {"units": [unit(24, 30, kind="APC")], "infantry": [ENGINEER]}
    path = mission(tmp_path, ENTERED, structures=[TECH_CENTER], text=river(), **owned)
    assert without_moves(witnessed(path, strict=True)) == ["enter", "unload", "capture"]


def test_it_breaks_a_wall_only_with_a_weapon_that_can(tmp_path):
    shared = {"structures": [TECH_CENTER], "text": wall()}
    orders = witnessed(mission(tmp_path, ENTERED, units=[TITAN], infantry=[ENGINEER], **shared), strict=True)
    assert ([order.at[0] for order in orders if order.do == "attack"], orders[-1].do) == ([32], "capture")
    riflemen = mission(tmp_path, ENTERED, infantry=[ENGINEER, soldier(22, 32, kind="E2")], **shared)
    assert solve(riflemen).verdict == "unknown"


def test_it_boards_a_transport(tmp_path):
    path = mission(tmp_path, ENTERED, units=[unit(40, 30, kind="APC", tag="goal-tag")], infantry=[ENGINEER])
    assert without_moves(witnessed(path, strict=True)) == ["enter"]


def test_it_brings_the_tagged_object_to_a_waypoint(tmp_path):
    units = [TITAN, unit(22, 32, kind="HARV", tag="goal-tag")]
    (order,) = witnessed(mission(tmp_path, "1,34,0,0", units=units, text="[Waypoints]\n0=30044\n"), strict=True)
    assert order.who.type == "HARV"


def test_it_steps_into_a_spotlight(tmp_path):
    scene = {"structures": [hut(40, 30, "Nod", "TOWER", "goal-tag")], "text": "[TOWER]\nHasSpotlight=yes\n"}
    assert verbs(witnessed(mission(tmp_path, "1,35,0,0", units=[unit(22, 30)], **scene))) == ["move"]


def test_it_wrecks_a_truck_for_its_crate(tmp_path):
    path = mission(tmp_path, "1,50,0,0", units=[TITAN, unit(40, 30, "Nod", "TRUCK")], text=CARGO)
    path.write_text(path.read_text().replace("[Basic]", "[Basic]\nTruckCrate=yes"))
    assert verbs(witnessed(path, strict=True))[-2:] == ["attack", "move"]


def test_it_selects(tmp_path):
    assert verbs(witnessed(mission(tmp_path, "1,33,0,0", units=[unit(22, 30, tag="goal-tag")]))) == ["select"]


def test_it_visits_every_cell_of_a_counting_tag(tmp_path):
    cells = [(26, 24), (26, 36), (40, 30)]
    path = mission(tmp_path, ENTERED, units=[TITAN], cells=tagged("goal", *cells), persistence=1)
    assert sorted(order.to for order in witnessed(path)) == cells


def test_it_waits_out_a_long_timer(tmp_path):
    answer = solve(mission(tmp_path, "1,14,0,0", trigger("start", "1,13,0,0", "1,27,0,3000,0,0,0,0,A")))
    assert (answer.verdict, answer.play.orders, answer.frame // 900) == ("witnessed", (), 50)


def test_it_gives_no_order_while_input_is_locked(tmp_path):
    lock, unlock = trigger("lock", "1,13,0,0", "1,46,0,0,0,0,0,0,A"), trigger("free", "1,13,0,20", "1,47,0,0,0,0,0,0,A")
    scene = {"units": [TITAN], "cells": tagged("goal", (40, 30))}
    assert witnessed(mission(tmp_path, ENTERED, lock, unlock, **scene))[0].frame > 300
    assert "input stays locked" in solve(mission(tmp_path, ENTERED, lock, **scene)).reasons[1]


def test_it_walks_round_cells_that_lose(tmp_path):
    mines = tagged("mine", *((32, y) for y in range(22, 39)))
    path = mission(
        tmp_path, ENTERED, trigger("mine", ENTERED, LOSE), units=[TITAN], cells=mines + tagged("goal", (42, 30))
    )
    assert len(witnessed(path, strict=True)) > 1


def test_it_captures_before_it_destroys_the_rest(tmp_path):
    taken = trigger("taken", ENTERED, "1,56,0,0,0,0,0,0,A")
    base = [hut(44, 30, "Nod", "NATECH", "taken-tag"), hut(44, 34, "Nod", "NAPOWR")]
    path = mission(tmp_path, "2,11,0,1,36,0,0", taken, units=[TITAN], infantry=[ENGINEER], structures=base)
    assert [order.target.type for order in witnessed(path) if order.do == "capture"] == ["NATECH"]


def test_it_fetches_reinforcements_that_the_goal_does_not_mention(tmp_path):
    call = trigger("call", ENTERED, "1,80,1,help,0,0,0,0,A")
    text = team("help", "GDI", "1,ENGINEER", []) + "[Waypoints]\n0=34022\n"
    scene = {"units": [TITAN], "structures": [TECH_CENTER], "cells": tagged("call", (24, 24)), "text": text}
    assert verbs(witnessed(mission(tmp_path, ENTERED, call, **scene))) == ["move", "move", "capture"]


def test_it_clears_the_way_for_a_convoy(tmp_path):
    start, lost = trigger("start", "1,13,0,10", "1,80,1,convoy,0,0,0,0,A"), trigger("lost", DESTROYED, LOSE)
    text = team("convoy", "GDI", "1,E1", ["3,1", "39,0"], "lost-tag") + "[Waypoints]\n0=34020\n1=34044\n"
    ambush = [unit(x, 36, "Nod", "BGGY") for x in range(34, 37)]
    escort = [unit(22, y, kind="MMCH") for y in range(28, 33)]
    path = mission(tmp_path, "1,36,0,0", start, lost, units=[*escort, *ambush], text=text)
    assert "attack" in verbs(witnessed(path, strict=True))


def test_it_loses_the_last_unit_to_the_enemy(tmp_path):
    units = [TITAN, unit(44, 30, "Nod", "BGGY"), unit(44, 31, "Nod", "BGGY")]
    path = mission(tmp_path, "1,0,0,0", trigger("beaten", "1,11,0,0", LOSE), units=units)
    assert verbs(witnessed(path, goal="lose")) == ["hunt"]


def test_a_global_from_an_earlier_mission_is_never_assumed(tmp_path):
    path = mission(tmp_path, "1,27,0,4")
    answer = solve(path)
    assert (answer.verdict, answer.reasons[-1][-14:]) == ("unknown", "try --global 4")
    assert witnessed(path, globals=(4,)) == ()
