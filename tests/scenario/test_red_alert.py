"""Maps of Red Alert 2 and Yuri's Revenge: which game they are for, and what they name."""

import json

import pytest

from openrts.formats.errors import InputError
from openrts.formats.mapfile import find_maps
from openrts.formats.output import write_whole
from openrts.report.info import summarise
from openrts.scenario import Land, load_scenario
from openrts.scenario.parameters import decode
from openrts.triggers.words import describe
from tests.builders import map_text, write
from tools.pack_archive import mix_archive, string_table
from tools.pack_terrain import terrain_sections

HOUSES = """
[Countries]
0=Blue
1=Red
[Houses]
0=Red House
1=Blue House
[Red House]
Country=Red
[Blue House]
Country=Blue
[Blue]
Name=Azure
ParentCountry=Americans
"""
RULES = "[Countries]\n0=Americans\n[InfantryTypes]\n0=E1\n[E1]\nName=Soldier\nUIName=Name:E1\n[BuildingTypes]\n0=HUT\n"


def text(rows="", theater="TEMPERATE", houses=HOUSES):
    return f"{rows}\n[Basic]\nPlayer=Blue House\n[Map]\nSize=0,0,20,20\nTheater={theater}\n{houses}"


def trigger(events="1,8,0,0", actions="0", owner="Blue"):
    return f"[Triggers]\nTest={owner},<none>,Test,0,1,1,1,0\n[Events]\nTest={events}\n[Actions]\nTest={actions}\n"


def giving_to(*numbers):
    return trigger(actions=f"{len(numbers)}," + ",".join(f"14,0,{number},0,0,0,0,A" for number in numbers))


def load(folder, rows="", name="test.map", **options):
    return load_scenario(write(folder / name, text(rows)), **options)


def argument(scenario, category, name):
    return decode(scenario, getattr(scenario.trigger("Test"), category)[0])[name]


@pytest.mark.parametrize(
    ("name", "content", "engine", "reason"),
    [
        ("a.map", text(), "ra2", "nothing that only Yuri's Revenge has"),
        ("a.yrm", text(houses=""), "yr", "the name a.yrm"),
        ("a.map", text(theater="LUNAR"), "yr", "the theater LUNAR"),
        ("a.map", text(giving_to(14, 15)), "yr", "house numbers fit"),
        ("a.map", text(giving_to(13, 14) + "[Lighting]\nDominatorAmbient=1.5"), "ra2", "house numbers fit"),
        ("a.map", text(trigger("1,60,2,1,E1")), "yr", "uses what Red Alert 2 lacks"),
        ("a.map", text(trigger("1,62,0,0")), "ares", "uses what"),
        ("a.map", text(trigger("1,1,0,4475")), "ares", "uses what"),
        ("a.map", text(trigger(actions="1,11,4,NOSTR:Go,0,0,0,0,A")), "ares", "uses what"),
        ("a.map", text("[A]\nX=1\n[B]:[A]"), "ares", "uses what"),
        ("a.map", text("[ScriptTypes]\n0=Go\n[Go]\n0=10000,0"), "phobos", "uses what"),
        ("a.mpr", text("[Structures]\n0=Neutral,CAOILD,256,20,20", houses=""), "ra2", "nothing that only"),
    ],
)
def test_a_map_with_no_folder_is_told_by_its_signs(tmp_path, name, content, engine, reason):
    scenario = load_scenario(write(tmp_path / name, content))
    assert scenario.engine.name == engine
    assert any(reason in notice and "a guess" in notice for notice in scenario.notices)


def test_a_stray_sign_does_not_move_a_map_of_tiberian_sun(tmp_path):
    rows = "[Header]\nNumberStartingPoints=2\n[Lighting]\nDominatorAmbient=1.5"
    assert load_scenario(write(tmp_path / "a.map", map_text(rows))).engine.name == "ts"


@pytest.mark.parametrize(
    ("files", "engine"),
    [
        ({"rules.ini": RULES}, "ra2"),
        ({"RulesMD.ini": RULES}, "yr"),
        ({"ra2md.mix": mix_archive({"localmd.mix": mix_archive({"rulesmd.ini": RULES.encode()})})}, "yr"),
        ({"rulesmd.ini": RULES, "Ares.dll": ""}, "ares"),
        ({"rulesmd.ini": RULES + "[Sub]\n$Inherits=E1"}, "phobos"),
    ],
)
def test_the_folder_decides_and_nothing_is_guessed(tmp_path, files, engine):
    for name, content in files.items():
        write(tmp_path / name, content)
    scenario = load(tmp_path / "Maps")
    assert (scenario.engine.name, scenario.rules.stand_in) == (engine, False)
    assert not any("guess" in notice for notice in scenario.notices)


@pytest.mark.parametrize(("theater", "rules"), [("SNOW", "rules.ini"), ("DESERT", "rulesmd.ini")])
def test_in_a_folder_of_both_games_the_map_decides(tmp_path, theater, rules):
    write(tmp_path / "rules.ini", RULES), write(tmp_path / "rulesmd.ini", RULES)
    scenario = load_scenario(write(tmp_path / "a.map", text(theater=theater)))
    assert scenario.data.rules[0].path.name == rules


@pytest.mark.parametrize(
    ("name", "rows", "engine"),
    [
        ("battle.ini", "[Battles]\n0=A\n[A]\nScenario=A.MAP", "ra2"),
        ("battlemd.ini", "[Battles]\n0=A\n[A]\nScenario=A.MAP", "yr"),
        ("MPMaps.ini", "[MultiMaps]\n0=a\n[a]\nMaxPlayers=2", "yr"),
    ],
)
def test_in_a_folder_of_both_games_a_list_that_names_the_map_decides(tmp_path, name, rows, engine):
    write(tmp_path / "rules.ini", RULES), write(tmp_path / "rulesmd.ini", RULES), write(tmp_path / name, rows)
    scenario = load(tmp_path, name="a.map")
    assert (scenario.engine.name, any("guess" in notice for notice in scenario.notices)) == (engine, False)


def test_a_map_is_refused_by_the_other_family(tmp_path):
    with pytest.raises(InputError, match=r"Red Alert 2 or Yuri's Revenge map, since it has \[Countries\]"):
        load(tmp_path, engine="ts")
    write(tmp_path / "Rules.ini", "; not [Countries]\n[Houses]\n0=GDI")
    with pytest.raises(InputError, match="is Tiberian Sun's"):
        load(tmp_path)


def test_the_wrong_edition_is_doubted(tmp_path):
    notices = load(tmp_path, giving_to(13, 13, 14), engine="yr").notices
    assert any("seems to be for Red Alert 2" in notice for notice in notices)


@pytest.mark.parametrize(("engine", "first"), [("ra2", 13), ("yr", 14)])
def test_a_house_is_numbered_by_its_country(tmp_path, engine, first):
    scenario = load(tmp_path, trigger(owner="azure"), engine=engine)
    assert [scenario.house_by_number(first + more).name for more in (0, 1)] == ["Blue House", "Red House"]
    assert scenario.owner_of(scenario.trigger("Test")) is scenario.player
    assert scenario.rules.countries.at(scenario.player.acts_like) == "Americans"


def test_a_house_with_no_country_or_an_unlisted_one(tmp_path):
    houses = "[Houses]\n0=Plain\n1=Odd\n[Odd]\nCountry=Atlantis"
    scenario = load_scenario(write(tmp_path / "a.map", text(houses=houses)), engine="ra2")
    assert [house.number for house in scenario.houses.values()] == [0, 13]


def test_event_44_counts_houses_and_not_countries(tmp_path):
    assert argument(load(tmp_path, trigger("1,44,0,1"), engine="ra2"), "events", "house").target.name == "Blue House"


def test_a_type_is_given_by_name_or_by_its_place_among_all_types(tmp_path):
    rules = [write(tmp_path / "given.ini", RULES)]
    named = load(tmp_path, trigger("2,60,2,1,e1,8,0,0", "1,115,9,Yeti,0,0,0,0,30"), engine="yr", rules=rules)
    assert (argument(named, "events", "type").target, len(named.trigger("Test").events)) == ("E1", 2)
    assert argument(named, "actions", "type").missing
    placed = load(tmp_path, trigger(actions="1,115,9,1,0,0,0,0,30"), engine="ra2", rules=rules)
    assert (argument(placed, "actions", "type").target, argument(placed, "actions", "frames").value) == ("E1", 30)


def test_a_team_with_no_script_gets_the_first(tmp_path):
    rows = "[TeamTypes]\n0=Team\n[Team]\nScript=<none>\n[ScriptTypes]\n0=First\n1=Second"
    assert load(tmp_path, rows, engine="yr").team("Team").script == "First"


def test_names_and_texts_come_from_the_string_tables(tmp_path):
    write(tmp_path / "rulesmd.ini", RULES)
    write(tmp_path / "missionmd.ini", "[TEST.MAP]\nUIName=Name:Test\nBriefing=Brief:Test")
    write(tmp_path / "ra2md.csf", string_table({"NAME:E1": "GI", "Name:Test": "First", "Brief:Test": "Go\nnorth"}))
    write(tmp_path / "stringtable01.csf", string_table({"Name:E1": "Grunt"}, language=-1))
    write(tmp_path / "stringtable02.csf", string_table({"Name:E1": "Soldat"}, language=2))
    plain, extended = load(tmp_path), load(tmp_path, engine="ares")
    assert (plain.name, plain.briefing, plain.rules.object_type("E1").name) == ("First", "Go north", "GI")
    assert (extended.rules.title_of("E1"), extended.strings.get("NOSTR:Hi")) == ("Grunt", "Hi")
    assert plain.strings.get("NOSTR:Hi") is None


@pytest.mark.parametrize("table", [b"junk", string_table({"A": "one", "B": "two"})[:-2]])
def test_a_damaged_string_table_is_told_of_and_calls_no_label_missing(tmp_path, table):
    write(tmp_path / "rules.ini", RULES), write(tmp_path / "ra2.csf", table)
    scenario = load(tmp_path, trigger(actions="1,11,4,B,0,0,0,0,A"))
    assert any("ra2.csf" in notice for notice in scenario.notices)
    assert argument(scenario, "actions", "text").unchecked


def test_rules_and_maps_include_files_of_the_game_folder_only(tmp_path):
    game = tmp_path / "game"
    write(game / "rulesmd.ini", RULES + "[#include]\n1=Mod\\Units.ini")
    write(game / "mod" / "units.ini", "[InfantryTypes]\n+=E2\n[E2]:[E1]")
    write(game / "shared.ini", trigger("1,500,2,0,0"))
    write(tmp_path / "outside.ini", "[Waypoints]\n0=20020")
    scenario = load(game / "Maps", "[#include]\n1=shared.ini\n2=..\\outside.ini")
    assert (scenario.engine.name, scenario.rules.object_type("E2").name) == ("phobos", "Soldier")
    assert (scenario.trigger("Test").row.file.name, scenario.waypoints) == ("shared.ini", {})
    assert any("outside.ini is to be included" in notice for notice in scenario.notices)


@pytest.mark.parametrize(("theater", "water"), [("URBAN", 314), ("DESERT", 286)])
def test_water_and_the_dry_side_of_a_shore_are_guessed(tmp_path, theater, water):
    shore = 89
    cells = {(20, 20): (water, 0, 0), (21, 20): (shore, 0, 0), (22, 20): (shore, 2, 0)}
    grid = load_scenario(write(tmp_path / "a.map", text(terrain_sections(20, 20, cells, {}), theater))).grid
    assert grid.land[20, 20:23].tolist() == [Land.WATER, Land.ROUGH, Land.BEACH]


def test_real_maps_have_their_counts(corpus):
    folder = corpus / "red-alert"
    for name, counts in json.loads((folder / "counts.json").read_text()).items():
        assert summarise(load_scenario(folder / name, verify_packs=False))["counts"] == counts, name


def test_no_real_map_is_taken_for_another_game_when_it_stands_alone(corpus, tmp_path):
    games = {
        "ra2": "Red Alert 2",
        "fixed-bugs": "Red Alert 2",
        "yr": "Yuri's Revenge",
        "mental-omega": "Yuri's Revenge",
    }
    for path in find_maps(corpus):
        content, parts = path.read_bytes(), path.relative_to(corpus).parts
        if b"BasedOn" not in content:
            profile = load_scenario(write(tmp_path / "alone.map", content), verify_packs=False).profile
            assert (profile.name == "ra") == (parts[0] in ("red-alert", "yr")), path
            assert parts[0] != "red-alert" or games.get(parts[1], profile.title) == profile.title, path


@pytest.mark.parametrize(("owner", "is_told"), [("USSR", True), ("russians", False), ("<Player @ B>", False)])
def test_a_map_for_a_mod_says_that_the_stock_countries_may_not_be_its_own(tmp_path, owner, is_told):
    path = tmp_path / "coop.yrm"
    path.write_text(f"[Basic]\nMultiplayerOnly=1\n[Map]\nSize=0,0,20,20\n{trigger('1,1,0,2', owner=owner)}")
    scenario = load_scenario(path)
    assert any(f"lacks {owner}, so the map is for a mod" in each for each in scenario.notices) == is_told
    assert describe(scenario, scenario.trigger("Test").events[0]) == ("house 2 enters" if is_told else "French enters")


A_MODS_LIST = "0=Atlantis\n1=Russians\n2=Neutral\n3=Special\n"


def test_a_copy_of_a_mods_countries_numbers_a_map_that_has_no_rules(tmp_path):
    houses = HOUSES.replace("0=Blue\n1=Red", f"{A_MODS_LIST}4=Blue\n5=Red").replace("Americans", "Atlantis")
    scenario = load_scenario(write(tmp_path / "a.map", text(giving_to(4), houses=houses)))
    assert argument(scenario, "actions", "house").target is scenario.player
    assert not any("seems to be for" in each for each in scenario.notices)


@pytest.mark.parametrize(("listed", "country"), [(A_MODS_LIST, "Russians"), ("0=Russians\n1=Neutral\n", "Alliance")])
def test_a_multiplayer_map_has_that_copy_as_its_houses(tmp_path, listed, country):
    content = f"{giving_to(1)}[Basic]\nMultiplayerOnly=1\n[Map]\nSize=0,0,20,20\n[Houses]\n{listed}"
    scenario = load_scenario(write(tmp_path / "a.yrm", content))
    assert argument(scenario, "actions", "house").target.name == country


def test_an_event_of_the_later_game_outweighs_house_numbers_that_a_mod_may_have_shifted(tmp_path):
    assert load(tmp_path, trigger("1,60,2,1,E1", "1,14,0,13,0,0,0,0,A")).engine.name == "yr"


def test_files_of_one_name_both_add_to_a_list(tmp_path):
    write(tmp_path / "rulesmd.ini", RULES + "[#include]\n1=East/units.ini\n2=West/units.ini\n")
    for side in ("East", "West"):
        write(tmp_path / side / "units.ini", f"[InfantryTypes]\n+={side}Guard\n")
    assert load(tmp_path).rules.registry("InfantryTypes").ids == ("E1", "EastGuard", "WestGuard")


def test_a_packed_map_is_refused_with_the_way_out_and_no_file_of_the_game_is_overwritten(tmp_path):
    packed = write(tmp_path / "a.YRO", mix_archive({"a.map": text().encode()}))
    with pytest.raises(InputError, match=r"take the \.map out of it"):
        load_scenario(packed)
    for path in (packed, write(tmp_path / "ra2.csf", string_table({}))):
        with pytest.raises(InputError, match="will not be overwritten"):
            write_whole(path, "a page")
