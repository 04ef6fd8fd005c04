"""What the rules do beyond their examples. In the tables, `|` stands for a line break."""

import pytest

from openrts.checks import Severity, check
from openrts.checks.running import examine
from openrts.scenario import load_scenario
from openrts.scenario.loops import loops
from tests.checks.maps import CORNER_RAMP, SOUND
from tools.pack_terrain import terrain_sections

ERROR, WARNING, NOTE = Severity
NOTHING = ",0,0,0,0,0,0,0,A"
TAGGED = "[Units]|1=Nod,CART,256,55,47,64,Guard,AmbushTag,0,-1,0,-1,1,1"
UNUSED = "[Actions]|Ambush=1" + NOTHING
AI = "[AITriggerTypes]|AI1=AI,{},Nod,0,{},0,50,10,70,1,0,0,0,<none>,1,1,1|[AITriggerTypesEnable]|AI1=yes"
COLUMN = "[Events]|Ambush=1,26,0,{}|[CellTags]|44040=AmbushTag"

FIRES = [
    ("missing-team", "[Actions]|Ambush=1,4,0,0,0,0,0,0,A", WARNING, "names no team"),
    ("missing-team", "[Actions]|Ambush=1,4,0,Raiders,0,0,0,0,A", WARNING, "wrong parameter code"),
    ("missing-team", "[Events]|Defeat=1,23,1,Ghosts", WARNING, "never happens"),
    ("missing-team", "[Actions]|Ambush=1,4,1,Ghosts,0,0,0,0,A", ERROR, "crashes"),
    ("missing-team", "[Actions]|Ambush=1,5,1,Ghosts,0,0,0,0,A", WARNING, "does nothing"),
    ("missing-team", AI.format("Ghosts", "-1,<none>"), WARNING, "AI trigger"),
    ("missing-trigger", "[Tags]|Spare=0,Spare,Deleted", WARNING, "does nothing"),
    ("missing-trigger", "[Triggers]|Ambush=Nod,Deleted,Ambush,0,1,1,1,0", WARNING, "chain ends"),
    ("missing-tag", TAGGED.replace("AmbushTag", "Deleted"), WARNING, "object"),
    ("missing-tag", "[Raiders]|Tag=Deleted", WARNING, "team"),
    ("missing-tag", "[Actions]|Ambush=1,70,3,Deleted,0,0,0,0,A", WARNING, "[Tags]"),
    ("missing-script", "[Raiders]|Script=<none>", ERROR, "crashes"),
    ("missing-script", f"[Raiders]|Script=<none>|{UNUSED}", NOTE, "crashes"),
    ("missing-task-force", f"[Raiders]|TaskForce=<none>|{AI.format('Raiders', '-1,<none>')}", ERROR, "on loading"),
    ("missing-house", "[Actions]|Victory=1,1,0,9,0,0,0,0,A", WARNING, "the player loses"),
    ("missing-house", "[Triggers]|Ambush=Ghosts,<none>,Ambush,0,1,1,1,0", WARNING, "no house"),
    ("missing-house", "[Raiders]|House=Ghosts", WARNING, "no action raises it"),
    ("missing-house", TAGGED.replace("Nod", "Ghosts"), WARNING, "leaves it out"),
    ("missing-waypoint", "[Raid]|0=3,38", WARNING, "waypoint 38"),
    ("missing-waypoint", f"[Raid]|0=3,38|{UNUSED}", NOTE, "waypoint 38"),
    ("missing-waypoint", "[Raiders]|Waypoint=Z", WARNING, "waypoint 25"),
    ("missing-waypoint", "[Actions]|Ambush=1,80,1,Raiders,0,0,0,0,1", WARNING, "where letters belong"),
    ("missing-variable", "[Raid]|1=39,7", NOTE, "local 7"),
    ("missing-type", "[Carts]|0=2,KART", WARNING, "goes without"),
    ("missing-type", "[Events]|Ambush=1,32,0,900", WARNING, "building type 900"),
    ("missing-type", "[Nod]|NodeCount=1|000=HUTT,50,50", WARNING, "can't build"),
    ("missing-type", AI.format("Raiders", "0,HUTT"), WARNING, "HUTT"),
    ("map-settings", "[Map]|LocalSize=2,4,60,34", WARNING, "reaches outside"),
    ("map-settings", "[Basic]|Name=", NOTE, "no Name"),
    ("player-house", "[Basic]|Player=Ghosts", ERROR, "Ghosts"),
    ("player-house", "[GDI]|PlayerControl=no", WARNING, "PlayerControl"),
    ("start-positions", "[Basic]|MultiplayerOnly=1|[Waypoints]|1=47045", WARNING, "same cell"),
    ("empty-trigger", "[Events]|Ambush=0", WARNING, "never fires"),
    ("link-loop", "[Triggers]|Ambush=Nod,Defeat,A,0,1,1,1,0|Defeat=GDI,Ambush,D,0,1,1,1,0", ERROR, "1 other"),
    ("never-enabled", "[Triggers]|Ambush=Nod,<none>,Test wave,1,1,1,1,0", NOTE, "never fires"),
    (
        "never-enabled",
        "[Triggers]|Ambush=Nod,<none>,Ambush,1,1,1,1,0|[Actions]|Defeat=1,22,2,Ambush,0,0,0,0,A",
        WARNING,
        "Force Trigger",
    ),
    (
        "other-difficulty",
        "[Events]|Ambush=1,27,0,8|Defeat=1,27,0,9|[Actions]|Ambush=1,53,2,Defeat,0,0,0,0,A",
        WARNING,
        "for hard",
    ),
    ("unattached-event", f"[Events]|Ambush=1,26,0,0|{TAGGED}", WARNING, "on no cell"),
    ("unattached-event", "[Events]|Ambush=1,48,0,0|[CellTags]|44040=AmbushTag", WARNING, "on no object"),
    ("two-moments", f"[Events]|Ambush=2,6,0,0,1,0,0|[Tags]|AmbushTag=2,A,Ambush|{TAGGED}", WARNING, "Entered by"),
    ("local-never-set", "[VariableNames]|0=Alarm,1|[Events]|Ambush=1,37,0,0", WARNING, "nothing clears"),
    ("local-never-set", "[Events]|Ambush=1,36,0,0|[Actions]|Defeat=1,22,2,Ambush,0,0,0,0,A", NOTE, "forced"),
    ("never-fires", "[Events]|Ambush=1,14,0,0", WARNING, "mission timer"),
    ("never-fires", "[Events]|Ambush=1,36,0,0|[Raid]|1=39,0", WARNING, "wait for each other"),
    ("cannot-win", "[Actions]|Victory=1,1,0,1,0,0,0,0,A", ERROR, "no action or script step wins"),
    ("cannot-win", f"[Actions]|Victory=1{NOTHING}|Defeat=1{NOTHING}", WARNING, "never ends"),
    ("countdown-restarted", "[Events]|Defeat=2,13,0,60,37,0,0|[Tags]|AmbushTag=2,A,Ambush|[Actions]|"
     "Ambush=2,56,0,0,0,0,0,0,A,57,0,0,0,0,0,0,A", WARNING, "every 30 seconds"),
    ("force-loop", "[Actions]|Ambush=1,22,2,Defeat,0,0,0,0,A|Defeat=1,22,2,Ambush,0,0,0,0,A", ERROR, "1 other"),
    ("team-spawns-itself", "[Raiders]|Tag=AmbushTag|[Actions]|Defeat=1,22,2,Ambush,0,0,0,0,A", ERROR, "hangs"),
    ("team-spawns-itself", f"[Raiders]|Tag=AmbushTag|[Events]|Ambush=1,48,0,0|{TAGGED}", NOTE, "the next"),
    ("stray-event-value", "[Events]|Ambush=1,48,0,10000000", ERROR, "10000000"),
    ("absent-house", "[Events]|Ambush=1,26,0,7", WARNING, "never satisfied"),
    ("line-stays-satisfied", COLUMN.replace("1,26", "2,37,0,0,26").format(-1) + "|[Tags]|AmbushTag=2,A,Ambush",
     WARNING, "nobody there"),
    ("malformed-row", "[Units]|5=Scrooge,0", WARNING, "places no object"),
    ("malformed-row", "[Triggers]|Ambush=Nod,<none>,Wait, then go,0,1,1,1,0", WARNING, "out of place"),
    ("malformed-row", "[Triggers]|Ambush=Nod,<none>,,0,1,1,1,0", WARNING, "one place early"),
    ("malformed-row", "[Events]|Ambush=2,13,0,30", ERROR, "promises 2 events"),
    ("malformed-row", "[Actions]|Ambush=1,7,1,Raiders", ERROR, "ends early"),
    ("malformed-row", "[Carts]|1=CART", WARNING, "adds nobody"),
    ("line-too-long", "[Actions]|Ambush=40" + NOTHING * 40, ERROR, "reads only 511"),
    ("dead-step", "[Raid]|1=6,7", WARNING, "line 7 of 2"),
    ("task-force-slots", "[Carts]|1=1,CART|[Actions]|Ambush=1,4,1,Raiders,0,0,0,0,A", WARNING, "twice"),
    ("task-force-slots", "[Carts]|0=0,CART", WARNING, "nobody"),
    ("bad-waypoint", "[Waypoints]|100=47050|[Raid]|0=3,100", WARNING, "for itself"),
    ("bad-waypoint", "[Waypoints]|07=47050", WARNING, "never reads 07"),
    ("bad-waypoint", "[Waypoints]|0=1001", WARNING, "off the map"),
    ("bad-tunnel", "[Tubes]|0=40,44,2,42,44,2,2,-1|1=40,44,4,40,46,4,4,-1", WARNING, "shares its entrance"),
    ("bad-tunnel", "[Tubes]|0=40,44,2,43,44,2,-1", WARNING, "lead to 41,44"),
    ("bad-tunnel", "[Tubes]|" + "|".join(f"{key}=40,44,2,41,44,2,-1" for key in range(128)), WARNING, "than 127"),
    ("bad-follower", "[Units]|1=Nod,CART,256,55,47,64,Guard,None,0,-1,0,2,1,1", ERROR, "follows itself"),
    ("bad-base-node", "[Nod]|NodeCount=2|000=HUT,50,50", WARNING, "only 1"),
    ("off-map", TAGGED.replace("55,47", "5,4"), WARNING, "leaves it out"),
    ("misplaced-tiberium", terrain_sections(50, 44, {(40, 44): (CORNER_RAMP, 0, 0)}, {(40, 44): (102, 0)}),
     WARNING, "slopes"),
    ("repeated-section", "[CART]|Speed=9|[CART]|Speed=9", NOTE, "Nothing is lost"),
    ("text-after-semicolon", "[Triggers]|Ambush=Nod,<none>,Wait;go,0,1,1,1,0", WARNING, "go,0,1"),
    ("misread-number", "[Actions]|Ambush=1,71,0,0.1,0,0,0,0,A", WARNING, "1036831949"),
    ("misread-number", "[Actions]|Ambush=1,17,0,0,0,0,0,0,B", WARNING, "waypoint 0 and not 1"),
    ("misread-number", "[Tags]|AmbushTag=3,Ambush,Ambush", WARNING, "persistence 3"),
    ("misread-number", "[Triggers]|Ambush=Nod,<none>,Ambush,yes,1,1,1,0", WARNING, "'yes'"),
    ("misread-number", "[Raiders]|Waypoint=1", WARNING, "letters"),
    ("unknown-number", "[Actions]|Ambush=1,999,0,0,0,0,0,0,A", WARNING, "action 999"),
]  # fmt: skip

SILENT = [
    ("missing-team", "[Actions]|Ambush=1,4,1,Stock-G,0,0,0,0,A"),
    ("missing-house", COLUMN.format(-1)),
    ("cannot-win", f"[Actions]|Victory=1{NOTHING}|[Raid]|1=7,0"),
    ("cannot-win", f"[Actions]|Victory=1{NOTHING}|[Basic]|MultiplayerOnly=1"),
    ("cannot-lose", f"[Actions]|Victory=1{NOTHING}|Defeat=1{NOTHING}"),
    ("cannot-win", "[Actions]|Victory=1,999,0,0,0,0,0,0,A"),
    ("unattached-event", "[Events]|Defeat=1,48,0,0|[Raiders]|Tag=DefeatTag"),
    ("unattached-event", "[Events]|Ambush=2,6,0,0,12,0,0"),
    ("unattached-event", f"[Events]|Defeat=1,48,0,0|[Triggers]|Ambush=Nod,Defeat,Ambush,0,1,1,1,0|{TAGGED}"),
    ("impossible-event", "[Events]|Ambush=1,0,0,0|[Actions]|Defeat=1,22,2,Ambush,0,0,0,0,A"),
    ("two-moments", f"[Events]|Ambush=2,48,0,0,26,0,0|[CellTags]|44040=AmbushTag|{TAGGED}"),
    ("force-loop", "[Actions]|Ambush=2,54,2,Ambush,0,0,0,0,A,22,2,Ambush,0,0,0,0,A"),
    ("enables-itself", "[Actions]|Ambush=2,54,2,Ambush,0,0,0,0,A,53,2,Ambush,0,0,0,0,A"),
    ("fires-every-frame", "[Tags]|AmbushTag=2,A,Ambush|[Events]|Ambush=1,37,0,0|[Raid]|1=39,0"),
    ("malformed-row", "[Actions]|Ambush=1,11,0,1,0,0,0,0,"),
    ("stray-event-value", "[Events]|Ambush=2,48,0,12,12,0,10000000"),
    ("hidden-column", "[Events]|Ambush=1,26,0,0|Defeat=1,25,0,1|[CellTags]|44040=AmbushTag|47050=DefeatTag|"
     "44093=AmbushTag"),
    ("starts-on-line", COLUMN.format(1).replace("44040", "44045")),
    ("text-after-semicolon", "[Basic]|Name=Sound ; the first"),
    ("true-from-start", "[Events]|Victory=1,11,0,2|Ambush=1,8,0,0|[Raiders]|House=Neutral"),
    ("win-routes-differ",
     "[Actions]|Victory=2,28,0,5,0,0,0,0,A,1,0,0,0,0,0,0,A|Ambush=2,29,0,5,0,0,0,0,A,1,0,0,0,0,0,0,A"),
]  # fmt: skip


@pytest.mark.parametrize(("rule", "rows", "severity", "words"), FIRES, ids=[case[0] for case in FIRES])
def test_it_fires(found, rule, rows, severity, words):
    findings = found(rule, rows.replace("|", "\n"))
    assert severity in [finding.severity for finding in findings if words in f"{finding.message} {finding.fix}"]


@pytest.mark.parametrize(("rule", "rows"), SILENT, ids=[case[0] for case in SILENT])
def test_a_near_miss(found, rule, rows):
    assert found(rule, rows.replace("|", "\n")) == []


@pytest.mark.parametrize(
    ("rule", "rows", "under_ts", "under_opents"),
    [
        ("absent-house", COLUMN.format(7), [ERROR], [WARNING]),
        ("difficulty-ignored", "[Triggers]|Ambush=Nod,<none>,Ambush,0,0,1,1,0", [WARNING], []),
        ("difficulty-ignored", "[Triggers]|Ambush=Nod,<none>,Ambush,0,0,0,0,0", [WARNING], [WARNING]),
        ("cannot-win", "[Triggers]|Victory=GDI,<none>,Victory,0,1,1,0,0", [], [ERROR]),
        ("repeated-section", "[CART]|Speed=9|[CART]|Cost=1", [WARNING], [NOTE]),
        ("line-too-long", "[Actions]|Ambush=40" + NOTHING * 40, [ERROR], []),
        ("dead-step", "[Raid]|1=2,0|2=39,0", [WARNING], []),
    ],
)
def test_the_engine_decides(found, rule, rows, under_ts, under_opents):
    for engine, expected in (("ts", under_ts), ("opents", under_opents)):
        assert [each.severity for each in found(rule, rows.replace("|", "\n"), engine=engine)] == expected


def test_a_win_that_one_difficulty_lacks_names_it(found):
    (finding,) = found("cannot-win", "[Triggers]\nVictory=GDI,<none>,Victory,0,1,1,0,0", engine="opents")
    assert finding.message.startswith("The mission can't be won on hard: ")


def test_a_trigger_whose_forcer_never_fires_is_told_so_on_its_own_row(found):
    rows = "[Triggers]|Ambush=Nod,<none>,Ambush,1,1,1,1,0|[Events]|Defeat=1,36,0,0|[Actions]|"
    (finding,) = found("never-fires", f"{rows}Ambush=2,56,0,0,0,0,0,0,A,22,2,Defeat,0,0,0,0,A".replace("|", "\n"))
    assert finding.key == "Defeat"
    assert finding.message.startswith("Trigger Defeat never fires: it has to be forced, and trigger Ambush never fires")


def test_a_later_engine_is_asked_for_once(load):
    rows = TAGGED.replace("Nod", "Spawn1") + "|[Actions]|Ambush=2,114,0,0,0,0,0,0,A,6,0,51,0,0,0,0,A"
    findings = check(load(rows.replace("|", "\n"), engine="ts"))
    assert [finding.rule for finding in findings] == ["needs-later-engine"]
    assert "start positions as houses and action 114, which ts lacks and cncnet has" in findings[0].message


def test_what_needs_rules_or_terrain_is_skipped_and_said_to_be(load):
    rows = f"{COLUMN.replace('26', '1').format(0)}|[Carts]|0=1,MODDED".replace("|", "\n")
    report = examine(load(f"{rows}\n{terrain_sections(50, 44, {(40, 44): (60, 0, 0)})}", game=None))
    assert report.findings == ()
    assert report.skipped["missing-type"] == "the game's rules"
    assert report.skipped["unreachable-cell"] == "the theater's tile files"


def test_a_map_with_no_basic(tmp_path):
    (tmp_path / "a.map").write_text("[Map]" + SOUND.partition("[Map]")[2])
    assert [each.severity for each in check(load_scenario(tmp_path / "a.map"), select=["map-settings"])] == [ERROR]


def test_loops():
    edges = {"a": ["b"], "b": ["c", "a"], "c": ["c"], "d": ["a"], "e": ["f"]}
    assert sorted(map(sorted, loops(edges))) == [["a", "b"], ["c"]]


@pytest.mark.parametrize("last_link", ["<none>", "Link0"])
def test_ten_thousand_links(load, last_link):
    links = [f"Link{number}" for number in range(10_000)]
    triggers = (
        f"{key}=Nod,{following},L,1,1,1,1,0" for key, following in zip(links, [*links[1:], last_link], strict=True)
    )
    actions = (
        f"{key}=1,53,2,{following},0,0,0,0,A" for key, following in zip(links, [*links[1:], "Link1"], strict=True)
    )
    rows = ["[Triggers]", *triggers, "[Events]", *(f"{key}=1,13,0,1" for key in links), "[Actions]", *actions]
    findings = check(load("\n".join([*rows, "[Tags]", "LinkTag=0,Links,Link0"])))
    rules = [finding.rule for finding in findings]
    assert (rules.count("never-enabled"), rules.count("never-fires")) == (1, 9_999)
    assert rules.count("link-loop") == (0 if last_link == "<none>" else 10_000)
