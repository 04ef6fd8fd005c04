"""A goal needs all, or any, of some others. This module finds which can be reached, and what first blocks the rest."""

from __future__ import annotations

from collections import deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from openrts.analysis.causes.reasons import Cause, Subject
    from openrts.scenario.parameters import Call


@dataclass(eq=False, slots=True)
class Goal:
    """A goal with no `cause` only groups others, and is left out of explanations."""

    cause: Cause | None
    subject: Subject = None
    call: Call | None = None
    needs: list[Goal] = field(default_factory=list, repr=False)
    needs_all: bool = False
    needed_by: list[Goal] = field(default_factory=list, repr=False)


def link(goals: Iterable[Goal]) -> None:
    """Tell each goal what needs it. The functions below rely on that."""
    for goal in goals:
        for need in goal.needs:
            need.needed_by.append(goal)


def reach(given: Iterable[Goal], barred: Collection[Goal] = ()) -> set[Goal]:
    """Return all that follows from the given goals, by way of none that is barred. Nothing is visited twice."""
    reached = set(given)
    waiting = list(reached)
    missing: dict[Goal, int] = {}
    while waiting:
        for goal in waiting.pop().needed_by:
            if goal.needs_all:
                missing[goal] = missing.get(goal, len(goal.needs)) - 1
                if missing[goal]:
                    continue
            if goal not in reached and goal not in barred:
                reached.add(goal)
                waiting.append(goal)
    return reached


class Blame:
    """This holds the way from each goal that can't be reached to its nearest first cause. Nothing here recurses."""

    def __init__(self, goals: Collection[Goal], reached: set[Goal]) -> None:
        self._reached = reached
        self.circles: set[Goal] = set()  # first causes that only wait for themselves
        self._trail: dict[Goal, tuple[Goal | None, Goal, int]] = {}  # the next goal, the root and the distance to it
        blocked = [goal for goal in goals if goal not in reached]
        self._spread([goal for goal in blocked if not goal.needs])
        for goal in blocked:
            if goal not in self._trail:
                root = self._on_circle_behind(goal)
                self.circles.add(root)
                self._spread([root])

    def _spread(self, roots: list[Goal]) -> None:
        self._trail |= {root: (None, root, 0) for root in roots}
        waiting = deque(roots)
        while waiting:
            need = waiting.popleft()
            _, root, distance = self._trail[need]
            for goal in need.needed_by:
                if goal not in self._reached and goal not in self._trail:
                    self._trail[goal] = need, root, distance + 1
                    waiting.append(goal)

    def _on_circle_behind(self, goal: Goal) -> Goal:
        """Return a goal on the circle that this one waits for: if it can be, a trigger's own condition."""
        walked: dict[Goal, int] = {}
        while goal not in walked:
            walked[goal] = len(walked)
            goal = next(need for need in goal.needs if need not in self._reached)
        circle = [each for each in list(walked)[walked[goal] :] if each.cause is not None]
        return next((each for each in circle if not each.needs_all), circle[0])

    def root(self, goal: Goal) -> Goal:
        return self._trail[goal][1]

    def distance(self, goal: Goal) -> int:
        return self._trail[goal][2]

    def path(self, goal: Goal) -> Iterator[Goal]:
        """Yield the goals from a blocked one to its nearest first cause."""
        step: Goal | None = goal
        while step:
            yield step
            step = self._trail[step][0]
