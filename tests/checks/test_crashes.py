"""Where `check` says that the game crashes or hangs, `run` ends so, and the other way round."""

import re

import pytest

from openrts import Game, check, load_scenario
from openrts.checks.catalog import check_rules
from openrts.formats.playfile import read_play
from openrts.scenario.cases import case_index, play_file
from tests.checks.test_examples import side

SURE = re.compile(r"the game (crashes|hangs|never finishes)")
POSSIBLE = re.compile(r"can (crash|hang)")
# Most examples are about the trigger that waits 30 seconds. One needs a unit to cross its column.
FRAMES, CROSSING = 500, {"who": "Units:0", "to": (38, 47)}
# These crashes have no example of their own.
MORE = {
    "no script": "[Raiders]\nScript=<none>",
    "no task force": "[Raiders]\nTaskForce=<none>",
    "no task force, and only an AI trigger names it": (
        "[TeamTypes]\n1=Idle\n[Idle]\nHouse=Nod\nScript=Raid\n[AITriggerTypes]\n"
        "Draw=Draw,Idle,<all>,0,-1,<none>,0,10,10,10,1,0,0,1,<none>,1,1,1"
    ),
    "a team that doesn't exist": "[Actions]\nAmbush=1,7,1,Nobody,0,0,0,0,A",
    "forcing a trigger that its team carries": "[Raiders]\nTag=AmbushTag\n[Actions]\nDefeat=1,22,2,Ambush,0,0,0,0,A\n"
    "[Events]\nDefeat=1,13,0,1",
}
MORE_RISKS = {
    "a row that ends early": "[Actions]\nAmbush=2,7,1,Raiders,0,0,0,0,A",
    "a car that follows itself": "[Units]\n9=Nod,CART,256,60,47,64,Guard,None,0,-1,0,1,1,1",
    "a missing base node": "[Nod]\nNodeCount=1",
}


def verdicts(scenario):
    """Return what `check` and then `run` make of a map: "crash", "risk" or "sound"."""
    messages = " ".join(finding.message for finding in check(scenario))
    game, notes = Game(scenario), []
    game.subscribe(lambda record: notes.append(record["text"]), "note")
    if scenario.object(CROSSING["who"]):
        game.order("move", **CROSSING)
    game.step(FRAMES)
    return (
        "crash" if SURE.search(messages) else "risk" if POSSIBLE.search(messages) else "sound",
        "crash" if game.outcome == "crash" else "risk" if POSSIBLE.search(" ".join(notes)) else "sound",
    )


@pytest.mark.parametrize("name", [name for name in check_rules() if name != "unreadable"])
def test_they_agree_on_the_example_of_every_rule(load, name):
    rows, engine = side(check_rules()[name].example, "-")
    checked, ran = verdicts(load(rows, engine=engine))
    assert checked == ran


@pytest.mark.parametrize("rows", MORE.values(), ids=MORE)
def test_both_know_a_crash(load, rows):
    assert verdicts(load(rows)) == ("crash", "crash")


@pytest.mark.parametrize("rows", MORE_RISKS.values(), ids=MORE_RISKS)
def test_both_know_a_risk(load, rows):
    assert verdicts(load(rows)) == ("risk", "risk")


def test_check_foresees_the_crash_of_every_case_that_ends_in_one():
    plays = [play for play in (read_play(play_file(case)) for case in case_index()) if play.outcome == "crash"]
    assert len(plays) >= 8
    for play in plays:
        findings = check(load_scenario(play.map, rules=play.rules, engine=play.engine))
        assert any(SURE.search(finding.message) for finding in findings), play.map.name
