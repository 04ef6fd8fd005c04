"""Goals that need all, or any, of some other goals: which can be reached, and what first blocks the rest."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from openrts.analysis.flow.reasons import Cause, Subject
    from openrts.scenario.parameters import Call


@dataclass(eq=False, slots=True)
class Goal:
    """One with no `cause` only groups others, and is left out of explanations."""

    cause: Cause | None
    subject: Subject = None
    call: Call | None = None
    needs: list[Goal] = field(default_factory=list, repr=False)
    needs_all: bool = False


class Solution:
    """Each goal and each need is visited a fixed number of times, and nothing recurses."""

    def __init__(self, goals: Collection[Goal], given: Iterable[Goal]) -> None:
        self._needed_by: defaultdict[Goal, list[Goal]] = defaultdict(list)
        for goal in goals:
            for need in goal.needs:
                self._needed_by[need].append(goal)
        self.reached = self._reach(goals, given)
        self.circles: set[Goal] = set()  # first causes that only wait for themselves
        self._trail: dict[Goal, tuple[Goal | None, Goal, int]] = {}  # the next goal, the root and the distance to it
        blocked = [goal for goal in goals if goal not in self.reached]
        self._spread_blame([goal for goal in blocked if not goal.needs])
        for goal in blocked:
            if goal not in self._trail:
                root = self._on_circle_behind(goal)
                self.circles.add(root)
                self._spread_blame([root])

    def _reach(self, goals: Collection[Goal], given: Iterable[Goal]) -> set[Goal]:
        missing = {goal: len(goal.needs) if goal.needs_all else 1 for goal in goals}
        waiting = [*given, *(goal for goal in goals if not missing[goal])]
        reached = set(waiting)
        while waiting:
            for goal in self._needed_by.get(waiting.pop(), ()):
                missing[goal] -= 1
                if not missing[goal] and goal not in reached:
                    reached.add(goal)
                    waiting.append(goal)
        return reached

    def _spread_blame(self, roots: list[Goal]) -> None:
        self._trail |= {root: (None, root, 0) for root in roots}
        waiting = deque(roots)
        while waiting:
            need = waiting.popleft()
            _, root, distance = self._trail[need]
            for goal in self._needed_by.get(need, ()):
                if goal not in self.reached and goal not in self._trail:
                    self._trail[goal] = need, root, distance + 1
                    waiting.append(goal)

    def _on_circle_behind(self, goal: Goal) -> Goal:
        """A goal on the circle that this one waits for: if it can be, a trigger's own condition."""
        walked: dict[Goal, int] = {}
        while goal not in walked:
            walked[goal] = len(walked)
            goal = next(need for need in goal.needs if need not in self.reached)
        circle = [each for each in list(walked)[walked[goal] :] if each.cause is not None]
        return next((each for each in circle if not each.needs_all), circle[0])

    def root(self, goal: Goal) -> Goal:
        return self._trail[goal][1]

    def distance(self, goal: Goal) -> int:
        return self._trail[goal][2]

    def path(self, goal: Goal) -> Iterator[Goal]:
        """From a blocked goal to the nearest first cause."""
        step: Goal | None = goal
        while step:
            yield step
            step = self._trail[step][0]
