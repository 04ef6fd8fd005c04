"""A proved dead end can't be won from, whatever anybody does next."""

import random

import pytest

from openrts import Game, playtest
from openrts.playtesting import PlayedFinding
from tests.checks.maps import laid_over
from tests.checks.test_flow import random_order, random_rows

MAPS, RIVALS, ORDERS = 6, 6, 12


def random_mission(dice):
    """The win waits for a variable. One trigger on an object sets it, and so may any of the random ones."""
    event = dice.choice(["7,0,0", "48,0,0", "6,0,0", "34,0,0", "33,0,0"])
    link = dice.choice(["<none>", "Trig1"])
    return laid_over(
        random_rows(dice),
        f"""
        [VariableNames]
        0=Done,0
        [Triggers]
        Trig0=GDI,{link},T,{int(dice.random() < 0.3)},1,1,1,0
        [Events]
        Victory=1,36,0,0
        Trig0=1,{event}
        [Actions]
        Trig0=1,56,0,0,0,0,0,0,A
        [Tags]
        TagTrig0={dice.choice([0, 0, 1, 2])},T,Trig0
        [Units]
        1={dice.choice(["GDI", "Nod"])},WAGON,256,42,50,0,Guard,TagTrig0
        4=GDI,CART,256,50,50,0,Guard,None
        """,
    )


def is_won_at_random(game, start, dice):
    """These players cheat: they command every house, and build and destroy for free."""
    for _ in range(RIVALS):
        game.restore(start)
        for _ in range(ORDERS):
            if game.outcome == "running":
                game.order(**random_order(dice))
                game.step(40)
        game.step(150)
        if game.outcome == "win":
            return True
    return False


@pytest.mark.parametrize("seed", range(3))
def test_no_proved_dead_end_can_be_won_from(load, steady_clock, seed):
    dice, proved, won_before = random.Random(seed), 0, 0
    for _ in range(MAPS):
        scenario = load(random_mission(dice), engine=dice.choice(["ts", "opents", "vinifera"]))
        report = playtest(scenario, seconds=2, select=["dead-end"])
        assert not report.coverage.unreplayed
        for finding in (each for each in report.findings if isinstance(each, PlayedFinding) and each.proved):
            game = Game.from_play(scenario, finding.replay)
            game.step(finding.replay.frames)
            assert game.outcome == "running"
            assert not is_won_at_random(game, game.snapshot(), dice), scenario.path.read_text()
            fresh = Game(scenario, difficulty=finding.replay.difficulty, globals=finding.replay.globals)
            proved, won_before = proved + 1, won_before + is_won_at_random(fresh, fresh.snapshot(), dice)
    assert min(proved, won_before) > 0, "there are dead ends, and the same players can win before them"
