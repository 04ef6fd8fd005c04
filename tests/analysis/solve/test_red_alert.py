"""Small missions under the real rules of Yuri's Revenge, played by each of its sides."""

import pytest

from tests.analysis.solve.missions import LOSE, TIBERIUM, replayed, witnessed
from tests.builders import write
from tests.sim.arena import hut, logic, of_kind, rows, soldier, trigger, unit
from tools.pack_terrain import playfield, terrain_sections

SIZE = (40, 40)  # its middle is 40,40
WATER = 314  # This is a tile of the temperate theater.
ORE = {(x, y): (TIBERIUM, 11) for x in range(22, 32) for y in range(46, 54)}
COUNTRIES = {"Americans": 0, "French": 2, "Russians": 8, "YuriCountry": 9}
ENEMY_GONE = f"1,11,0,{COUNTRIES['French']}"


@pytest.fixture
def game(corpus):
    return corpus / "red-alert" / "yr"


def mission(folder, player, events, *more, units=(), infantry=(), structures=(), credits=0, water=()):
    """The player's house is named after his country, and the enemy is the French."""
    win = f"1,1,0,{COUNTRIES[player]},0,0,0,0,A"
    text = rows("Units", units) + rows("Infantry", infantry) + rows("Structures", structures)
    text += logic(trigger("goal", events, win), *more).replace("=GDI,", f"={player},")
    text += f"[Basic]\nNewINIFormat=4\nPlayer={player}\n[Map]\nTheater=TEMPERATE\nSize=0,0,40,40\nLocalSize=2,4,36,32\n"
    text += rows("Houses", [player, "French"]) + "[French]\nCountry=French\n"
    text += f"[{player}]\nCountry={player}\nPlayerControl=yes\nTechLevel=10\nCredits={credits // 100}\n"
    return write(folder / "test.map", text + terrain_sections(*SIZE, dict.fromkeys(water, (WATER, 0, 0)), ORE))


@pytest.mark.parametrize(
    ("player", "vehicle", "miners"),
    [("Americans", "AMCV", {"GAREFN"}), ("Russians", "SMCV", {"NAREFN"}), ("YuriCountry", "PCV", {"YAREFN", "SMIN"})],
)
def test_each_side_mines_ore_and_raises_its_own_army(tmp_path, game, player, vehicle, miners):
    units = [unit(26, 40, player, vehicle), *(unit(58, y, "French", "MTNK") for y in range(36, 42))]
    path = mission(tmp_path, player, ENEMY_GONE, units=units, credits=4_000)
    built = {order.type for order in witnessed(path, game=game, strict=True) if order.do == "produce"}
    assert built & miners


def test_a_man_who_must_not_be_killed_is_taken_by_mind_control(tmp_path, game):
    spared = trigger("spared", "1,7,0,0", LOSE.replace("2,0,0", f"2,0,{COUNTRIES['Russians']}"))
    infantry = [soldier(30, 40, "Russians", "YURI"), soldier(50, 40, "French", "PRES", "spared-tag")]
    path = mission(
        tmp_path, "Russians", ENEMY_GONE, spared, infantry=infantry, units=[unit(30, 42, "Russians", "HTNK")]
    )
    assert [each["type"] for each in of_kind(replayed(path, game=game, strict=True), "captured")] == ["PRES"]


def test_the_soviets_ship_their_tanks_over_a_strait(tmp_path, game):
    units = [unit(28, 40, "Russians", "SAPC"), unit(26, 38, "Russians", "HTNK"), unit(26, 42, "Russians", "HTNK")]
    strait = [(x, y) for x, y in playfield(*SIZE) if 34 <= x <= 46]
    path = mission(
        tmp_path, "Russians", ENEMY_GONE, units=units, structures=[hut(58, 38, "French", "GAPOWR")], water=strait
    )
    assert {"enter", "unload"} <= {order.do for order in witnessed(path, game=game, strict=True)}
