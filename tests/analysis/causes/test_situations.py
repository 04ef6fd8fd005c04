"""The flow from a game in progress knows what has been used up, and never rules out what then happens."""

import pickle
import random

import pytest

from openrts.analysis.causes import Flow, situation_of
from openrts.sim.play.game import Game, view_of
from tests.checks.test_flow import random_order, random_rows

MOST_TEAMS = 40  # on some random maps, each team raises several more
AWAITS_ALARM = "[Events]\nVictory=1,36,0,0\nAmbush=1,13,0,1\n"
ESCORT = "[Events]\nVictory=1,34,0,1\n[Units]\n1=GDI,CART,256,40,47,64,Guard,VictoryTag,0,-1,0,-1,1,1\n"


def ambush(action):
    return f"[Events]\nAmbush=1,13,0,1\n[Actions]\nAmbush=1,{action},0,0,0,0,A\n"


def now(game):
    return situation_of(view_of(game))


def first_cause(flow, game):
    return [reason.text for reason in flow.at(now(game)).why_not("win")][-1:]


@pytest.mark.parametrize(
    ("rows", "order", "cause"),
    [
        (ambush("12,2,Victory"), None, "trigger Victory has been used up or destroyed"),
        (ambush("70,3,VictoryTag"), None, "trigger Victory has been used up or destroyed"),
        (ambush("54,2,Victory"), None, "trigger Victory has been disabled, and no other trigger enables it"),
        (ambush("2,0,0"), None, "the player has been flagged to lose, which overrules a win"),
        (ESCORT, {"who": "Units:1"}, "the objects that could set off trigger Victory are gone"),
        (
            f"{AWAITS_ALARM}[Raid]\n0=5,100\n1=39,0",
            {"who": {"team": "Raiders"}},
            "trigger Ambush has been used up or destroyed",
        ),
        (
            "[Events]\nVictory=1,27,0,3\n",
            None,
            'trigger Victory waits for global 3 "Global 3", which nothing sets',
        ),
    ],
)
def test_what_is_used_up_cuts_the_way(load, rows, order, cause):
    scenario = load(rows)
    flow, game = Flow(scenario), Game(scenario)
    assert flow.may("win")
    game.step(30)
    if order:
        assert first_cause(flow, game) == []
        game.order("destroy", **order)
        game.step(30)
    assert first_cause(flow, game) == [cause]


@pytest.mark.parametrize(("flag", "may"), [("no", False), ("yes", True)])
def test_a_team_does_not_go_back_unless_it_can_regroup(load, flag, may):
    rows = f"[Raid]\n0=39,0\n1=40,0\n2=5,100\n[Raiders]\nReinforce={flag}\n"
    scenario = load(f"{rows}[Events]\nVictory=2,36,0,0,47,0,60\nAmbush=1,13,0,1\n")
    game = Game(scenario)
    game.step(60)
    assert Flow(scenario).at(now(game)).may("win") == may


def test_a_semi_persistent_tag_that_counts_a_lost_holder_never_fires(load):
    second = "2=GDI,CART,256,41,47,64,Guard,VictoryTag,0,-1,0,-1,1,1\n"
    scenario = load(f"{ESCORT}{second}[Tags]\nVictoryTag=1,Victory,Victory\n")
    flow, game = Flow(scenario), Game(scenario)
    assert flow.at(now(game)).may("win")
    game.order("destroy", who="Units:1")
    game.step(5)
    assert not flow.at(now(game)).may("win")


def test_a_hold_that_is_never_given_back_cuts_the_way(load):
    rows = "[Events]\nAmbush=1,13,0,1\n[Triggers]\nAmbush=GDI,<none>,Ambush,0,1,1,1,0\n[Actions]\n"
    scenario = load(f"{rows}Ambush=1,15,0,0,0,0,0,0,A\nDefeat=1,70,3,AmbushTag,0,0,0,0,A\n")
    flow, game = Flow(scenario), Game(scenario)
    assert first_cause(flow, game) == []
    game.step(30)
    assert first_cause(flow, game) == ["a tag with Allow Win has gone without giving back its hold on the victory"]


def test_a_situation_can_go_to_another_process(load):
    game = Game(load(f"{AWAITS_ALARM}[Raid]\n0=5,100\n"))
    game.step(30)
    situation = now(game)
    assert situation.teams
    assert {pickle.loads(pickle.dumps(situation))} == {situation}


@pytest.mark.parametrize("seed", range(3))
def test_nothing_that_fires_later_is_ruled_out(load, seed):
    dice = random.Random(seed)
    firings = used_up = 0
    for _ in range(20):
        scenario = load(random_rows(dice), engine=dice.choice(["ts", "opents", "vinifera"]))
        game, fired = Game(scenario, difficulty=dice.choice(["easy", "hard"]), globals=dice.choice([(), (0, 1)])), []
        game.subscribe(lambda record, fired=fired: fired.append(record["trigger"]), "fired")
        flow, moments = Flow(scenario, trust_engine=True), []
        for frames in (1, 2, 12, 5, 25, 25, 25, 25, 50):
            if game.outcome == "running" and view_of(game).teams_made < MOST_TEAMS:
                moments.append((now(game), len(fired)))
                game.order(**random_order(dice))
                for _ in range(frames):
                    game.step(view_of(game).teams_made < MOST_TEAMS)
        for situation, so_far in moments:
            later = flow.at(situation)
            assert all(later.may(scenario.triggers[key]) for key in set(fired[so_far:])), scenario.path.read_text()
            assert game.outcome not in ("win", "lose") or later.may(game.outcome), scenario.path.read_text()
            dead = [trigger for trigger in scenario.triggers.values() if not later.may(trigger)]
            assert all(later.why_not(trigger) for trigger in dead)
            firings, used_up = firings + len(set(fired[so_far:])), used_up + sum(map(flow.may, dead))
    assert min(firings, used_up) > 20
