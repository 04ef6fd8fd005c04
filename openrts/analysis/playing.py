"""Starting the game of a play file, with the solver at hand for its `solve` orders."""

from collections.abc import Sequence

from openrts.formats.play import ENDINGS, Order, Play
from openrts.scenario import Scenario
from openrts.sim.play import naming
from openrts.sim.play.game import Game
from openrts.sim.play.schedule import NoWayError

# The search is bounded by the frames that it simulates and not by the clock, so that every machine gets the same plan.
_WORK = 1_000_000


def start_game(scenario: Scenario, play: Play, *, skipping: bool = True) -> Game:
    return Game.from_play(scenario, play, skipping=skipping, solver=plan_for)


def plan_for(game: Game, order: Order) -> Sequence[Order]:
    """Return orders that reach the goal of a `solve` order from where the game stands. Raises NoWayError."""
    from openrts.analysis.solve.planner import Fights, Planner  # few play files need it, and it is slow to import

    assert order.goal is not None
    goal = order.goal if order.goal in ENDINGS else naming.trigger_named(game.scenario, order.goal)
    plan = Planner(game, goal).plan(Fights.PLAYED if order.strict else Fights.ASSUMED, work=_WORK)
    if not plan.reached:
        ending = "found no way" if plan.is_exhausted else "used up its search without finding a way"
        raise NoWayError("; ".join((f"the solver {ending} to the goal {order.goal}", *plan.obstacles[:1])))
    return plan.orders
