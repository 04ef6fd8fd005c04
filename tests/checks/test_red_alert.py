"""What the rules find on the engines of Red Alert 2, beyond their documented examples."""

import json
import statistics
from collections import Counter

import pytest

from openrts.checks import Severity, check, check_paths
from openrts.report.findings import reading_notices
from openrts.scenario import load_scenario
from tests.checks.maps import COUNTRIES, mission
from tests.checks.mods import findings_in, make_mod
from tests.checks.test_mistakes import TRAINS

BLUE = "[Countries]\n0=Blue\n[Houses]\n4=Blue House\n[Blue House]\nCountry=Blue\n"
UNPLAYED = "[Countries]\n0=Blue\n[Triggers]\nAmbush=Blue,<none>,Ambush,0,1,1,1,0\n"
AI = (
    "[AITriggerTypes]\nHarass=Harass,Raiders,{owner},0,{condition},0,50,10,70,1,0,0,0,<none>,1,1,1\n"
    "[AITriggerTypesEnable]\nHarass=yes\n"
)
FINDINGS = [
    ("missing-country", "[Houses]\n4=Blue House", "makes it a house of GDI"),
    ("missing-country", "[Houses]\n4=Blue House\n[Blue House]\nCountry=Blue", r"not in [Countries]"),
    ("missing-country", "[Houses]\n4=Blue House\n[Blue House]\nCountry=Nod", "no trigger or team can name it"),
    ("missing-country", BLUE + "[Blue]\nParentCountry=Atlantis", "which is no country"),
    ("missing-country", BLUE + "[Triggers]\nAmbush=Blue House,<none>,Ambush,0,1,1,1,0", "a house and not a country"),
    ("missing-country", BLUE + "[Units]\n1=Blue,CART,256,50,47,64,Guard,None", "a country and not a house"),
    ("missing-house", UNPLAYED + "[Events]\nAmbush=1,12,0,500", "belongs to Blue, which is not in play"),
    ("missing-house", "[Events]\nAmbush=1,44,0,9", "house 9 of [Houses], which has them from 0 to 3"),
    ("missing-text", "[Actions]\nAmbush=1,11,4,Mission:Gone,0,0,0,0,A", "MISSING:'Mission:Gone'"),
    ("missing-text", "[Actions]\nAmbush=1,11,0,Mission:Hello,0,0,0,0,A", "wrong parameter code"),
    ("missing-text", "[CART]\nUIName=Name:Gone", "UIName of CART is Name:Gone, which is not in ra2md.csf"),
    ("missing-sound", "[CART]\nDieSound=Klaxon,Crunch", "DieSound of CART has Crunch"),
    ("missing-country", "[CART]\nOwner=GDI,Nood", "Nood, which is no country (is it Nod?)"),
    ("missing-waypoint", "[Raiders]\nUseTransportOrigin=yes\nTransportWaypoint=Q", "its TransportWaypoint"),
    ("missing-type", AI.format(owner="Nod", condition="7,YETI"), "YETI is not a type"),
    ("ai-team-max", AI.format(owner="Nod", condition="-1,<none>") + "[Raiders]\nMax=0", "has Max=0"),
    ("bad-tunnel", "[Tubes]\n0=40,44,2,40,44," + "2,6," * 51 + "-1", "has 102 steps"),
    ("bad-base-node", "[Nod]\nNodeCount=1\n000=HUT", "lacks its x or its y"),
    ("missing-type", "[Events]\nAmbush=1,60,2,1,YETI", "names type YETI"),
    ("missing-weapon", "[CART]\nTurretCount=2\nWeaponCount=24\nWeapon24=Gone", "the weapon Gone"),
    ("missing-script", "[Raiders]\nScript=<none>", "gives it the first that it has read"),
    ("value-too-long", "[Actions]\nAmbush=1,11,4,Mission:" + "x" * 30 + ",0,0,0,0,A", "has a label that the game cuts"),
    ("value-too-long", "[Nod]\nAllies=" + "Neutral," * 16 + "Special", "so it loses Special"),
    ("needs-later-engine", "[#include]\n1=more.ini", "[#include], which yr lacks and ares has"),
    ("needs-later-engine", "[Events]\nAmbush=1,1,0,4475", "start positions in events"),
    ("needs-later-engine", "[Raid]\n1=10000,0", "step 10000, which yr lacks and phobos has"),
    ("malformed-row", "[Actions]\nAmbush=2,23,0,0,0,0,0,0,,24,0,0,0,0,0,0,A", "has an empty field"),
]


@pytest.mark.parametrize(("rule", "rows", "words"), FINDINGS)
def test_a_fault_is_one_warning(found, rule, rows, words):
    (finding,) = found(rule, rows, engine="yr")
    assert (finding.severity, words in finding.message) == (Severity.WARNING, True), finding.message


@pytest.mark.parametrize(
    "rows",
    [
        "",
        UNPLAYED,
        BLUE + "[CART]\nUIName=Mission:Hello\nDieSound=klaxon\nVoiceMove=none\nOwner=Blue,Nod",
        "[CART]\nTurretCount=2\nWeaponCount=1\nWeapon1=Cannon\nWeapon2=Gone\nPrimary=Gone",
        "[Basic]\nName=\N{LEFT DOUBLE QUOTATION MARK}\N{CYRILLIC CAPITAL LETTER YA}",
        BLUE + "[Waypoints]\n100=47046\n701=47048",
        "[Events]\nAmbush=1,60,2,1,CART\n[Actions]\nAmbush=1,11,4,MISSION:hello,0,0,0,0,A",
    ],
)
def test_what_is_usual_there_is_no_fault(load, rows):
    assert check(load(rows, engine="yr")) == []


@pytest.mark.parametrize(("rule", "action"), [("missing-text", "11,4,-1"), ("missing-sound", "19,7,<none>")])
def test_a_name_that_was_left_blank_is_a_note(found, rule, action):
    (finding,) = found(rule, f"[Actions]\nAmbush=1,{action},0,0,0,0,A", engine="yr")
    assert (finding.severity, finding.message.endswith("so the action does nothing.")) == (Severity.NOTE, True)


def test_each_extension_is_named_with_what_needs_it(found):
    findings = found("needs-extension", "[Events]\nAmbush=2,62,0,0,500,2,0,0", engine="phobos")
    assert {each.message for each in findings} == {
        "The map needs Ares for event 62.",
        "The map needs Phobos for event 500.",
    }


def test_an_extension_is_needed_for_what_is_past_the_limits_of_the_game(found):
    rows = "[Waypoints]\n702=47048\n[Nod]\nAllies=" + "Neutral," * 16 + "Special"
    assert {each.message for each in found("needs-extension", rows, engine="phobos")} == {
        "The map needs Ares for lists of more than 127 characters.",
        "The map needs Phobos for waypoints past 701.",
    }


@pytest.mark.parametrize(
    ("engine", "figure", "count"), [("ts", "-1", 0), ("ts", "", 1), ("yr", "-1", 0), ("yr", "", 0)]
)
def test_a_negative_max_is_no_limit_and_each_game_has_its_own_default(found, engine, figure, count):
    rows = AI.format(owner="Nod", condition="-1,<none>") + f"[Raiders]\nMax={figure}"
    assert len(found("ai-team-max", rows, engine=engine)) == count


def test_ai_triggers_reach_a_house_by_its_country_and_its_side(found):
    rows = BLUE + "[Blue]\nSide=Nod\n[Actions]\nAmbush=1,74,0,4,0,0,0,0,A\n"
    triggers = (f"AI{n}=Raid,Raiders,Blue,0,-1,<none>,0,50,10,70,1,0,2,0,<none>,1,1,{int(n == 0)}\n" for n in range(4))
    rows += f"[AITriggerTypes]\n{''.join(triggers)}[AITriggerTypesEnable]\n" + "".join(f"AI{n}=yes\n" for n in range(4))
    (finding,) = found("few-ai-triggers", rows + "[Basic]\nIgnoreGlobalAITriggers=yes", engine="yr")
    assert finding.message.startswith("Blue House has 4 AI triggers on easy but 1 on hard")


@pytest.mark.parametrize(("cell", "count"), [("51,50", 1), ("51,51", 0)])
def test_a_custom_foundation_covers_only_the_cells_that_it_lists(load, cell, count):
    rows = "[BuildingTypes]\n0=ARCH\n1=POST\n[ARCH]\nFoundation=Custom\nFoundation.X=2\nFoundation.Y=2\n"
    rows += "Foundation.0=0,0\nFoundation.1=1,0\nFoundation.2=0,1\n[POST]\nFoundation=1x1\n"
    scenario = load(rows + f"[Structures]\n0=Nod,ARCH,256,50,50,0,None\n1=Nod,POST,256,{cell},0,None", engine="ares")
    assert scenario.rules.object_type("ARCH").foundation == (2, 2)
    assert len(check(scenario, select=["overlapping-buildings"])) == count


@pytest.mark.parametrize(("engine", "official", "count"), [("yr", "yes", 1), ("yr", "no", 0), ("ts", "yes", 0)])
def test_an_official_map_is_not_sent_to_other_players(found, engine, official, count):
    assert len(found("map-settings", f"[Basic]\nMultiplayerOnly=1\nOfficial={official}", engine=engine)) == count


def test_a_folder_of_both_games_has_the_rules_of_each_checked(tmp_path):
    for name in ("rules.ini", "rulesmd.ini"):
        (tmp_path / name).write_text("[Countries]\n0=Americans\n[VehicleTypes]\n0=TANK\n[TANK]\nOwner=Atlantis\n")
    (tmp_path / "a.yrm").write_text("[Basic]\nName=A\n[Map]\nSize=0,0,20,20\n")
    reports = check_paths([tmp_path], jobs=1)
    flagged = {each.path.name: each.engine for each in reports if "missing-country" in {f.rule for f in each.findings}}
    assert flagged == {"rules.ini": "ra2", "rulesmd.ini": "yr"}


def test_a_team_without_a_script_crashes_nothing_where_the_games_first_is_not_known(tmp_path):
    (path := tmp_path / "a.map").write_text(mission(COUNTRIES).replace("Script=Raid", "").replace("0=Raid\n", ""))
    (finding,) = check(load_scenario(path, engine="yr"), select=["missing-script"])
    assert finding.severity is Severity.WARNING


@pytest.mark.parametrize(
    ("copied", "parent", "count"),
    [("", "Americans", 1), ("", "Atlantis", 0), ("a=Americans\nb=Neutral\nc=Special\n", "Americans", 0)],
)
def test_a_mods_mission_is_not_called_unwinnable_by_the_stock_games_numbers(tmp_path, copied, parent, count):
    (path := tmp_path / "a.map").write_text(
        f"[Basic]\nPlayer=Blue House\n[Map]\nSize=0,0,20,20\n[Countries]\n{copied}0=Blue\n1=Red\n"
        f"[Houses]\n0=Blue House\n1=Red House\n[Blue House]\nCountry=Blue\n[Red House]\nCountry=Red\n"
        f"[Blue]\nParentCountry={parent}\n[Triggers]\nWin=Blue,<none>,Win,0,1,1,1,0\n[Tags]\nWin=0,Win,Win\n"
        "[Events]\nWin=1,13,0,60\n[Actions]\nWin=1,1,0,15,0,0,0,0,A\n"
    )
    assert len(check(load_scenario(path, engine="yr"), select=["cannot-win"])) == count


def test_every_known_defect_is_reported_on_its_row(corpus):
    folder = corpus / "red-alert"
    for defect in map(json.loads, (folder / "known-defects.jsonl").read_text().splitlines()):
        game = folder / "yr" if defect["map"].startswith("cncnet-yr") else None
        findings = check(load_scenario(folder / defect["map"], game=game), select=["missing-*", "malformed-row"])
        assert (defect["section"], defect["key"]) in {(each.section, each.key) for each in findings}, defect


def test_the_allied_missions_have_no_errors_and_few_warnings(corpus):
    missions = sorted((corpus / "red-alert").glob("[ry]*/all*.map"))
    counts = [Counter(each.severity for each in check(load_scenario(path))) for path in missions]
    assert (len(counts), sum(count[Severity.ERROR] for count in counts)) == (19, 0)
    assert statistics.median(count[Severity.WARNING] for count in counts) <= 4


def test_a_batch_names_the_maps_whose_game_is_a_guess(tmp_path):
    for name in ("a.yrm", "b.map"):
        (tmp_path / name).write_text("[Basic]\nName=A\n[Map]\nSize=0,0,20,20\n")
    guess, stand_ins = reading_notices(check_paths([tmp_path], jobs=1))
    assert guess.startswith("a.yrm: The map is read as one of Yuri's Revenge")
    assert stand_ins.startswith("No game folder was found")


@pytest.mark.parametrize(
    ("rows", "words"),
    [("[#include]\n1=gone.ini", "no file gone.ini"), ("[A]:[B]", "from [B]"), ("[A]\n$Inherits=C", "from [C]")],
)
def test_a_mods_included_file_is_checked_on_the_engine_that_it_needs(tmp_path, rows, words):
    folder = make_mod(tmp_path, "; in rulesmd.ini\n[#include]\n1=more.ini", yuri=True)
    (folder / "more.ini").write_text(f"[VehicleTypes]\n{rows}\n")
    (finding,) = findings_in(folder, "missing-include")
    assert (finding.path.name, words in finding.message) == ("more.ini", True)


def test_only_the_first_choice_of_a_stage_can_crash_a_game_without_a_map_screen(tmp_path):
    (finding,) = findings_in(make_mod(tmp_path, "; in mapselmd.ini\n[First]\n2=Third", yuri=True), "missing-stage")
    assert finding.severity is Severity.WARNING


@pytest.mark.parametrize(("engine", "severity"), [("yr", Severity.ERROR), ("ares", Severity.WARNING)])
def test_a_reinforcement_of_a_deleted_team_crashes_only_without_ares(found, engine, severity):
    (finding,) = found("missing-team", "[Actions]\nAmbush=1,7,1,01000099,0,0,0,0,A", engine=engine)
    assert finding.severity is severity


@pytest.mark.parametrize(
    ("obstacle", "way_round"),
    [
        ("TechLevel=-1", "[Actions]\nAmbush=1,106,9,RUNNER,0,0,0,0,1"),
        ("TechLevel=11", "[Actions]\nAmbush=1,106,9,runner,0,0,0,0,1"),
        ("Prerequisite=MAST", "Prerequisite.Lists=1\nPrerequisite.List1=WORKSHOP"),
        ("Prerequisite=PROC\n[General]\nPrerequisiteProc=MAST", "PrerequisiteProcAlternate=CART"),
    ],
)
def test_an_action_or_another_prerequisite_can_make_a_type_buildable(found, obstacle, way_round):
    rows = TRAINS.replace("|", "\n") + f"\n[RUNNER]\n{obstacle}\n"
    assert len(found("unbuildable-type", rows, engine="ares")) == 1
    assert found("unbuildable-type", rows + way_round, engine="ares") == []


AWAITS_A_MAST = "[Structures]\n0=Neutral,MAST,256,56,47,0,None\n[Events]\n{}=1,32,0,1\n"


@pytest.mark.parametrize(
    ("rule", "rows", "way_round"),
    [
        ("unbuildable-type", AWAITS_A_MAST.format("Defeat"), "[MAST]\nCanBeOccupied=yes"),
        ("building-never-exists", AWAITS_A_MAST.format("Ambush"), "[MAST]\nCanBeOccupied=yes\n[CART]\nOccupier=yes"),
        (
            "team-never-fills",
            "[Actions]\nAmbush=1,4,1,Raiders,0,0,0,0,A\n[Carts]\n0=2,WAGON\n[Units]\n5=Nod,CART,256,56,47,0,Guard,None\n",
            "[CART]\nPrimary=Cannon\n[THUMP]\nMindControl=yes",
        ),
    ],
)
def test_a_garrison_and_mind_control_are_ways_to_come_by_a_type(found, rule, rows, way_round):
    assert [len(found(rule, each, engine="yr")) for each in (rows, rows + way_round)] == [1, 0]


@pytest.mark.parametrize(("engine", "severity"), [("yr", Severity.ERROR), ("ares", Severity.WARNING)])
def test_a_reinforcement_for_a_country_with_no_house_crashes_only_without_ares(found, engine, severity):
    rows = "[Countries]\n0=Blue\n[Raiders]\nHouse=Blue\n[Actions]\nAmbush=1,7,1,Raiders,0,0,0,0,A"
    assert [each.severity for each in found("missing-house", rows, engine=engine)] == [severity]
