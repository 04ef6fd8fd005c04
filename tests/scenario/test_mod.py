"""A game folder is read as its engine and CnCNet's client read it."""

import pytest

from openrts import InputError, load_scenario
from openrts.scenario import Land
from openrts.scenario.detection import open_mods
from tests.builders import load_text, map_text, write, write_map
from tools.pack_archive import mix_archive, tile_file
from tools.pack_terrain import terrain_sections

RULES = "[Houses]\n0=GDI\n1=Nod\n[VehicleTypes]\n0=TANK\n[TANK]\nStrength=100\nCost=5\nPrimary=Gun\n"
BATTLE = "[Battles]\n0=TITLE\n1=FIRST\n[TITLE]\nDescription=Ours\n[FIRST]\nScenario=Maps\\One.map\nRequiredAddon=yes\n"
STAGES = """[GDI]
1=G1
2=G2
4=AFTER_A_GAP
[G1]
Scenario=Maps/ONE.MAP
7=g2
9=Nowhere
[G2]
Scenario=two.map
1=G1
"""


@pytest.fixture
def game(tmp_path):
    write(tmp_path / "game" / "INI" / "Rules.ini", RULES)
    return tmp_path / "game"


def tank(folder, **options):
    return load_text(folder, **options).rules.object_type("TANK")


def test_campaigns_and_stages_know_their_rows(game):
    battle, stages = write(game / "INI" / "Battle.ini", BATTLE), write(game / "INI" / "MapSel01.ini", STAGES)
    first_map = write_map(game / "Maps", name="one.map")
    mod = open_mods(game)[0]
    title, first = mod.campaigns
    assert (title.name, title.scenario) == ("Ours", None)
    assert (first.needs_expansion, first.scenario.file, first.scenario.line) == (True, battle, 7)
    (gdi,) = mod.progressions
    assert (gdi.house, gdi.for_expansion, [stage.id for stage in gdi.stages]) == ("GDI", True, ["G1", "G2"])
    choices = [(row.file, row.line, gdi.stage(row.value)) for row in gdi.stages[0].choices]
    assert choices == [(stages, 7, gdi.stages[1]), (stages, 8, None)]
    found = [mod.find_map(row.value) for row in mod.missions()]
    assert [each and each.path for each in found] == [first_map, first_map, None]


def test_a_list_cannot_name_a_map_outside_the_folder(game):
    write_map(game.parent, name="secret.map")
    assert (
        open_mods(game)[0].find_map("../secret.map")
        is open_mods(game)[0].find_map(str(game.parent / "secret.map"))
        is None
    )


@pytest.mark.parametrize(
    ("place", "is_mission"),
    [("game/Maps/one.map", True), ("game/Other/one.map", False), ("game/Other/Two.map", True), ("one.map", True)],
)
def test_a_map_that_a_campaign_names_is_a_mission_whatever_it_says(game, place, is_mission):
    write(game / "Battle.ini", BATTLE)
    write(game / "MapSel.ini", STAGES)
    path = write(game.parent / place, map_text().replace("Player=GDI", "Player=GDI\nMultiplayerOnly=1"))
    scenario = load_scenario(path, game=game)
    assert scenario.is_mission is is_mission
    assert (
        any("in spite of Player=GDI, because it has MultiplayerOnly=1" in each for each in scenario.notices)
        != is_mission
    )


def test_a_list_that_cannot_be_read_costs_no_map(game):
    write(game / "Battle.ini", BATTLE.encode("utf-16"))
    assert any("Battle.ini: is saved as UTF-16" in notice for notice in load_text(game).notices)


def test_rules_are_put_together_from_their_sources(game):
    base = write(game / "INI" / "Base" / "Parts" / "Stock.ini", RULES)
    own = "[INISystem]\nBasedOn=parts\\stock.ini\n[VehicleTypes]\n0=CART\n[CART]\nBaseSection=TANK\nCost=6\nPrimary=\n"
    write(game / "INI" / "Base" / "Rules.ini", own + "[TANK]\nBaseSection=CART\n")
    for _ in ("with what the client made of them last time", "alone"):
        rules = load_text(game / "Maps").rules
        cart = rules.object_type("CART")
        assert (rules.registry("VehicleTypes").ids, cart.strength, cart.cost, cart.primary) == (("CART",), 100, 6, None)
        assert cart.section.row("Strength")[::4] == (base, 7)
        (game / "INI" / "Rules.ini").unlink(missing_ok=True)


@pytest.mark.parametrize(
    ("name", "section", "engine"), [("INI/vinifera.ini", "General", "vinifera"), ("OPENTS.INI", "Paths", "opents")]
)
def test_an_engines_settings_choose_it_and_add_folders(game, name, section, engine):
    write(game.parent / "Rules.ini", RULES.replace("100", "1"))
    write(game / name, f"[{section}]\nSearchPaths=..,{game.parent},data\\rules\\,INI")
    write(game / "Data" / "Rules" / "Rules.ini", RULES.replace("100", "2"))
    scenario = load_text(game / "Maps")
    assert (scenario.engine.name, scenario.rules.object_type("TANK").strength) == (engine, 2)
    assert f"so its maps are read as --engine {engine}" in scenario.notices[0]
    assert load_text(game / "Maps", engine="ts").engine.name == "ts"


def test_the_settings_may_rename_the_rules(tmp_path):
    write(tmp_path / "opents.ini", "[Files]\nRules=Laws.ini")
    write(tmp_path / "laws.ini", RULES)
    assert tank(tmp_path).known


def test_a_map_may_need_an_engine_that_is_built_on_the_folders(game):
    write(game / "Resources" / "ClientDefinitions.ini", "")
    newer = "[Triggers]\nT=GDI,<none>,t\n[Events]\nT=1,70,0,0"
    assert [load_text(game, text).engine.name for text in ("", newer)] == ["cncnet", "vinifera"]
    write(game / "OpenTS.ini", "")
    assert load_text(game, newer).engine.name == "opents"


def test_a_mods_own_expansion_is_on_unless_a_list_turns_it_off(game):
    write(game / "INI" / "Enhance.ini", "[VehicleTypes]\n0=CART\n[BuildingTypes]\n0=HUT")
    write(game / "INI" / "ArtE.ini", "[HUT]\nFoundation=2x3")
    write(game / "INI" / "AIE.ini", "[TeamTypes]\n0=RAID")
    scenario = load_text(game)
    assert (scenario.rules.object_type("HUT").foundation, list(scenario.global_ai.teams)) == ((2, 3), ["RAID"])
    write(game / "INI" / "Battle.ini", "[Battles]\n0=A\n[A]\nScenario=test.map")
    assert load_text(game).rules.find_type("CART") is None
    write(game / "INI" / "MPMaps.ini", "[MultiMaps]\n0=duel\n[duel]\nForcedOptions=X\n[X]\ncmbClassicEnhanced=0")
    assert load_scenario(write_map(game, name="duel.map")).rules.find_type("CART") is None


def test_a_folder_with_no_rules_says_so_whatever_else_is_damaged(tmp_path):
    write(tmp_path / "game" / "movies01.mix", b"\1\0\0")
    with pytest.raises(InputError, match=r"has no Rules.ini, loose or in a MIX archive$"):
        load_text(tmp_path, game=tmp_path / "game")
    write(tmp_path / "game" / "tibsun.mix", b"\1\0\0")
    with pytest.raises(InputError, match=r"has no Rules.ini.*tibsun.mix: is cut short"):
        load_text(tmp_path, game=tmp_path / "game")


def test_a_missing_base_is_missing_and_not_outside(game):
    with pytest.raises(InputError, match=r"BasedOn names ../Bases/gone.map, and there is no such file"):
        load_text(game / "Maps", "[INISystem]\nBasedOn=../Bases/gone.map")


WATER, ROCK = tile_file([(0, 9, 0)]), tile_file([(0, 7, 0)])
SETS = "[TileSet0000]\nFileName=a\nTilesInSet=1\n{}\n[TileSet0001]\nFileName=b\nTilesInSet=1\n{}"


@pytest.mark.parametrize(
    ("theater", "files", "land"),
    [
        ("TEMPERATE", {"Tem.ini": SETS.format("", ""), "IsoTem.mix": mix_archive({"b01.tem": WATER})}, Land.WATER),
        ("TEMPERATE", {"Temperat.ini": SETS.format("", ""), "b01.mmt": ROCK}, Land.ROCK),
        ("SNOW", {"Snow.ini": SETS.format("", ""), "b01.sno": WATER, "b01.mms": ROCK}, Land.WATER),
        ("SNOW", {"Snow.ini": SETS.format("", "NonMarbleMadness=0"), "b01.mms": ROCK}, Land.CLEAR),
        (
            "SNOW",
            {"Snow.ini": SETS.format("TilesInSet=5\nLastTilesInSet=1", ""), "a02.sno": ROCK, "b01.sno": WATER},
            Land.WATER,
        ),
        (
            "MARS",
            {"Theaters.ini": "[MARS]\nRoot=Red\nSuffix=RD", "Red.ini": SETS.format("", ""), "b01.rd": ROCK},
            Land.ROCK,
        ),
    ],
)
def test_the_file_of_a_tile_is_found(game, theater, files, land):
    for name, content in files.items():
        write(game / name, content)
    text = map_text(terrain_sections(20, 20, {(20, 20): (1, 0, 0)})).replace("Size=", f"Theater={theater}\nSize=")
    assert load_scenario(write(game / "a.map", text)).grid.ground[20, 20] == land


def test_the_real_lists(corpus):
    mod = open_mods(corpus / "ts")[0]
    assert [(each.house, each.for_expansion, len(each.stages)) for each in mod.progressions][:1] == [("GDI", False, 30)]
    assert len(mod.progressions) == 4
    assert [path.stem for path in (corpus / "ts/Maps/Missions").iterdir() if not mod.is_mission(path)] == ["gdi1adshp"]
    assert len(mod.lobbies) == 57
    assert all(mod.find_map(f"{lobby.row.value}.map") for lobby in mod.lobbies)
