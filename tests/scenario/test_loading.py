import subprocess
import sys

import pytest

from openrts.formats import limits
from openrts.formats.errors import InputError
from openrts.formats.mapfile import find_maps
from openrts.formats.settings import Settings
from openrts.scenario import Kind, Land, Locomotor, SpeedType, load_scenario
from openrts.scenario.catalogs import catalog
from tests.builders import load_text, write, write_map

RULES = """
[Houses]
0=GDI
1=Nod
[Clear]
Track=70%
Foot=2
[BuildingTypes]
9=HUT
1=BARN
2=hut
[VehicleTypes]
0=TANK
[BARN]
Strength=400
Image=SHED
Power=-20
[TANK]
Strength=300
Speed=250
Crusher=yes
Locomotor={4A582742-9839-11d1-B709-00A024DDAFD1}
"""


def based_on(name):
    return f"[INISystem]\nBasedOn={name}\n"


@pytest.fixture
def game(tmp_path):
    folder = tmp_path / "game"
    write(folder / "INI" / "Rules.ini", RULES)
    write(folder / "INI" / "Firestrm.ini", "[BuildingTypes]\n1=SILO\n[BARN]\nStrength=500\n")
    write(folder / "ART.INI", "[SHED]\nFoundation=3x2\n")
    write(folder / "ai.ini", "[TeamTypes]\n0=RAID\n[RAID]\nHouse=Nod\n[AITriggerTypes]\nT=Raid,RAID,<all>\n")
    write(folder / "tutorial.ini", "[Tutorial]\n1=Go\n2=Stop\n")
    return folder


def test_types_come_from_the_game_with_the_map_on_top(game):
    rules = load_text(game / "Maps", "[BARN]\nPower=-5\n[BuildingTypes]\n0=MINE").rules
    barn, tank = rules.object_type("barn"), rules.object_type("TANK")
    assert rules.registry("BuildingTypes").ids == ("HUT", "BARN", "MINE")
    assert (barn.index, barn.kind, barn.strength, barn.power, barn.foundation) == (1, Kind.STRUCTURE, 400, -5, (3, 2))
    assert (tank.speed, tank.speed_type, tank.locomotor) == (100, SpeedType.TRACK, Locomotor.HOVER)
    assert rules.object_type(rules.registry("BuildingTypes").at(1)) is barn
    assert rules.registry("BuildingTypes").at(-1) is rules.find_type("TANK", Kind.INFANTRY) is None
    assert rules.land_speeds[Land.CLEAR][:3] == (100, 70, 0)


def test_firestorm_adds_to_the_lists_whatever_its_keys(game):
    rules = load_scenario(write(game / "a.map", "[Basic]\nRequiredAddOn=1\n[Map]\nSize=0,0,9,9")).rules
    assert rules.registry("BuildingTypes").ids == ("HUT", "BARN", "SILO")
    assert rules.object_type("BARN").strength == 500


def test_rules_files_lie_over_the_game_in_order_and_are_never_stale(game, tmp_path):
    first = write(tmp_path / "a.ini", "[BARN]\nStrength=1\nCost=7")
    for strength in (2, 3):
        second = write(tmp_path / "b.ini", f"[BARN]\nStrength={strength}")
        barn = load_text(tmp_path, game=game, rules=[first, second]).rules.object_type("BARN")
        assert (barn.strength, barn.cost, barn.power) == (strength, 7, -20)


def test_a_scenario_remembers_what_it_was_loaded_with(game, tmp_path):
    assert load_text(game).loaded_with == Settings()
    more = write(tmp_path / "more.ini", "[BARN]\nStrength=1")
    first = load_text(tmp_path, game=game, rules=[more], engine="opents", encoding="cp1251")
    assert first.loaded_with == Settings(game, (more,), "opents", "cp1251")
    again = load_scenario(first.path, settings=first.loaded_with)
    assert (again.engine, again.rules.object_type("BARN").strength) == (first.engine, 1)


def test_the_games_teams_and_text(game):
    scenario = load_text(game, "[TeamTypes]\n0=OWN\n[Tutorial]\n02=Wait\n1x=No")
    assert [(team.id, team.is_global) for team in scenario.all_teams] == [("RAID", True), ("OWN", False)]
    assert list(scenario.teams) == ["OWN"]
    assert scenario.team("raid").house == "Nod"
    assert [trigger.enabled for trigger in scenario.all_ai_triggers] == [True]
    assert scenario.strings.texts == {"1": "Go", "2": "Wait"}


def test_stand_in_rules_keep_everything_moving(tmp_path):
    scenario = load_text(tmp_path, "[E2]\nStrength=9")
    assert scenario.rules.stand_in
    assert "stand-in rules" in scenario.notices[0]
    assert scenario.rules.object_type("E2").speed > 0
    unknown = scenario.rules.object_type("YETI", Kind.INFANTRY)
    assert (unknown.known, unknown.speed_type) == (False, SpeedType.FOOT)
    assert catalog(scenario, "unit_type") == ()


def test_rules_given_alone_replace_the_stand_ins_but_for_missing_land_types(tmp_path):
    scenario = load_text(tmp_path, rules=[write(tmp_path / "mine.ini", "[VehicleTypes]\n0=TANK")])
    assert not scenario.rules.stand_in
    assert scenario.rules.find_type("E1") is None
    assert scenario.rules.land_speeds[Land.CLEAR][SpeedType.TRACK] > 0
    assert "land type" in scenario.notices[0]


@pytest.mark.parametrize(
    ("text", "engine"),
    [
        ("[Events]\nT=1,13,0,50", "ts"),
        ("[Actions]\nT=1,999,0,0,0,0,0,0,A", "ts"),
        ("[Units]\n0=Spawn2,MCV,256,20,20", "cncnet"),
        ("[Events]\nT=1,1,0,50", "cncnet"),
        ("[Actions]\nT=1,106,0,0,0,0,0,0,A", "cncnet"),
        ("[Events]\nT=1,70,0,0", "vinifera"),
        ("[Waypoints]\n100=20020\n500=-1", "ts"),
        ("[Waypoints]\n101=20020", "cncnet"),
        ("[Waypoints]\n702=20020", "vinifera"),
    ],
)
def test_the_earliest_engine_that_fits_is_taken(tmp_path, text, engine):
    text += "\n[Triggers]\nT=GDI,<none>,t"
    scenario = load_text(tmp_path, text)
    assert scenario.engine.name == engine
    assert any("--engine" in notice for notice in scenario.notices) == (engine != "ts")
    assert load_text(tmp_path, text, engine="ts").engine.name == "ts"


@pytest.mark.parametrize(("engine", "numbers"), [("ts", [0]), ("opents", [0, 1])])
def test_a_repeated_section_follows_the_engine(tmp_path, engine, numbers):
    assert list(load_text(tmp_path, "[Waypoints]\n0=20020\n[Waypoints]\n1=20021", engine=engine).waypoints) == numbers


def test_a_map_lies_over_the_one_that_it_is_based_on(tmp_path):
    base = write_map(tmp_path, "[Waypoints]\n0=20020", name="Base.MAP")
    scenario = load_scenario(write(tmp_path / "easy.map", based_on("base.map") + "[Basic]\nName=Easy"))
    assert (scenario.name, scenario.player.name) == ("Easy", "GDI")
    assert scenario.waypoints[0].row.file.samefile(base)


def test_a_base_may_be_elsewhere_in_the_game_folder(game):
    write_map(game / "Maps" / "Bases", name="base.map")
    for name in (r"..\bases\base.map", "Maps/Bases/base.map"):
        assert load_scenario(write(game / "Maps" / "Mine" / "a.map", based_on(name))).size == (20, 20)


@pytest.mark.parametrize("name", ["../secret.map", r"..\secret.map", "../absent.map", "/secret.map", r"C:\secret.map"])
def test_a_base_cannot_be_outside(tmp_path, name):
    write_map(tmp_path, name="secret.map")
    with pytest.raises(InputError, match=r"a\.map:2: .* is outside"):
        load_scenario(write(tmp_path / "uploads" / "a.map", based_on(name)))


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs privileges")
def test_a_link_is_no_way_out(tmp_path):
    path = write(tmp_path / "uploads" / "a.map", based_on("link.map"))
    (path.parent / "link.map").symlink_to(write_map(tmp_path))
    with pytest.raises(InputError, match="is outside"):
        load_scenario(path)


@pytest.mark.parametrize(("length", "cause"), [(1, "loop"), (3, "loop"), (limits.BASE_MAPS + 2, "more than")])
def test_bases_cannot_loop_or_go_on_for_ever(tmp_path, length, cause):
    paths = [write(tmp_path / f"{n}.map", based_on(f"{(n + 1) % length}.map")) for n in range(length)]
    with pytest.raises(InputError, match=cause):
        load_scenario(paths[0])


REFUSALS = {
    "is empty": " \r\n",
    "no INI sections": "Dear mapper,",
    r"no \[Map\] section": RULES,
    r":1: the game reads only \[Map\]": "[map]\nSize=0,0,9,9",
    "has no Size": "[Map]\nsize=0,0,9,9",
    ":2: Size must be": "[Map]\nSize=0,0,9",
    "add up to 512": "[Map]\nSize=0,0,300,300",
    "absent.map, and there is no such file": based_on("absent.map"),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_what_is_no_map_is_refused(tmp_path, cause):
    with pytest.raises(InputError, match=cause):
        load_scenario(write(tmp_path / "a.map", REFUSALS[cause]))


def test_wrong_options_are_refused(tmp_path):
    for options, cause in [
        ({"game": tmp_path / "absent"}, "no such folder"),
        ({"game": tmp_path}, "has no Rules.ini"),
        ({"rules": [tmp_path / "absent.ini"]}, "no such file"),
        ({"rules": [tmp_path]}, "is a folder"),
        ({"engine": "generals"}, "no engine"),
    ]:
        with pytest.raises(InputError, match=cause):
            load_text(tmp_path, **options)


CAPPED = """
import resource, sys
from openrts.formats.errors import InputError
from openrts.scenario import load_scenario
resource.setrlimit(resource.RLIMIT_DATA, (600 << 20, 600 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
for path in sys.argv[1:]:
    try:
        load_scenario(path, engine="opents").houses  # it reads lines of any length
    except InputError as error:
        print(error.cause)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory with setrlimit")
def test_oversized_maps_are_refused_under_a_cap(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    triggers = "[Triggers]\n" + "".join(f"{n}=GDI\n" for n in range(300))
    texts = {
        "bytes long": "x" * limits.INI_BYTES,
        "lines": "\n" * limits.INI_LINES,
        "sections": "[a]\n" * limits.INI_SECTIONS,
        "this section": "[Units]" + "\n" * (limits.SECTION_LINES + 1),
        "houses": "[Houses]\n" + "".join(f"{n}=H{n}\n" for n in range(limits.HOUSES)),
        "fields": triggers + "[Events]\n0=9" + ",0" * limits.ROW_FIELDS,
        "events and actions": triggers + "[Events]\n" + "".join(f"{n}=1300{',0' * 3900}\n" for n in range(300)),
    }
    paths = [write_map(tmp_path, text, name=f"{n}.map") for n, text in enumerate(texts.values())]
    done = subprocess.run([sys.executable, "-c", CAPPED, *paths], capture_output=True, text=True, check=True)
    assert [word in cause for word, cause in zip(texts, done.stdout.splitlines(), strict=True)] == [True] * len(texts)


def test_only_maps_are_found_in_a_folder(game):
    for name in ("b.MAP", "a b/é.mpr", "mission.ini"):
        write_map(game, name=name)
    assert [path.name for path in find_maps(game)] == ["é.mpr", "b.MAP", "mission.ini"]


def test_the_nearest_settings_fill_in_what_is_not_given(tmp_path):
    path = write(tmp_path / "Maps" / "a.map", "[Map]\nSize=0,0,20,20")
    write(tmp_path / "mod.ini", "[VehicleTypes]\n0=BARROW")
    write(tmp_path / "openrts.toml", 'engine = "opents"\nrules = ["mod.ini"]')
    scenario = load_scenario(path)
    assert scenario.engine.name == "opents"
    assert scenario.rules.find_type("BARROW")
    assert load_scenario(path, engine="ts").engine.name == "ts"

    write(tmp_path / "openrts.toml", 'engine = "steam"')
    with pytest.raises(InputError, match=r"openrts\.toml.*steam"):
        load_scenario(path)
