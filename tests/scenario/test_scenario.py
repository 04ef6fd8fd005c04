import pytest

from openrts.scenario import Kind, load_scenario
from tests.builders import load_text, write, write_map

SCRIPTING = """[Triggers]
AAA=GDI,Second,First,1,1,0,1,1
BBB=<none>,aaa,Second
[Events]
AAA=3,13,0,,five,23,1,TEAM,70,4,1,2,3,
[Actions]
AAA=9,53,2,1,1,2,3,4,AB,70,3,tag,0,0,0,0,7,103,4,TEAM,0,0,0,0,45,54,2,-1
[Tags]
TAG=2,Watch,First
[TeamTypes]
0=TEAM
[TEAM]
Name=Scouts
House=nod
Waypoint=B
OnTransOnly=yes
TaskForce=FORCE
Script=PLAN
[TaskForces]
0=FORCE
[FORCE]
3=1,BIKE
0=2,E1
6=1,MCV
[ScriptTypes]
0=PLAN
[PLAN]
4=6,1
0=3,12
[AITriggerTypes]
ON=Raid,TEAM,Nod,1,0,GAPOWR,0500000003000000,60.9,30,70,0,0,2,0,<none>,1,0,1
OFF=Short,TEAM
[AITriggerTypesEnable]
ON=yes
"""


@pytest.fixture
def scripted(tmp_path):
    return load_text(tmp_path, SCRIPTING)


def test_triggers_keep_their_flags_and_short_rows_get_defaults(scripted):
    first, second = scripted.triggers.values()
    assert (first.disabled, first.easy, first.normal, first.hard, first.transferable) == (True, True, False, True, True)
    assert (second.disabled, second.normal, second.events) == (False, True, ())
    assert (first.row.line, first.events_row.line, first.actions_row.line) == (2, 5, 7)
    assert scripted.owner_of(second).name == "GDI"


def test_events_skip_empty_fields_and_may_be_longer(scripted):
    events = scripted.triggers["AAA"].events
    assert [(e.number, e.value, e.params) for e in events] == [
        (13, 0, ("five",)),
        (23, 0, ("TEAM",)),
        (70, 1, ("1", "2", "3")),
    ]


def test_actions_find_their_targets_by_id_or_position(scripted):
    enable, destroy, reinforce, cut_short = scripted.triggers["AAA"].actions
    assert (scripted.trigger_of(enable).id, enable.rect, enable.waypoint) == ("BBB", (1, 2, 3, 4), 27)
    assert (scripted.tag_of(destroy).id, destroy.waypoint) == ("TAG", None)
    assert (scripted.team_of(reinforce).id, reinforce.time) == ("TEAM", 45)
    assert (scripted.trigger_of(cut_short), cut_short.waypoint) == (None, 0)


def test_a_chain_goes_once_round_a_loop(scripted):
    assert [trigger.id for trigger in scripted.chain(scripted.tags["TAG"])] == ["AAA", "BBB"]
    assert scripted.tag("Watch") is None


def test_teams(scripted):
    team = scripted.team("scouts")
    assert (scripted.house(team.house).name, team.waypoint) == ("Nod", 1)
    assert (team.on_trans_only, team.suicide, team.are_team_members_recruitable) == (True, False, True)
    assert [(m.count, m.type) for m in scripted.task_force(team.task_force).members] == [(2, "E1"), (1, "BIKE")]
    assert [(s.position, s.number, s.argument) for s in scripted.script(team.script).steps] == [(0, 3, 12), (1, 6, 1)]


def test_ai_triggers(scripted):
    on, off = scripted.ai_triggers.values()
    assert (on.enabled, on.threshold, on.comparison, on.weight, on.side, on.normal) == (True, 5, 3, 60, 2, False)
    assert (off.enabled, off.team, off.condition) == (False, "TEAM", -1)


def test_objects(tmp_path):
    scenario = load_text(
        tmp_path,
        """[Structures]
7=Nod,GAPOWR,128,22,21,0,TAG,1,0,0,1,0,GAPOWRUP,GAPOWRUP,None,1,1
[Infantry]
0=GDI,E1,256,20,21,3,Area Guard,64,None,100,2,1,0,1
[Units]
0=GDI,APC,256,20,20,32,Sleep,<none>,0,-1,0,1,1,0
1=GDI,APC""",
    )
    unit, short, soldier, plant = scenario.objects
    assert (unit.name, unit.cell, unit.mission, unit.tag, unit.follower) == ("Units:0", (20, 20), "Sleep", None, 1)
    assert (short.health, short.mission) == (256, "Guard")
    assert (soldier.sub_cell, soldier.facing, soldier.veterancy, soldier.group) == (3, 64, 100, 2)
    assert (soldier.on_bridge, soldier.recruitable) == (True, False)
    assert (plant.kind, plant.tag, plant.powered, plant.upgrades) == (Kind.STRUCTURE, "TAG", False, ("GAPOWRUP",))
    assert scenario.object("Structures:7") is plant


def test_house_numbers_follow_the_rules_list_and_not_the_maps_keys(tmp_path):
    houses = "[Houses]\n7=Rebels\n0=NOD\n[Rebels]\nCredits=25\nActsLike=1\nNodeCount=1\n000=NAPOWR,20,21\n001=X,1,1"
    scenario = load_scenario(write_map(tmp_path, houses=houses))
    rebels = scenario.house_by_number(4)
    assert [(house.name, house.number) for house in scenario.houses.values()] == [("Rebels", 4), ("Nod", 1)]
    assert (rebels.credits, rebels.acts_like) == (2500, 1)
    assert [(node.type, node.cell) for node in rebels.nodes] == [("NAPOWR", (20, 21))]
    assert scenario.house("GDI") is scenario.house_by_number(0) is None


def test_a_multiplayer_map_has_the_rules_houses_and_its_starts(tmp_path):
    path = write(tmp_path / "a.mpr", "[Map]\nSize=0,0,20,20\n[Waypoints]\n0=20020\n[Units]\n0=spawn3,MCV,256,21,21")
    scenario = load_scenario(path)
    assert list(scenario.houses) == ["GDI", "Nod", "Neutral", "Special", "Spawn1", "Spawn3"]
    assert scenario.player.name == "Spawn1"
    assert scenario.house("<Player @ C>") is scenario.house_by_number(52) is scenario.houses["Spawn3"]
    assert load_scenario(path, engine="ts").house("Spawn3") is None


def test_waypoints_and_variables(tmp_path):
    scenario = load_text(tmp_path, "[Waypoints]\n0=21020\n1=-1\n02=20020\n[VariableNames]\n3=Alarm,1\n4=Calm")
    assert [scenario.waypoint(number) for number in range(3)] == [(20, 21), None, None]
    assert [(v.index, v.name, v.initial) for v in scenario.locals.values()] == [(3, "Alarm", True), (4, "Calm", False)]


@pytest.mark.parametrize(
    ("events", "cell", "rows", "columns"),
    [
        ("A=1,25,0,0", 21020, (21,), ()),
        ("B=1,26,0,0", 21020, (), (20,)),
        ("A=1,26,0,0\nB=1,25,0,0", 21020, (21,), ()),
        ("A=1,25,0,0", 1001, (), ()),
    ],
)
def test_marks(tmp_path, events, cell, rows, columns):
    text = f"[Triggers]\nA=GDI,B,a\nB=GDI,A,b\n[Events]\n{events}\n[Tags]\nT=0,t,A\n[CellTags]\n{cell}=T"
    scenario = load_text(tmp_path, text)
    assert (scenario.marked_rows, scenario.marked_columns) == (rows, columns)


def test_a_chain_of_ten_thousand(tmp_path):
    triggers = "".join(f"T{n}=GDI,T{n + 1},t\n" for n in range(10_000))
    text = f"[Triggers]\n{triggers}[Events]\nT9999=1,26,0,0\n[Tags]\nT=0,t,T0\n[CellTags]\n21020=T"
    scenario = load_text(tmp_path, text)
    assert len(scenario.chain(scenario.tags["T"])) == 10_000
    assert scenario.marked_columns == (20,)


@pytest.mark.parametrize(
    ("basic", "multiplayer"),
    [
        ("MaxPlayer=4", True),
        ("Player=GDI\nMaxPlayer=4\nGameMode=Co-op\n[Units]\n0=Spawn1,MCV,256,21,21", False),
        ("Player=GDI\n[Units]\n0=Spawn1,MCV,256,21,21\n1=Spawn2,MCV,256,21,22", True),
        ("Player=GDI\n[Units]\n0=Spawn1,MCV,256,21,21\n1=Spawn2,MCV,256,21,22\n2=GDI,MCV,256,22,22", False),
        ("Player=Spawn3", True),
        ("Player=Spawn3\n[Houses]\n0=Spawn3", False),
        ("Player=GDI\nIsCoopMission=yes", True),
        ("Player=GDI\nMaxPlayer=4\nGameMode=standard", False),
        ("Name=A mission that forgot its player", False),
    ],
)
def test_a_map_for_a_lobby_is_known_without_its_flag(tmp_path, basic, multiplayer):
    path = write(tmp_path / "a.map", f"[Map]\nSize=0,0,20,20\n[Basic]\nMultiplayerOnly=0\n{basic}")
    assert load_scenario(path).basic.multiplayer is multiplayer
