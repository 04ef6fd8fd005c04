"""A game starts as CnCNet's client starts it."""

import pytest

from openrts import Game, InputError, check, load_scenario
from tests.builders import write, write_map

RULES = """[Houses]
0=GDI
1=Nod
2=Allies
3=Neutral
[GDI]
Multiplay=yes
[Nod]
Multiplay=yes
[Allies]
Multiplay=yes
[General]
BaseUnit=MCV
[VehicleTypes]
0=MCV
[BuildingTypes]
0=YARD
[MCV]
Strength=100
DeploysInto=YARD
[YARD]
Factory=BuildingType
"""
LIST = """[MultiMaps]
0=HEADING
1=Maps/Siege
[HEADING]
MaxPlayers=0
[Maps/Siege]
BaseSection=Common
GameModes=Gentle,Cruel
ExtraININame=Extra.ini
[Common]
IsCoopMission=yes
MaxPlayers=2
DisallowedPlayerSides=0
AllyHouse0=2,0,3
EnemyHouse0=0,0,1
Bases=no
Credits=1234
[Gentle]
CoopDifficultyLevel=2
[Cruel]
CoopDifficultyLevel=0
MapCodeININame=Difficulty Hard.ini
"""
SIEGE = (
    "[Basic]\nPlayer=GDI\nMultiplayerOnly=0\n[Map]\nSize=0,0,20,20\n"
    "[Waypoints]\n0=20020\n1=20022\n2=20024\n3=22020\n4=22022\n[Units]\n0=Spawn5,MCV,256,24,24\n"
)


def trigger(name, action, value):
    return (
        f"[Triggers]\n{name}=Neutral,<none>,{name},0,1,1,1,0\n[Events]\n{name}=1,8,0,0\n"
        f"[Actions]\n{name}=1,{action},0,{value},0,0,0,0,A\n[Tags]\n{name}Tag=0,{name},{name}\n"
    )


@pytest.fixture
def folder(tmp_path):
    write(tmp_path / "INI" / "Rules.ini", RULES)
    write(tmp_path / "INI" / "MPMaps.ini", LIST)
    for number, name in enumerate(("Difficulty Easy", "Difficulty Hard", "Gentle", "GlobalCode")):
        write(tmp_path / "INI" / "map code" / f"{name}.ini", trigger(f"Code{number}", 28, number))
    return tmp_path


def siege(folder, text=""):
    return load_scenario(write(folder / "Maps" / "siege.map", SIEGE + text), engine="cncnet")


def played(scenario, **settings):
    game = Game(scenario, **settings)
    game.step(60)
    return game


@pytest.mark.parametrize(("difficulty", "set_by_code"), [("easy", [0]), ("normal", []), ("hard", [1])])
def test_a_mission_gets_the_code_of_its_difficulty(folder, difficulty, set_by_code):
    scenario = load_scenario(write_map(folder / "Maps"))
    assert list(played(scenario, difficulty=difficulty).globals) == set_by_code
    assert not scenario.triggers


def test_launching_again_gives_the_same_scenario(folder):
    scenario = load_scenario(write_map(folder / "Maps"))
    hard = scenario.launched("hard")
    assert Game(hard, difficulty="hard").scenario is hard
    assert list(hard.launched("easy").triggers) == ["Code0"]
    assert "INI/Map Code/Difficulty Hard.ini is laid over the map, as the client does." in hard.notices


@pytest.mark.parametrize(("difficulty", "set_by_code"), [("easy", [2, 3]), ("normal", [2, 3]), ("hard", [1, 3])])
def test_a_listed_map_gets_the_code_of_its_mode(folder, difficulty, set_by_code):
    game = played(siege(folder), difficulty=difficulty)
    assert list(game.globals) == set_by_code
    notices = " ".join(game.scenario.notices)
    assert "in spite of Player=GDI, because MPMaps.ini lists it" in notices
    assert "Extra.ini over this map, but that file is missing" in notices
    assert ("no mode of this map for normal, so it is played as Gentle" in notices) == (difficulty == "normal")


def test_a_co_op_map_seats_whom_its_entry_names(folder):
    game = Game(siege(folder))
    seated = {name: house.country.name for name, house in game.scenario.houses.items() if house.spawn is not None}
    assert seated == {"Spawn1": "Nod", "Spawn2": "GDI", "Spawn3": "Nod", "Spawn4": "Allies"}
    assert {"Spawn3", "Spawn4"} == set(game.house("Spawn1")["allies"]) - {"Spawn1"}
    assert game.house("Spawn1")["credits"] == 1234
    assert game.objects() == []  # the fifth start is empty, and Bases=no gives nobody a vehicle


def test_the_players_must_fit_and_are_told_of_a_barred_side(folder):
    with pytest.raises(InputError, match="has 3 start positions for engine cncnet, so it can't take 4"):
        Game(siege(folder), players=4)
    assert "The lobby does not let a human play GDI on this map." in siege(folder).launched("easy", ["GDI"]).notices


@pytest.mark.parametrize(
    ("winner", "players", "outcome"),
    [(1, None, "win"), (0, None, "lose"), (2, ["Allies"], "win"), (1, ["Allies", "Nod"], "lose"), (50, None, "lose")],
)
def test_winner_is_compares_the_first_players_country(folder, winner, players, outcome):
    assert played(siege(folder, trigger("End", 1, winner)), players=players).outcome == outcome


def test_the_players_country_is_open_until_it_is_chosen(folder):
    scenario = siege(folder)
    assert scenario.possible_player_countries == {1, 2}
    assert scenario.launched("easy", ["Allies"]).possible_player_countries == {2}


@pytest.mark.parametrize(("cell", "findings"), [("24,24", 1), ("1,0", 0)])
def test_an_object_of_an_empty_start_is_reported_unless_it_is_kept_off_the_map(folder, cell, findings):
    path = write(folder / "Maps" / "siege.map", SIEGE.replace("256,24,24", f"256,{cell}"))
    assert [each.rule for each in check(load_scenario(path))].count("missing-house") == findings
