"""The Allied missions of Red Alert 2 and Yuri's Revenge, which are known to work in the games."""

import pytest

from openrts import Game, load_scenario
from tests.sim.arena import assert_consistent, of_kind

MISSIONS = (
    *("all01t", "all02s", "all03u", "all04u", "all05s", "all06u", "all07t", "all08u", "all09t", "all10s", "all11t"),
    *("all12s", "all01umd", "all02umd", "all03umd", "all04dmd", "all05umd", "all06umd", "all07smd"),
)
NEVER_LOCKED = ("all02s", "all12s")
LOCK_INPUT, UNLOCK_INPUT = 46, 47


@pytest.mark.parametrize("name", MISSIONS)
def test_with_no_orders_a_mission_gives_control_and_is_neither_won_nor_lost_at_once(corpus, name):
    game, trace = Game(load_scenario(next((corpus / "red-alert").glob(f"*/{name}.map")))), []
    game.subscribe(trace.append)
    game.step(27_000)
    assert_consistent(game)
    assert game.outcome == "running" or (game.outcome == "lose" and game.frame > 900)
    assert not of_kind(trace, "unsupported")
    switches = [each for each in of_kind(trace, "action") if each["action"] in (LOCK_INPUT, UNLOCK_INPUT)]
    is_locked_at_the_start = bool(switches) and switches[0]["action"] == LOCK_INPUT and switches[0].frame < 150
    assert is_locked_at_the_start == (name not in NEVER_LOCKED)
    assert name in NEVER_LOCKED or UNLOCK_INPUT in [each["action"] for each in switches]
