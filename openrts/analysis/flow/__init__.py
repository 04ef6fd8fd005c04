"""All that may happen in a map through triggers, tags, variables, teams and scripts, and why the rest can't.

It errs on one side only: what it calls impossible happens in no game, while what it allows may still never happen.
"""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from itertools import islice
from typing import Literal

from openrts.analysis.flow.goals import Goal, Solution
from openrts.analysis.flow.network import Network
from openrts.analysis.flow.reasons import Cause, Reason, reason_for
from openrts.analysis.flow.wiring import Wiring
from openrts.formats.play import DIFFICULTIES
from openrts.scenario import Scenario, Script, Team, Trigger

__all__ = ["DIFFICULTIES", "Cause", "Flow", "Outcome", "Reason"]

Outcome = Literal["win", "lose"]


class Flow:
    """A target is a trigger that is to fire, a team to be raised, a script to be run, or the player's "win" or "lose".

    With no `difficulty`, a thing may happen if it may on any. An action or step that the engine's tables lack may do
    anything, unless `trust_engine` says that it does what the engine does with it, which is nothing.
    """

    def __init__(self, scenario: Scenario, difficulty: str | None = None, *, trust_engine: bool = False) -> None:
        self.scenario = scenario
        self.wiring = Wiring(scenario)
        self._network = Network(self.wiring)
        self._trust_engine = trust_engine
        self._solutions: dict[frozenset[Goal], Solution] = {}
        self._solution = self._solve(difficulty)

    def on(self, difficulty: str | None) -> Flow:
        """The same map on another difficulty, for much less work."""
        other = copy(self)
        other._solution = self._solve(difficulty)
        return other

    def _solve(self, difficulty: str | None) -> Solution:
        given = self._network.given_on(difficulty)
        if given not in self._solutions:
            self._solutions[given] = Solution(self._network.goals, given)
        return self._solutions[given]

    @property
    def meets_the_unknown(self) -> bool:
        """Whether an action or step that the engine's tables lack may be reached."""
        return self._network.unknown in self._solution.reached

    def may(self, target: Trigger | Team | Script | Outcome) -> bool:
        return self._network.goal_of(target) in self._solution.reached or (
            self.meets_the_unknown and not self._trust_engine
        )

    def why_not(self, target: Trigger | Team | Script | Outcome) -> tuple[Reason, ...]:
        """From the target back to the first cause, which is last. Empty if it may happen.

        Of several ways to an outcome this follows the one that gets furthest, which is seldom a leftover.
        """
        if self.may(target):
            return ()
        goal = self._network.goal_of(target)
        if isinstance(target, str):
            blocked = next(need for need in goal.needs if need not in self._solution.reached)
            ways = [need for need in blocked.needs if need not in self._solution.reached]
            furthest = max(ways, key=self._solution.distance, default=None)
            return self._reasons([blocked, *(self._solution.path(furthest) if furthest else ())])
        return self._reasons(self._solution.path(goal))

    def first_cause(self, target: Trigger | Team | Script) -> Reason | None:
        """The last of `why_not`, in constant time."""
        return None if self.may(target) else self._reason(self._solution.root(self._network.goal_of(target)))

    def nearest_cause(self, trigger: Trigger) -> Reason | None:
        """The reason of `why_not` that comes straight after the trigger's not firing, in constant time."""
        if self.may(trigger):
            return None
        behind = islice(self._solution.path(self._network.goal_of(trigger)), 1, None)
        return next((self._reason(goal) for goal in behind if goal.cause is not None), None)

    def holds(self) -> tuple[Reason, ...]:
        """Each Allow Win that holds back the player's victory for good."""
        blocked = (goal for goal in self._network.goal_of("win").needs if goal not in self._solution.reached)
        return () if self.may("win") else self._reasons(goal for goal in blocked if goal.cause is Cause.HOLD)

    def obstacles(self, trigger: Trigger) -> tuple[Reason, ...]:
        """Each of the trigger's own conditions that can't be met. If they are only its events, it may yet be forced."""
        conditions = self._network.conditions[trigger.id]
        return tuple([self._reason(goal) for goal in conditions if goal not in self._solution.reached])

    def _reasons(self, path: Iterable[Goal]) -> tuple[Reason, ...]:
        return tuple(self._reason(goal) for goal in path if goal.cause is not None)

    def _reason(self, goal: Goal) -> Reason:
        return reason_for(self.scenario, goal, in_circle=goal in self._solution.circles)
