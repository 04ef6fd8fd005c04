"""Missions that take some skill, each won with no stand-in."""

from openrts import load_scenario
from openrts.analysis.solve import solve
from tests.analysis.solve.missions import LOSE, RICH_FIELD, SIZE, WALL, mission, replayed, tagged, verbs, witnessed
from tests.sim.arena import hut, soldier, trigger, unit
from tools.pack_terrain import terrain_sections

NOD_GONE, DESTROYED, ENTERED = "1,11,0,1", "1,48,0,0", "1,1,0,0"
TITAN = unit(22, 30, kind="MMCH")
TARGET = hut(44, 30, "Nod", "NATECH", "goal-tag")
BUGGIES = [unit(44, y, "Nod", "BGGY") for y in range(28, 33)]


def turret(name, weapon_range, more=""):
    return f"[{name}]\nPrimary={name}GUN\n{more}[{name}GUN]\nDamage=400\nROF=20\nRange={weapon_range}\nWarhead=SHELL\n"


def losses(records):
    return [(each["house"], each["type"]) for each in records if each.kind == "destroyed"]


def test_it_builds_a_base_harvests_and_raises_an_army(tmp_path):
    path = mission(tmp_path, NOD_GONE, units=[unit(22, 30, kind="MCV"), *BUGGIES[:2]], text=RICH_FIELD, credits=3000)
    built = [order.type for order in witnessed(path, strict=True) if order.do == "produce"]
    assert built.index("PROC") < built.index("GAWEAP") < built.index("HVR")


def test_it_builds_what_hurts_the_enemys_armor(tmp_path):
    hover = "[LIGHT]\nPrimary=PEAS\nOwner=GDI\nTechLevel=1\nCost=300\nSpeed=6\n[VehicleTypes]\n99=LIGHT\n"
    peas = "[PEAS]\nDamage=60\nROF=20\nRange=4\nWarhead=SOFT\n[SOFT]\nVerses=100%,100%,{}%,100%,100%\n"
    base = [hut(20, 26, kind="GAWEAP"), hut(22, 34, kind="GAPOWR"), hut(25, 34, kind="GAPILE")]
    for percent, best in ((100, "LIGHT"), (2, "HVR")):
        text = hover + peas.format(percent)
        path = mission(tmp_path, NOD_GONE, units=BUGGIES[:2], structures=base, text=text, credits=9000)
        assert next(order.type for order in witnessed(path, strict=True) if order.do == "produce") == best


def test_it_outranges_a_defence_and_keeps_the_rest_back(tmp_path):
    scene = {"units": [TITAN], "infantry": [soldier(22, y, kind="E2") for y in (31, 32)], "text": turret("TOWER", 3)}
    path = mission(tmp_path, NOD_GONE, structures=[hut(40, 30, "Nod", "TOWER")], **scene)
    assert losses(replayed(path, strict=True)) == [("Nod", "TOWER")]


def test_it_cuts_the_power_of_a_defence_that_outranges_it(tmp_path):
    base = [hut(44, 30, "Nod", "TOWER", "goal-tag"), hut(30, 42, "Nod", "NAPOWR")]
    text = turret("TOWER", 7, "Powered=yes\nPower=-50\n")
    path = mission(tmp_path, DESTROYED, units=[TITAN, unit(22, 31, kind="MMCH")], structures=base, text=text)
    assert losses(replayed(path, strict=True)) == [("Nod", "NAPOWR"), ("Nod", "TOWER")]


def test_it_keeps_a_hero_out_of_a_fight_that_others_can_win(tmp_path):
    troops = [unit(22, y, kind="MMCH") for y in range(27, 33)]
    hero = soldier(24, 30, kind="E2", tag="hero-tag")
    path = mission(tmp_path, NOD_GONE, trigger("hero", DESTROYED, LOSE), units=[*troops, *BUGGIES[:3]], infantry=[hero])
    attackers = [
        each["objects"] for each in replayed(path, strict=True) if each.kind == "order" and each["do"] == "attack"
    ]
    assert attackers
    assert not any("Infantry:0" in each for each in attackers)


def test_it_walks_round_a_defence_that_it_cant_beat(tmp_path):
    scene = {"structures": [hut(32, 30, "Nod", "TOWER")], "cells": tagged("goal", (42, 30)), "text": turret("TOWER", 5)}
    assert losses(replayed(mission(tmp_path, ENTERED, units=[TITAN], **scene), strict=True)) == []


def test_it_goes_up_to_a_cloaked_target_before_it_fires(tmp_path):
    ghost = unit(40, 30, "Nod", "GHOSTLY", "goal-tag")
    path = mission(
        tmp_path,
        DESTROYED,
        units=[TITAN, ghost],
        infantry=[soldier(22, 31, kind="E2")],
        text="[GHOSTLY]\nCloakable=yes\n",
    )
    assert verbs(witnessed(path, strict=True))[0] == "move"


def test_it_plants_charges(tmp_path):
    scene = {"infantry": [soldier(22, 30, kind="E2")], "structures": [TARGET]}
    path = mission(tmp_path, DESTROYED, **scene)
    path.write_text(path.read_text().replace("Primary=RIFLE", "Primary=RIFLE\nC4=yes").replace("Damage=30", "Damage=1"))
    assert solve(path, strict=True).frame < 1_000


def test_it_repairs_what_must_not_be_lost(tmp_path):
    base = [hut(22, 30, kind="GAPOWR", tag="plant-tag").replace(",256,", ",100,")]
    scene = {"structures": base, "units": BUGGIES[:1], "credits": 500}
    path = mission(tmp_path, "1,13,0,30", trigger("plant", DESTROYED, LOSE), **scene)
    assert verbs(witnessed(path, strict=True)) == ["repair"]


def test_it_sells_what_it_can_spare_to_buy_a_harvester(tmp_path):
    base = [hut(22, 33, kind="PROC"), hut(20, 26, kind="GAWEAP"), hut(26, 26, kind="FOLLY")]
    text = RICH_FIELD + "[FOLLY]\nCost=3000\n"
    path = mission(tmp_path, NOD_GONE, units=BUGGIES[:1], structures=base, text=text)
    path.write_text(path.read_text().replace("Dock=PROC", "Dock=PROC\nOwner=GDI\nTechLevel=1\nCost=1400"))
    first, second, *_ = witnessed(path, strict=True)
    assert (first.do, first.who.type, second.do, second.type) == ("sell", "FOLLY", "produce", "HARV")


def test_the_army_fetches_the_one_hero_who_has_to_arrive(tmp_path):
    pen = {(x, y): (WALL, 0) for x in range(28, 33) for y in range(40, 45) if x in (28, 32) or y in (40, 44)}
    scene = {
        "units": [*(unit(22, y, kind="MMCH") for y in range(27, 31)), unit(36, 42, "Nod", "BGGY")],
        "infantry": [soldier(30, 42, "Mutants", "E2")],
        "cells": tagged("goal", (42, 28)),
        "text": terrain_sections(*SIZE, overlay=pen) + "[Mutants]\nPlayerControl=yes\nAllies=GDI\n",
    }
    path = mission(tmp_path, "1,1,0,2", **scene)
    text = path.read_text().replace("TechLevel=5", "TechLevel=5\nAllies=Mutants").replace("1=Nod", "1=Nod\n2=Mutants")
    path.write_text(text)
    path.write_text(text.replace("1,1,0,2", f"1,1,0,{load_scenario(path).house('Mutants').number}"))
    *_, last = orders = witnessed(path, strict=True)
    assert [order.who.type for order in orders if order.do == "attack"] == ["MMCH"]
    assert (last.do, last.who.type) == ("move", "E2")
