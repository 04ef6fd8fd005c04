"""The mechanics that the campaigns of Red Alert 2 lean on, with the manual's invented types."""

import pytest

from openrts import Game, load_scenario
from tests.builders import write
from tests.sim.arena import MAPS, assert_consistent, cells, hut, of_kind, rows, soldier, unit

CASES = MAPS / "manual" / "ra"
BLUE, RED = "Blue House", "Red House"
GUN = "[GUN]\nDamage=20\nROF=20\nRange=5\nWarhead=THUMP\n"


def start(folder, rules="", *, units=(), infantry=(), structures=()):
    objects = rows("Units", units) + rows("Infantry", infantry) + rows("Structures", structures)
    path = write(folder / "test.map", objects + rules + GUN + (CASES / "base.ini").read_text())
    game, trace = Game(load_scenario(path, rules=[CASES / "rules.ini", CASES / "yr-rules.ini"], engine="yr")), []
    game.subscribe(trace.append)
    return game, trace


def special(owner, warhead, damage=50, more=""):
    """Return rules that give a type a weapon whose warhead has a special key."""
    weapon = f"[ODD]\nDamage={damage}\nROF=30\nRange=4\nWarhead=ODDITY\n"
    return f"[{owner}]\nPrimary=ODD\n{more}{weapon}[ODDITY]\n{warhead}=yes\nVerses={','.join(['100%'] * 11)}\n"


def fact(game, who, name):
    return game.objects(who)[0][name]


def test_a_garrison_takes_a_civilian_building_fires_from_it_and_gives_it_back(tmp_path):
    rules = "[HIKER]\nOccupyWeapon=GUN\n[LODGE]\nCanOccupyFire=yes\n"
    scene = {"infantry": [soldier(44, 47, BLUE)], "structures": [hut(47, 47, "Neutral House", "LODGE")]}
    game, _ = start(tmp_path, rules, units=[unit(50, 47, RED)], **scene)
    game.order("enter", who="Infantry:0", target="Structures:0")
    game.step(450)
    assert (fact(game, "Structures:0", "owner"), game.objects("Units:0")) == (BLUE, [])
    game.order("unload", who="Structures:0")
    game.step(2)
    assert (fact(game, "Structures:0", "owner"), fact(game, "Infantry:0", "on_map")) == ("Neutral House", True)
    assert_consistent(game)


def test_a_landing_craft_carries_vehicles_by_their_size(tmp_path):
    units = [unit(47, 47, BLUE, "BARGE"), unit(44, 47, BLUE), unit(43, 50, BLUE)]
    game, trace = start(tmp_path, "[BARGE]\nSizeLimit=3\n", units=units)
    game.order("enter", who=["Units:1", "Units:2"], target="Units:0")
    game.step(450)
    assert fact(game, "Units:0", "passengers") == 1
    assert "has no room" in of_kind(trace, "order_failed")[0]["reason"]


@pytest.mark.parametrize(("keen", "survives"), [("no", True), ("yes", False)])
def test_only_a_guard_who_detects_disguises_shoots_a_disguised_spy(tmp_path, keen, survives):
    rules = f"[SCHOLAR]\nAgent=yes\nCanDisguise=yes\n[HIKER]\nPrimary=GUN\nDetectDisguise={keen}\n"
    game, _ = start(tmp_path, rules, infantry=[soldier(38, 47, BLUE, "SCHOLAR"), soldier(47, 47, RED)])
    game.order("disguise", who="Infantry:0", target="Infantry:1")
    game.order("move", who="Infantry:0", to=(46, 47))
    game.step(600)
    assert bool(game.objects("Infantry:0")) == survives


def test_a_spy_blacks_out_a_power_plant_for_a_while(tmp_path):
    rules = "[SCHOLAR]\nAgent=yes\nInfiltrate=yes\n[DYNAMO]\nSpyable=yes\n[General]\nSpyPowerBlackout=600\n"
    scene = {"infantry": [soldier(45, 47, BLUE, "SCHOLAR")], "structures": [hut(47, 47, RED, "DYNAMO")]}
    game, _ = start(tmp_path, rules, **scene)
    game.order("enter", who="Infantry:0", target="Structures:0")
    game.step(300)
    assert game.house(RED)["power"] == 0
    game.step(600)
    assert game.house(RED)["power"] == 100


def test_a_dog_kills_with_one_bite(tmp_path):
    infantry = [soldier(45, 47, BLUE, "SCHOLAR"), soldier(47, 47, RED)]
    game, _ = start(tmp_path, special("SCHOLAR", "Parasite", damage=1), infantry=infantry)
    game.step(25)
    assert [each["owner"] for each in game.objects(kind="infantry")] == [BLUE]


def test_a_drone_eats_a_vehicle_from_within_and_comes_out(tmp_path):
    game, _ = start(tmp_path, special("WAGON", "Parasite"), units=[unit(45, 47, BLUE, "WAGON"), unit(47, 47, RED)])
    game.step(45)
    assert not fact(game, "Units:0", "on_map")
    game.step(150)
    assert (fact(game, "Units:0", "on_map"), game.objects("Units:1")) == (True, [])
    assert_consistent(game)


def test_mind_control_ends_with_the_controller(tmp_path):
    scene = {"infantry": [soldier(45, 47, BLUE, "SCHOLAR")], "units": [unit(47, 47, RED)]}
    game, _ = start(tmp_path, special("SCHOLAR", "MindControl", damage=1), **scene)
    game.step(45)
    assert fact(game, "Units:0", "owner") == BLUE
    game.order("destroy", who="Infantry:0")
    game.step(2)
    assert fact(game, "Units:0", "owner") == RED


@pytest.mark.parametrize(("flak", "strength"), [("no", 300), ("yes", 400)])
def test_a_launchers_missile_can_be_shot_down(tmp_path, flak, strength):
    rules = (
        "[CART]\nPrimary=RAIL\nSpawns=DART\nSpawnRegenRate=900\n[RAIL]\nDamage=1\nRange=14\nSpawner=yes\nWarhead=THUMP\n"
        "[AircraftTypes]\n1=DART\n[DART]\nStrength=20\nSpeed=10\nSpawned=yes\nMissileSpawn=yes\n"
        "[General]\nV3RocketType=DART\nV3RocketDamage=100\n[CombatDamage]\nV3Warhead=THUMP\n"
        f"[HUT]\nPrimary=FLAK\n[FLAK]\nDamage=20\nRange=6\nWarhead=THUMP\nProjectile=PUFF\n[PUFF]\nAA={flak}\n"
    )
    game, _ = start(tmp_path, rules, units=[unit(38, 47, BLUE)], structures=[hut(50, 47, RED)])
    game.order("attack", who="Units:0", target="Structures:0")
    game.step(450)
    assert fact(game, "Structures:0", "strength") == strength


def test_the_chronosphere_moves_vehicles_and_kills_soldiers(tmp_path):
    rules = "[SuperWeaponTypes]\n0=Sphere\n[Sphere]\nType=ChronoSphere\nRechargeTime=.1\n[MAST]\nSuperWeapon=Sphere\n"
    scene = {"units": [unit(47, 47, BLUE)], "infantry": [soldier(48, 47, BLUE)]}
    game, _ = start(tmp_path, rules, structures=[hut(40, 47, BLUE, "MAST")], **scene)
    game.order("launch", house=BLUE, type="Sphere", at=(47, 47), to=(55, 50), frame=100)
    game.step(102)
    assert (cells(game, kind="vehicle"), cells(game, kind="infantry")) == ([(55, 50)], [])


def test_a_charge_that_is_for_neither_ground_nor_air_is_used_only_on_an_order(tmp_path):
    rules = "[SCHOLAR]\nPrimary=MINE\n[MINE]\nDamage=900\nRange=3\nWarhead=THUMP\nProjectile=HAND\n[HAND]\nAG=no\n"
    game, _ = start(tmp_path, rules, infantry=[soldier(45, 47, BLUE, "SCHOLAR")], units=[unit(47, 47, RED, "SKIFF")])
    game.step(150)
    assert game.objects("Units:0")
    game.order("attack", who="Infantry:0", target="Units:0")
    game.step(150)
    assert not game.objects("Units:0")


def test_the_computer_builds_a_base_node_whatever_its_tech_level(tmp_path):
    rules = "[MAST]\nFactory=BuildingType\n[Red House]\nIQ=5\nCredits=50\nNodeCount=1\n000=LODGE,50,50\n"
    game, _ = start(tmp_path, rules, structures=[hut(47, 47, RED, "MAST")])
    game.step(450)
    assert cells(game, type="LODGE") == [(50, 50)]
