"""This module says what may happen through a map's triggers, variables, teams and scripts, and why the rest can't.

It errs on one side only: what it calls impossible happens in no game, while what it allows may still never happen.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping
from copy import copy
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from openrts.analysis.causes.edges import Outcome
from openrts.analysis.causes.goals import Blame, Goal, reach
from openrts.analysis.causes.graph import CauseGraph
from openrts.analysis.causes.reasons import Cause, Reason, reason_for
from openrts.analysis.causes.requirements import Requirements
from openrts.analysis.causes.situation import AT_THE_START, Fact, FactKind, Situation, facts_of
from openrts.formats.values import DIFFICULTIES
from openrts.scenario import Scenario, Script, Team, Trigger

Target = Trigger | Team | Script | Outcome
"""A trigger that is to fire, a team to be raised, a script to be started, or the way that the game is to end."""


class Cut(NamedTuple):
    """This says how the last way to a target was lost. The reasons lead from the target to a fact that has gone."""

    reasons: tuple[Reason, ...]
    fact: Fact


class _Solution:
    """The facts don't meet the goals in `unmet`, though those may yet be reached. Nothing reaches those in `barred`."""

    def __init__(
        self,
        requirements: Requirements,
        facts: Iterable[Fact],
        *,
        unmet: Collection[Goal] = (),
        barred: Collection[Goal] = (),
    ) -> None:
        self._goals = requirements.goals
        self.facts = tuple(facts)
        given = (goal for fact in self.facts for goal in requirements.met_by.get(fact, ()) if goal not in unmet)
        self.reached = reach([requirements.always, *given], barred)

    @cached_property
    def blame(self) -> Blame:
        return Blame(self._goals, self.reached)


class Flow:
    """This says what may happen from the start of a game, or with `at` from a moment in it.

    With no `difficulty`, a thing may happen if it may on any. An action or step whose row declares no effect may do
    anything. So may one that the tables lack, unless `trust_engine` says that it does nothing, as in the engine.
    Without `follows_holdings`, a house may always have anything. That is quicker, and loses nothing from the start.
    """

    def __init__(
        self,
        scenario: Scenario,
        difficulty: str | None = None,
        *,
        trust_engine: bool = False,
        follows_holdings: bool = True,
    ) -> None:
        self.scenario = scenario
        self.graph = CauseGraph(scenario)
        self.wiring = self.graph.wiring
        self._requirements = requirements = Requirements(self.graph, follows_holdings=follows_holdings)
        self._wild = [requirements.undeclared] if trust_engine else [requirements.undeclared, requirements.unknown]
        self._starts: dict[frozenset[Goal], _Solution] = {}
        self._solution = self._from_the_start(difficulty)

    def on(self, difficulty: str | None) -> Flow:
        """Return the flow from the start on another difficulty, for much less work than a new one."""
        return self._with(self._from_the_start(difficulty))

    def at(self, situation: Situation) -> Flow:
        """Return the flow of what may still happen after a moment of a game. This takes one pass over the goals."""
        return self._with(_Solution(self._requirements, facts_of(self.graph, situation)))

    def assuming(self, is_set: Mapping[int, bool]) -> Flow:
        """Return the flow from the start of a game that some globals, by number, come into as set or as clear."""
        others = (Fact(FactKind.IS_CLEAR if value else FactKind.IS_SET, "global", key) for key, value in is_set.items())
        unmet = {goal for fact in others for goal in self._requirements.met_by.get(fact, ())}
        return self._with(_Solution(self._requirements, self._solution.facts, unmet=unmet))

    def without(self, trigger: Trigger) -> Flow:
        """Return the flow of the games in which a trigger never fires."""
        barred = {self._requirements.goal_of(trigger)}
        return self._with(_Solution(self._requirements, self._solution.facts, barred=barred))

    def _with(self, solution: _Solution) -> Flow:
        other = copy(self)
        other._solution = solution
        return other

    def _from_the_start(self, difficulty: str | None) -> _Solution:
        if difficulty is not None and difficulty not in DIFFICULTIES:
            raise ValueError(f"there is no difficulty {difficulty!r}; there are {', '.join(DIFFICULTIES)}")
        facts = [Fact(FactKind.DIFFICULTY, name) for name in ((difficulty,) if difficulty else DIFFICULTIES)]
        switched_on = frozenset(goal for fact in facts for goal in self._requirements.met_by.get(fact, ()))
        if switched_on not in self._starts:
            self._starts[switched_on] = _Solution(self._requirements, [AT_THE_START, *facts])
        return self._starts[switched_on]

    # What may happen

    @property
    def meets_the_unknown(self) -> bool:
        """This says whether an action or step that the engine's tables lack may be reached."""
        return self._requirements.unknown in self._solution.reached

    @property
    def meets_the_undeclared(self) -> bool:
        """This says whether an action or step whose row declares no effect may be reached."""
        return self._requirements.undeclared in self._solution.reached

    def may(self, target: Target) -> bool:
        return not self._solution.reached.isdisjoint([self._requirements.goal_of(target), *self._wild])

    # Why the rest can't

    def why_not(self, target: Target) -> tuple[Reason, ...]:
        """Return the reasons from the target back to the first cause, which is last. There are none if it may happen.

        Of several ways to an outcome this follows the one that gets furthest, which is seldom a leftover.
        """
        if self.may(target):
            return ()
        goal, blame = self._requirements.goal_of(target), self._solution.blame
        if isinstance(target, str):
            blocked = next(self._blocked(goal.needs))
            furthest = max(self._blocked(blocked.needs), key=blame.distance, default=None)
            return self._reasons([blocked, *(blame.path(furthest) if furthest else ())])
        return self._reasons(blame.path(goal))

    def cut_since(self, earlier: Flow, target: Target) -> Cut | None:
        """Say what was lost since an earlier moment of the game, if the target could be reached then and can't now."""
        goal, before = self._requirements.goal_of(target), earlier._solution
        if self.may(target) or goal not in before.reached:
            return None
        given = {each: fact for fact in sorted(before.facts) for each in self._requirements.met_by.get(fact, ())}
        needed_by: dict[Goal, Goal | None] = {goal: None}
        waiting = deque([goal])
        while (goal := waiting.popleft()) not in given:
            # That the holders are gone says more than that the tag is on none.
            for need in sorted(self._blocked(goal.needs), key=lambda each: each.cause is Cause.UNATTACHED):
                if need in before.reached and need not in needed_by:
                    needed_by[need] = goal
                    waiting.append(need)
        path = [goal]
        while user := needed_by[path[-1]]:
            path.append(user)
        reasons = (reason_for(self.scenario, each, in_circle=False) for each in path[::-1] if each.cause is not None)
        return Cut(tuple(reasons), given[goal])

    def first_cause(self, target: Trigger | Team | Script) -> Reason | None:
        """Return the last reason of `why_not`, in constant time."""
        return None if self.may(target) else self._reason(self._solution.blame.root(self._requirements.goal_of(target)))

    def nearest_cause(self, trigger: Trigger) -> Reason | None:
        """Return the reason of `why_not` that comes straight after the trigger's not firing, in constant time."""
        if self.may(trigger):
            return None
        behind = islice(self._solution.blame.path(self._requirements.goal_of(trigger)), 1, None)
        return next((self._reason(goal) for goal in behind if goal.cause is not None), None)

    def holds(self) -> tuple[Reason, ...]:
        """Return each Allow Win that holds back the player's victory for good."""
        blocked = self._blocked(self._requirements.goal_of(Outcome.WIN).needs)
        return () if self.may(Outcome.WIN) else self._reasons(goal for goal in blocked if goal.cause is Cause.HOLD)

    def obstacles(self, trigger: Trigger) -> tuple[Reason, ...]:
        """Return the trigger's own conditions that can't be met. If they are only its events, it may yet be forced."""
        if self.meets_the_undeclared:
            return ()
        return self._reasons(self._blocked(self._requirements.conditions[trigger.id]))

    def _blocked(self, goals: Iterable[Goal]) -> Iterator[Goal]:
        return (goal for goal in goals if goal not in self._solution.reached)

    def _reasons(self, path: Iterable[Goal]) -> tuple[Reason, ...]:
        return tuple(self._reason(goal) for goal in path if goal.cause is not None)

    def _reason(self, goal: Goal) -> Reason:
        return reason_for(self.scenario, goal, in_circle=goal in self._solution.blame.circles)
