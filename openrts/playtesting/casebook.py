"""The faults that have been found in a map, each with a play that has been seen to replay to it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, replace

from openrts.analysis.causes import situation_of
from openrts.formats.play import Facts, Play
from openrts.playtesting.faults import Fault
from openrts.playtesting.testbed import Testbed
from openrts.sim.play.durable import durable
from openrts.sim.play.game import Game, view_of
from openrts.triggers.trace import game_time
from openrts.triggers.words import variable_words

_MOST_RUNS = 3  # A cause that has come to nothing so often, as when a defeat follows, is left alone.


@dataclass(frozen=True, slots=True)
class Case:
    """`comments` has one for each order of the play."""

    fault: Fault
    play: Play
    comments: tuple[str, ...]


class Casebook:
    def __init__(self, rules: frozenset[str]) -> None:
        self._rules = rules
        self._runs: Counter[tuple[str, Hashable]] = Counter()
        self._known: set[tuple[str, Hashable]] = set()
        self.cases: list[Case] = []
        self.unreplayed = 0  # So many faults were dropped, as their orders led a new game elsewhere.

    def wants(self, rule: str) -> bool:
        return rule in self._rules

    def is_new(self, rule: str, cause: Hashable) -> bool:
        """Say whether a suspicion is worth the run that would bear it out."""
        return self.wants(rule) and (rule, cause) not in self._known and self._runs[rule, cause] < _MOST_RUNS

    def count_run(self, rule: str, cause: Hashable) -> None:
        self._runs[rule, cause] += 1

    def add(self, bed: Testbed, fault: Fault | None) -> None:
        """Keep a fault that the testbed's game now shows, unless its cause is known or its row has the blame."""
        if fault is None or not self.wants(fault.rule) or (fault.rule, fault.cause) in self._known:
            return
        self._known.add((fault.rule, fault.cause))
        if any((each.fault.rule, each.fault.problem.row) == (fault.rule, fault.problem.row) for each in self.cases):
            return
        locked = (Facts("game", None, {"input_locked": True}),) if bed.locked_for and bed.is_running else ()
        play = replace(
            bed.settings,
            orders=tuple(each.order for each in bed.given),
            frames=bed.frame,
            outcome=bed.game.outcome,
            expect=locked,
            marks=(fault.moment,),
        )
        if play.orders:
            play = durable(bed.scenario, play, landmarks={each.id for each in bed.stakes.triggers})
        if not _replays(bed, play):
            self.unreplayed += 1
            return
        if bed.settings.difficulty != Play().difficulty or bed.settings.globals:
            message = f"This is {start_words(bed)}. {fault.problem.message}"
            fault = replace(fault, problem=fault.problem._replace(message=message))
        comments = (
            f"{game_time(each.order.frame or 0)} {'Assumed: ' * each.is_stand_in}{each.words}" for each in bed.given
        )
        self.cases.append(Case(fault, play, tuple(comments)))


def _replays(bed: Testbed, play: Play) -> bool:
    game = Game.from_play(bed.scenario, play)
    game.step(play.frames)
    view = view_of(game)
    return (game.outcome, view.input_locked) == (play.outcome, bed.world.input_locked) and (
        situation_of(view) == bed.situation()
    )


def start_words(bed: Testbed) -> str:
    """Return words such as `on hard, with global 3 "Radar down" set`."""
    carried = " and ".join(variable_words(bed.scenario, "global", index) for index in bed.settings.globals)
    return f"on {bed.settings.difficulty}" + (f", with {carried} set" if carried else "")
