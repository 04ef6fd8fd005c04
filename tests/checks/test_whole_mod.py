"""What `check` finds in a game folder. In the tables, `|` stands for a line break."""

import json
import shutil
from pathlib import Path

import pytest

from openrts.checks import Severity, check_paths
from tests.checks.maps import mission
from tests.checks.mods import findings_in, make_mod
from tests.mission import openrts
from tools.pack_archive import mix_archive

ERROR, WARNING, NOTE = Severity
WIN = "1,0,0,0,0,0,0,A"
AWAITS = "; in second.map|[Events]|Ambush=1,27,0,5|"
NEEDS = "; in second.map|[Events]|Victory=2,11,0,1,27,0,5|"
SKIPS = "; in first.map|[Basic]|SkipMapSelect=yes|NextScenario=second.map|"
DETOUR = "; in MapSel.ini|[GDI]|3=Secret|[First]|2=Secret|[Secret]|Scenario=secret.map|1=Second|"
DETOUR += "; in secret.map|[Basic]|EndOfGame=no|"
GUN = "; in Rules.ini|[CART]|Primary=Gun|Owner=GDI|TechLevel={}|[Ball]|AA=no|[Bang]|Verses=1,1,1,1,1|[Gun]|"
MAP_CODE = "INI/Map Code/Difficulty Easy.ini"


def sets(number, file="first.map", action=28):
    return f"; in {file}|[Actions]|Victory=2,{action},0,{number},0,0,0,0,A,{WIN}|"


FOUND = [
    ("misread-number", "; in Rules.ini|[General]|CloseEnough=2,25", "Rules.ini", WARNING, "is read as 2"),
    ("misread-number", "; in Rules.ini|[CART]|Armor=hevy", "Rules.ini", WARNING, "no armor hevy"),
    ("crashing-value", "; in Rules.ini|[AudioVisual]|ShakeScreen=0", "Rules.ini", WARNING, "division by zero"),
    ("missing-mission", "; in Battle.ini|[Story]|Scenario=frist.map", "Battle.ini", WARNING, "can't be played"),
    ("missing-mission", "; in Battle.ini|[Battles]|1=Sequel", "Battle.ini", WARNING, "has no section"),
    ("missing-mission", "; in MapSel.ini|[Second]|Scenario=", "MapSel.ini", ERROR, "has no Scenario"),
    ("missing-mission", "; in MapSel.ini|[GDI]|3=Third|[Third]|Scenario=x.map", "MapSel.ini", WARNING, "no campaign"),
    ("missing-stage", "; in MapSel.ini|[GDI]|4=Fourth|[First]|2=Fourth", "MapSel.ini", ERROR, "no key 3"),
    ("unreachable-stage", "; in first.map|[Basic]|EndOfGame=yes", "MapSel.ini", WARNING, "ends the campaign"),
    ("unreachable-stage", DETOUR + SKIPS, "MapSel.ini", WARNING, "never names it"),
    ("unreachable-stage", "; in MapSel.ini|[Nod]|1=Second", "MapSel.ini", NOTE, "stages of [Nod]"),
    ("campaign-stalls", "; in second.map|[Basic]|EndOfGame=no", "MapSel.ini", WARNING, "offers no next stage"),
    ("campaign-stalls", "; in first.map|[Basic]|Player=Nod", "first.map", WARNING, "no stages for Nod"),
    ("campaign-stalls", "; in first.map|[Basic]|SkipMapSelect=yes", "first.map", WARNING, "no NextScenario"),
    ("campaign-stalls", SKIPS.replace("=second", "=./second"), "first.map", WARNING, "offers only second.map"),
    ("campaign-stalls", SKIPS + "AltNextScenario=x.map|" + sets(1), "first.map", WARNING, "AltNextScenario is x"),
    ("campaign-stalls", "; in MapSel.ini|[Second]|MapVQ=A.VQA", "MapSel.ini", WARNING, "First has no MapVQ"),
    ("campaign-stalls", DETOUR + "SkipMapSelect=yes|NextScenario=second.map|AltNextScenario=x.map|" + sets(1),
     "secret.map", WARNING, "still be set from first.map"),
    ("global-never-set", AWAITS, "second.map", WARNING, "no mission sets it"),
    ("global-never-set", NEEDS, "second.map", ERROR, "can't be won"),
    ("global-never-set", AWAITS.replace(",27,", ",28,"), "second.map", NOTE, "always holds"),
    ("global-never-set", AWAITS.replace(",27,", ",28,") + sets(5), "second.map", WARNING, "leaves it set"),
    ("global-never-set", AWAITS.replace("second", "first") + sets(5, "second.map"), "first.map", WARNING, "only in"),
    ("global-never-set", AWAITS + "; in first.map|[Triggers]|Ambush=Nod,<none>,Ambush,1,1,1,1,0|"
     "[Actions]|Ambush=1,28,0,5,0,0,0,0,A", "second.map", WARNING, "in first.map never happens"),
    ("global-never-set", AWAITS + sets(5) + DETOUR + sets(5, "secret.map", 29) + "; in MapSel.ini|[First]|1=Secret",
     "second.map", WARNING, "no route from first.map"),
    ("global-never-read", sets(5, "second.map"), "second.map", NOTE, "no later mission"),
    ("global-never-read", sets(1), "first.map", WARNING, "global 1"),
    ("unwinnable-route", NEEDS + DETOUR + sets(5, "secret.map"), "second.map", ERROR, "by way of first.map."),
    ("missing-map", "; in MPMaps.ini|[MultiMaps]|1=first", "MPMaps.ini", WARNING, "has no section"),
    ("missing-map", "; in MPMaps.ini|[MultiMaps]|1=More/a|2=More/b", "MPMaps.ini", WARNING, "None of the 2 maps"),
    ("start-positions", "; in MPMaps.ini|[Maps/duel]|MaxPlayers=3", "Maps/duel.map", WARNING, "for 3 players"),
    ("missing-type", "; in AI.ini|[Few-G]|0=1,KART", "AI.ini", WARNING, "KART"),
    ("missing-script", "; in AI.ini|[Stock-G]|Script=Nap-G", "AI.ini", WARNING, "Nap-G"),
    ("missing-task-force", "; in AI.ini|[Stock-G]|TaskForce=Many-G", "AI.ini", WARNING, "Many-G"),
    ("missing-team", "; in AI.ini|[AITriggerTypes]|New=New,Gone-G,GDI,0,-1,<none>,0,5,1,7,1,0,0,0,<none>,1,1,1",
     "AI.ini", WARNING, "Gone-G"),
    ("missing-house", "; in AI.ini|[AITriggerTypes]|New=New,Stock-G,GID,0,-1,<none>,0,5,1,7,1,0,0,0,<none>,1,1,1",
     "AI.ini", WARNING, "GID"),
    ("ai-team-max", "; in AI.ini|[Stock-G]|Max=0", "AI.ini", WARNING, "Max=0"),
    ("dead-step", "; in AI.ini|[Rest-G]|1=6,9", "AI.ini", WARNING, "line 9 of 2"),
    ("missing-weapon", GUN.format(1) + "Projectile=Ball", "Rules.ini", ERROR, "Gun has no Warhead"),
    ("missing-weapon", GUN.format(-1) + "Warhead=Bang", "Rules.ini", WARNING, "Gun has no Projectile"),
    ("missing-weapon", GUN.format(1) + "Projectile=Bal|Warhead=Bang", "Rules.ini", WARNING, "is it Ball?"),
    ("missing-weapon", GUN.format(1) + "Projectile=Ball|Warhead=BANG", "Rules.ini", WARNING, "case of [Bang]"),
    ("missing-weapon", GUN.format(1).replace("=Gun", "=Gnu"), "Rules.ini", ERROR, "weapon Gnu"),
    ("missing-prerequisite", "; in Rules.ini|[General]|PrerequisitePower=HUTT", "Rules.ini", WARNING, "is it HUT?"),
    ("undefined-type", "; in Rules.ini|[VehicleTypes]|90=TRUCK|[TRUK]|Speed=1", "Rules.ini", WARNING, "is it TRUK?"),
    ("undefined-type", "; in Rules.ini|[VehicleTypes]|90=van|[VAN]|Speed=1", "Rules.ini", WARNING, "spelled [VAN]"),
]  # fmt: skip

SOUND = [
    "",
    "; in Maps/duel.map|[Basic]|MaxPlayer=8",
    AWAITS + sets(5),
    NEEDS + sets(5),
    AWAITS + DETOUR + sets(5, "secret.map"),
    SKIPS + "AltNextScenario=nowhere.map",
    SKIPS.replace("=second.map", "=SECOND.MAP"),
    "; in first.map|[Basic]|NextScenario=nowhere.map",
    DETOUR + SKIPS + "AltNextScenario=secret.map|[Actions]|Ambush=2,7,1,Raiders,0,0,0,0,A,28,0,1,0,0,0,0,A",
    sets(0) + "; in second.map|[Basic]|AltHomeCell=1",
    AWAITS + "; in first.map|[Raid]|1=12,5",
    GUN.format(1) + "Projectile=Ball|Warhead=Bang|[WAGON]|Primary=GUN",
    "; in Rules.ini|[PrerequisiteGroups]|SHEDS=HUT|[CART]|Prerequisite=sheds,Power,hut,none",
]


@pytest.mark.parametrize(("rule", "changes", "file", "severity", "words"), FOUND)
def test_a_fault_is_found_in_its_file(tmp_path, rule, changes, file, severity, words):
    (finding,) = findings_in(make_mod(tmp_path, changes.replace("|", "\n")), rule)
    assert (finding.path, finding.severity) == (tmp_path / file, severity)
    assert words in finding.message
    assert finding.path.read_text().split("\n")[finding.line - 1].startswith(finding.text)


@pytest.mark.parametrize("changes", SOUND)
def test_a_sound_mod_has_no_finding(tmp_path, changes):
    assert findings_in(make_mod(tmp_path, changes.replace("|", "\n"))) == []


def test_a_missing_mission_is_one_finding_and_may_have_set_anything(tmp_path):
    make_mod(tmp_path, (NEEDS + DETOUR + "; in MapSel.ini|[First]|1=Secret").replace("|", "\n"))
    (tmp_path / "secret.map").unlink()
    assert [(each.rule, each.path.name) for each in findings_in(tmp_path)] == [("missing-mission", "MapSel.ini")]


def test_a_mission_inside_an_archive_is_not_missing(tmp_path):
    make_mod(tmp_path, AWAITS.replace("|", "\n"))
    (tmp_path / "first.map").unlink()
    (tmp_path / "expand01.mix").write_bytes(mix_archive({"first.map": mission().encode()}))
    assert findings_in(tmp_path) == []


def test_what_the_clients_map_code_sets_is_not_judged(tmp_path):
    make_mod(tmp_path, AWAITS.replace("|", "\n"))
    (tmp_path / MAP_CODE).parent.mkdir(parents=True)
    (tmp_path / MAP_CODE).write_text("[Triggers]\nD=GDI,<none>,D,0\n[Actions]\nD=1,28,0,5,0,0,0,0,A\n")
    assert findings_in(tmp_path) == []


def test_the_expansions_files_are_judged_over_the_games_and_add_only_their_own_rows(tmp_path):
    make_mod(tmp_path, "; in AI.ini\n[Few-G]\n1=1,KART")
    (tmp_path / "Firestrm.ini").write_text("[VehicleTypes]\n0=VAN\n[VAN]\nPrimary=Gnu\n")
    (tmp_path / "AIFS.ini").write_text("[TaskForces]\n100=Vans-G\n[Vans-G]\n0=1,VAN\n1=1,VANN\n")
    assert [(each.rule, each.path.name) for each in findings_in(tmp_path)] == [
        ("missing-weapon", "Firestrm.ini"),
        ("missing-type", "AI.ini"),
        ("missing-type", "AIFS.ini"),
    ]


def test_a_campaign_that_runs_in_a_circle_is_followed_once(tmp_path):
    changes = AWAITS.replace("second", "first") + sets(5, "second.map") + "[Basic]|EndOfGame=no|"
    assert findings_in(make_mod(tmp_path, (changes + "; in MapSel.ini|[Second]|1=First").replace("|", "\n"))) == []


def test_yuris_revenge_goes_by_the_side_and_takes_only_the_first_choice(tmp_path):
    changes = "; in mapselmd.ini|[GDI]|3=Third|[First]|2=Third|[Third]|Scenario=third.map"
    make_mod(tmp_path, changes.replace("|", "\n"), yuri=True)
    (tmp_path / "coopcampmd.ini").write_text("[Campaigns]\n1=Two\n[Two]\nNumberOfCampaignMaps=2\nMap1=first\nMap2=C2\n")
    found = findings_in(tmp_path, "unreachable-stage", "campaign-stalls", "missing-mission")
    assert [(each.path.name, each.key) for each in found] == [
        ("mapselmd.ini", "3"),
        ("mapselmd.ini", "Scenario"),
        ("coopcampmd.ini", "Map2"),
    ]
    assert "only a stage's first choice" in found[0].message


@pytest.mark.parametrize(
    ("given", "names"),
    [
        ("mod/Maps", ["duel.map"]),
        ("mod/second.map", ["second.map"]),
        ("mod/AI.ini", ["AI.ini"]),
        (".", "duel.map first.map second.map secret.map Rules.ini AI.ini Battle.ini MapSel.ini MPMaps.ini".split()),  # noqa: SIM905
    ],
)
def test_only_what_is_among_the_paths_is_reported(tmp_path, monkeypatch, given, names):
    make_mod(tmp_path / "mod", "; in AI.ini\n[Few-G]\n0=1,KART")
    monkeypatch.chdir(tmp_path)
    reports = check_paths([given], jobs=1)
    assert [report.path.name for report in reports] == names
    assert not any(report.path.is_absolute() for report in reports)
    assert [each.path for report in reports for each in report.findings] == [Path("mod/AI.ini")] * ("AI.ini" in names)


def test_a_game_folder_needs_no_maps(tmp_path):
    (tmp_path / "Rules.ini").write_text("[VehicleTypes]\n0=VAN\n")
    assert [each.rule for each in findings_in(tmp_path)] == ["undefined-type"]


def test_comments_waivers_and_baselines_hold_for_a_mods_files(tmp_path):
    changes = AWAITS + "; in AI.ini|[Few-G]|0=1,KART ; openrts: ignore|; in MPMaps.ini|[MultiMaps]|1=Maps/gone"
    make_mod(tmp_path, changes.replace("|", "\n"))
    (tmp_path / "openrts.toml").write_text('[[waive]]\nmap = "MPMaps.ini"\n')
    assert [each.rule for each in findings_in(tmp_path)] == ["global-never-set"]
    openrts("check", tmp_path, "--write-baseline", tmp_path / "known.json", "-j", 1)
    result = openrts("check", tmp_path, "--baseline", tmp_path / "known.json", "-j", 2)
    assert result.stdout == "Checked 4 maps and 5 other files: nothing found (3 more waived or known).\n"


@pytest.mark.parametrize("name", ["AI.ini", "MapSel.ini", "first.map"])
def test_an_unreadable_file_is_refused_and_the_rest_is_checked(tmp_path, name):
    make_mod(tmp_path, "; in MPMaps.ini\n[MultiMaps]\n1=Maps/gone")
    (tmp_path / name).write_text("[A]\n" * 200_001)
    result = openrts("check", tmp_path, "--format", "json", "-j", 1)
    found = {
        (Path(each["file"]).name, each["rule"])
        for file in json.loads(result.stdout)["files"]
        for each in file["findings"]
    }
    assert (result.exit_code, found) == (2, {(name, "unreadable"), ("MPMaps.ini", "missing-map")})


def test_faults_planted_in_the_stock_game_are_found_in_the_right_files(corpus, tmp_path):
    def findings():
        return {(each.path.name, each.rule, each.severity, each.message) for each in findings_in(game)}

    def replace(name, old, new):
        (game / name).write_bytes((game / name).read_bytes().replace(old, new, 1))

    game = tmp_path / "ts"
    shutil.copytree(
        corpus / "ts", game, copy_function=shutil.copyfile, ignore=shutil.ignore_patterns("F*", "Tiberian*")
    )
    for folder in (game / "Maps" / "Missions", game / "INI"):
        folder.chmod(0o700)
    before = findings()
    assert ERROR not in {severity for _, _, severity, _ in before}
    (game / "Maps" / "Missions" / "nod5a.map").unlink()
    replace("Maps/Missions/gdi9c.map", b",28,0,7,", b",28,0,4,")
    replace("INI/AI.ini", b",MMCH", b",MMHC")
    replace("INI/Rules.ini", b"\nPrimary=Minigun", b"\nPrimary=Minigum")
    assert sorted(each[:3] for each in findings() - before) == [
        ("AI.ini", "missing-type", WARNING),
        ("MapSel.ini", "missing-mission", ERROR),
        ("Rules.ini", "missing-weapon", ERROR),
        ("gdi9c.map", "global-never-read", WARNING),
        ("gdi9d.map", "global-never-set", WARNING),
    ]
