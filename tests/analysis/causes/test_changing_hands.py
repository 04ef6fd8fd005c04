"""The flow from a game in progress allows for timed jumps, and for objects that change hands or type."""

import pytest

from openrts import Game
from openrts.analysis.causes import Flow
from tests.analysis.causes.test_situations import AWAITS_ALARM, now
from tests.sim.arena import red_alert

TEAM = """
[Triggers]
Victory=Alder,<none>,Victory,0,1,1,1,0
Ambush=Birch,<none>,Ambush,0,1,1,1,0
[Tags]
VictoryTag=0,Victory,Victory
AmbushTag=0,Ambush,Ambush
[VariableNames]
0=Alarm,0
[TeamTypes]
0=Raiders
[Raiders]
House=Birch
TaskForce=Carts
Script=Raid
[TaskForces]
0=Carts
[Carts]
0=1,CART
[ScriptTypes]
0=Raid
[Actions]
Victory=1,1,0,0,0,0,0,0,A
Ambush=1,4,1,Raiders,0,0,0,0,A
"""
CART = "[Units]\n0=Red House,CART,256,47,47,64,Guard,None,0,-1,0,-1,1,1\n"
HIKER = "[Infantry]\n0={} House,HIKER,256,45,47,2,Guard,64,None,0,-1,0,1,1\n"
STARE = "[Stare]\nDamage=1\nROF=900\nRange=4\nWarhead=Will\n[Will]\nMindControl=yes\n"


@pytest.mark.parametrize(("first_step", "wins"), [("16001,4", True), ("5,0", False)])
def test_a_timed_jump_takes_a_team_past_a_line_that_never_ends(tmp_path, first_step, wins):
    scenario = red_alert(tmp_path, f"{TEAM}{AWAITS_ALARM}{CART}[Raid]\n0={first_step}\n1=11,5\n2=39,0\n")
    game = Game(scenario)
    game.step(45)
    may_win = Flow(scenario).at(now(game)).may("win")
    game.step(300)
    assert may_win == (game.outcome == "win") == wins


def test_an_object_under_mind_control_may_go_back_to_its_house(tmp_path):
    rules = f"[HIKER]\nPrimary=Stare\n{STARE}"
    scenario = red_alert(tmp_path, f"{TEAM}{AWAITS_ALARM}{CART}{HIKER.format('Blue')}{rules}[Raid]\n0=39,0\n")
    game = Game(scenario)
    game.order("attack", who="Infantry:0", target="Units:0")
    game.step(30)
    assert game.objects("Units:0")[0]["owner"] == "Blue House"
    assert Flow(scenario).at(now(game)).may("win")
    game.order("destroy", who="Infantry:0")
    game.step(300)
    assert game.outcome == "win"


@pytest.mark.parametrize(
    ("keys", "may"),
    [
        ("", False),
        ("CanDrive=yes\n", True),
        (f"ElitePrimary=Stare\n{STARE}", True),
        (f"Weapon1=Stare\n{STARE}", True),
        ("Primary=Net\n[Net]\nAbductor=yes\nAbductor.ChangeOwner=yes\n", True),
    ],
    ids=["nothing", "driver", "elite weapon", "numbered weapon", "abductor"],
)
def test_a_house_that_can_take_objects_over_may_yet_fill_a_team(tmp_path, keys, may):
    scenario = red_alert(tmp_path, f"{TEAM}{AWAITS_ALARM}{HIKER.format('Red')}[Raid]\n0=39,0\n[HIKER]\n{keys}")
    assert Flow(scenario).at(now(Game(scenario))).may("win") == may


def test_a_step_that_converts_its_members_may_yet_fill_a_team(tmp_path):
    converts = "[Converts]\nHouse=Birch\nTaskForce=Wagons\nScript=Convert\n[Wagons]\n0=1,WAGON\n[Convert]\n0=68,0\n"
    rows = (
        TEAM.replace("0=Raiders", "0=Raiders\n1=Converts")
        .replace("0=Carts", "0=Carts\n1=Wagons")
        .replace("0=Raid\n", "0=Raid\n1=Convert\n")
        .replace("Ambush=1,4,", "Ambush=2,80,1,Converts,0,0,0,0,A,4,")
    )
    scenario = red_alert(tmp_path, f"{rows}{AWAITS_ALARM}{converts}[Raid]\n0=39,0\n[WAGON]\nConvert.Script=CART\n")
    game = Game(scenario)
    assert Flow(scenario).at(now(game)).may("win")
    game.step(300)
    assert game.outcome == "win"


def test_the_game_and_the_flow_give_a_team_to_the_first_house_of_its_country(tmp_path):
    namesake = "[Houses]\n5=Birch\n[Birch]\nCountry=Elder\n"
    scenario = red_alert(tmp_path, f"{TEAM}{AWAITS_ALARM}{CART}[Raid]\n0=39,0\n{namesake}")
    game = Game(scenario)
    assert Flow(scenario).at(now(game)).may("win")
    game.step(300)
    assert game.outcome == "win"
