"""The simulator's side of an order that hands a goal to a solver."""

import pytest

from openrts import Game, load_scenario
from openrts.formats.play import Order, Play
from openrts.sim.play.schedule import NoWayError
from tests.builders import write_map
from tests.sim.arena import RULES, cells, logic, of_kind, rows, start, trigger, unit
from tests.sim.test_orders import failures

FLAG = rows("Units", [unit(40, 47)]) + logic(trigger("flag", "1,36,0,1"))
ORDERS = (
    Order("move", 0, who="Units:0", to=(45, 47), line=1),
    Order("solve", goal="flag", line=2),
    Order("move", who="Units:0", to=(50, 47), line=3),
)


def played(folder, solver, orders=ORDERS):
    scenario = load_scenario(write_map(folder, FLAG, size=(50, 44)), rules=RULES)
    game, trace = Game.from_play(scenario, Play(orders=orders), solver=solver), []
    game.subscribe(trace.append)
    game.step(400)
    return game, trace


def test_the_solver_tries_things_on_a_copy_and_the_script_goes_on_from_its_goal(tmp_path):
    def solver(game, _):
        assert (game.frame, cells(game)) == (75, [(45, 47)])
        game.order("destroy", who="Units:0")
        game.step(100)
        return [Order("unload", 90, who="Units:0"), Order("set", 100, local=1)]

    game, trace = played(tmp_path, solver)
    assert [(record.frame, record["line"]) for record in of_kind(trace, "order")] == [
        (0, 1),
        (75, 2),
        (90, 2),
        (100, 2),
        (101, 3),
    ]
    assert (cells(game), of_kind(trace, "destroyed"), failures(trace)) == ([(50, 47)], [], [])
    assert "1 of them in place of play" in of_kind(trace, "note")[0]["text"]


def test_a_solver_that_finds_no_way_fails_the_order(tmp_path):
    def solver(*_):
        raise NoWayError("the flag is out of reach")

    game, trace = played(tmp_path, solver)
    assert (cells(game), failures(trace)) == ([(50, 47)], ["the flag is out of reach"])


def test_a_trigger_that_has_fired_needs_no_search(tmp_path):
    game, _ = played(tmp_path, lambda *_: pytest.fail("searched"), (Order("set", 0, local=1), *ORDERS))
    assert cells(game) == [(50, 47)]


def test_a_game_with_no_solver_says_so(tmp_path):
    with pytest.raises(ValueError, match="no solver"):
        start(tmp_path)[0].order("solve", goal="win")
