"""A best-first search over large steps, each of which is played out in the simulator from a snapshot."""

from __future__ import annotations

import heapq
import math
from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from openrts.analysis.causes import Outcome
from openrts.analysis.solve.estimate import TASK_COST
from openrts.analysis.solve.moves import Move, Stage, play
from openrts.analysis.solve.pilot import Care, Pilot, StuckError
from openrts.analysis.solve.subgoals import BEGIN, WAIT, Chore, Subgoal, commands
from openrts.scenario import Trigger
from openrts.scenario.meanings import Effect

# What each kind of move adds to the rank of the stage that it starts from.
_PATIENCE, _HELP, _CHORE, _ANYTHING = TASK_COST // 2, 2 * TASK_COST, 3 * TASK_COST, 5 * TASK_COST
_SETBACK = TASK_COST // 3  # for each time that the same move has come to nothing
_FAR_OFF = 1_000 * TASK_COST  # the rank of a stage from which no way to the goal can be seen
_CHORES = tuple(map(Subgoal, (Chore.UNLOAD, Chore.MEND, Chore.ARM, Chore.SEIZE, Chore.SWEEP)))
_OPENS_THE_MAP = (
    Effect.RESIZES_MAP,
    Effect.UNLOCKS_INPUT,
    Effect.DESTROYS_HOLDERS,
    Effect.LOWERS_DEFENCES,
    Effect.GIVES_CREDITS,
)
# In frames of play: what a move costs however short it is, and the head start that each style has on the next.
_OVERHEAD, _HEAD_START = 500, 60_000
_MOST_REPEATS = 3  # firings of one trigger that count as news
_MOST_STAGES = 120  # each holds a snapshot, so past this a style keeps only those that are nearer than all before


class _Entry(NamedTuple):
    price: float
    shallowness: int
    serial: int
    setbacks: int  # those of its subgoal that the price allows for
    rank: float
    stage: Stage
    move: Move | None  # None is for looking beyond what the goal asks for


class Search:
    """Harm done early may show only much later. So three styles of play take turns, each more careful than the last."""

    def __init__(self, pilot: Pilot, *, strict: bool) -> None:
        self.pilot = pilot
        self.strict = strict
        self.helpful = _helpful(pilot)
        self.at_the_start = pilot.estimate()
        self.on_the_way = self.at_the_start.triggers
        self.best = Stage(pilot.position(), math.inf)  # the nearest to the goal
        self.is_exhausted = False
        self.moves_tried = 0
        self.obstacles: dict[Stage, dict[Subgoal, str]] = {}

    def run(self) -> None:
        styles = [_Style(self, self.best, care) for care in Care]
        while not self.best.has_arrived and not self.is_exhausted:
            if style := min((each for each in styles if each.queue), key=lambda each: each.effort, default=None):
                style.advance()
            self.is_exhausted = style is None

    def obstacles_at(self, stage: Stage) -> list[tuple[Subgoal, str]]:
        """Why the moves that the goal asks for came to nothing there."""
        found, asked = self.obstacles.get(stage, {}).items(), {*self.on_the_way, *self.pilot.world.houses}
        asked_for = [(subgoal, why) for subgoal, why in found if subgoal.subject in asked or subgoal.team]
        return asked_for + [(subgoal, why) for subgoal, why in found if subgoal in (BEGIN, WAIT)]


class _Style:
    """One search, in which every move is made with at least so much care."""

    def __init__(self, search: Search, start: Stage, care: Care) -> None:
        self._search = search
        self._pilot = search.pilot
        self._care = care
        self._serials = count()
        self._setbacks: Counter[Subgoal] = Counter()
        self._seen: set[object] = set()
        self._nearest = math.inf
        self.queue: list[_Entry] = []
        self.effort = care * _HEAD_START
        self._offer(start, _FAR_OFF, BEGIN, 0)

    def advance(self) -> None:
        entry, frames = heapq.heappop(self.queue), self._pilot.frames_played
        if entry.move is None:
            self._explore(entry.stage, entry.rank)
        elif (since := self._setbacks[entry.move.subgoal] - entry.setbacks) > 0:
            price = entry.price + since * _SETBACK
            heapq.heappush(self.queue, entry._replace(price=price, setbacks=entry.setbacks + since))
        else:
            self._try(entry, entry.move)
            self.effort += self._pilot.frames_played - frames + _OVERHEAD

    def _try(self, entry: _Entry, move: Move) -> None:
        search, stage = self._search, entry.stage
        search.moves_tried += 1
        try:
            after = play(self._pilot, stage, move)
            if after.distance == math.inf > stage.distance:
                raise StuckError("after that, nothing leads to the goal any more", by_force=True)
            if (outline := self._outline(after)) in self._seen and not after.has_arrived:
                raise StuckError("it brings the goal no nearer")
        except StuckError as failure:
            obstacles = search.obstacles.setdefault(stage, {})
            if move.may_stand_in or move.subgoal not in obstacles:  # what stops the most careful try is what matters
                obstacles[move.subgoal] = str(failure)
            if failure.by_force and move.care < Care.SWEEP:
                heapq.heappush(self.queue, entry._replace(move=move._replace(care=Care(move.care + 1))))
            else:
                self._setbacks[move.subgoal] += 1
            return
        self._seen.add(outline)
        if after.distance < search.best.distance or after.has_arrived or search.best.before is None:
            search.best = after
        is_record, self._nearest = after.distance < self._nearest, min(after.distance, self._nearest)
        self._setbacks[move.subgoal] += after.distance >= stage.distance and move.subgoal != WAIT
        if not after.has_arrived and (is_record or len(self._seen) < _MOST_STAGES):
            # What the enemy does while the player waits is no reason to go back.
            worse = after.distance - stage.distance if move.subgoal != WAIT and after.distance > stage.distance else 0
            self._open(after, min(entry.rank + worse, after.distance))

    def _outline(self, stage: Stage) -> object:
        """What tells one stage from another, for the search's purposes. The game is at that stage."""
        pilot, logic = self._pilot, self._pilot.world.logic
        variables = frozenset(item for item in logic.variables.values.items() if item[1])
        on_the_way = (pilot.fired.get(key) for key in sorted(self._search.on_the_way))
        firings = sum(min(each.times, _MOST_REPEATS) for each in on_the_way if each)
        swept = any(each.move and each.move.subgoal.kind is Chore.SWEEP for each in stage.path())
        terrain = pilot.world.ground.fallen
        return stage.distance, frozenset(pilot.fired), firings, variables, pilot.kinds_of_troops(), terrain, swept

    def _offer(self, stage: Stage, rank: float, subgoal: Subgoal | None, extra: float) -> None:
        move = Move(subgoal, self._care, not self._search.strict) if subgoal else None
        heapq.heappush(self.queue, _Entry(rank + extra, -len(stage.path()), next(self._serials), 0, rank, stage, move))

    def _open(self, stage: Stage, rank: float) -> None:
        """Queue the moves that the goal asks for. The game is at that stage."""
        subgoals = self._pilot.estimate().subgoals()
        for subgoal, detour in subgoals.items():
            self._offer(stage, rank, subgoal, min(detour, _ANYTHING) + (subgoal.kind is Chore.ESCORT) * 2 * _PATIENCE)
        is_idle = not any(subgoal.trigger and not detour for subgoal, detour in subgoals.items())
        self._offer(stage, rank, WAIT, 0 if is_idle else _PATIENCE)
        self._offer(stage, rank, None, _HELP)

    def _explore(self, stage: Stage, rank: float) -> None:
        """Queue what the goal doesn't ask for, but may need all the same: reinforcements, say, or a way across."""
        pilot = self._pilot
        pilot.go_back(stage.position)
        known = {*pilot.estimate().subgoals(), *pilot.hazards()}
        for subgoal, extra in self._errands():
            harms_own = pilot.goal != Outcome.LOSE and any(
                commands(pilot.world, each.house) for each in subgoal.victims(pilot.world)
            )
            if subgoal not in known and not harms_own:
                known.add(subgoal)
                self._offer(stage, rank, subgoal, extra)

    def _errands(self) -> Iterator[tuple[Subgoal, float]]:
        pilot = self._pilot
        for targets, extra in ((self._search.helpful, _HELP), (pilot.world.scenario.triggers.values(), _ANYTHING)):
            unfired = [each for each in targets if each.id not in pilot.fired]
            for subgoal, detour in pilot.estimate(*unfired).subgoals().items() if unfired else ():
                yield subgoal, extra + min(detour, _HELP) / 4
        yield from ((subgoal, _CHORE) for subgoal in _CHORES)


def _helpful(pilot: Pilot) -> list[Trigger]:
    """The triggers that give the player something, or open up the map."""
    sources = pilot.sources
    gifts = (each for house in pilot.houses() for each in sources.gifts.get(house.name, ()))
    ids = {each.id for each in (*gifts, *sources.with_effect(*_OPENS_THE_MAP)) if isinstance(each, Trigger)}
    return [trigger for key, trigger in sources.scenario.triggers.items() if key in ids]
