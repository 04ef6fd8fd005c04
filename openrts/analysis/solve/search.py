"""A best-first search over large steps, each of which is played out in the simulator from a snapshot."""

from __future__ import annotations

import heapq
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from openrts.analysis.solve.needs import DEED
from openrts.analysis.solve.pilot import Care, GameOverError, Pilot, Position, StuckError
from openrts.analysis.solve.tactics import pursue
from openrts.analysis.solve.wants import WAIT, Want, commands
from openrts.scenario import Trigger
from openrts.sim.world import World

# What each kind of move adds to the distance of the place that it starts from.
_PATIENCE, _HELP, _CHORE, _ANYTHING = DEED // 2, 2 * DEED, 3 * DEED, 5 * DEED
_SETBACK = DEED // 3  # for each time that the same move has come to nothing elsewhere
_CHORES = tuple(Want(name) for name in ("unload", "mend", "seize", "sweep"))
_OPENS_THE_MAP = frozenset({"resize_view", "unlock_input", "destroy_attached", "turn_off_attached", "give_credits"})
_PAUSE, _LONGEST_ARRIVAL = 30, 900


class Move(NamedTuple):
    want: Want
    care: Care = Care.NONE
    may_stand_in: bool = True


@dataclass(eq=False, slots=True)
class Stage:
    """A game after some moves."""

    position: Position
    distance: float
    before: Stage | None = None
    move: Move | None = None
    has_arrived: bool = False
    outcome: str = "running"

    def path(self) -> list[Stage]:
        stages = [self]
        while stages[-1].before:
            stages.append(stages[-1].before)
        return stages[::-1]


class Search:
    def __init__(self, pilot: Pilot, *, strict: bool) -> None:
        self.pilot = pilot
        self._strict = strict
        self._queue: list[tuple[float, int, int, int, Stage, Move | None]] = []
        self._order = count()
        self._setbacks: Counter[Want] = Counter()
        self._seen: set[object] = set()
        self._helpful = [each for each in pilot.world.scenario.triggers.values() if self._is_helpful(each)]
        self.start = self.best = Stage(pilot.position(), math.inf)
        self.moves_tried = 0
        self.end: Stage | None = None  # the best that has reached the goal
        self.is_exhausted = False
        self.on_the_way = pilot.needs().triggers
        self._obstacles: dict[Stage, dict[Want, str]] = {}

    def run(self) -> None:
        self.end = self._find()
        self.is_exhausted = self.end is None

    def obstacles_at(self, stage: Stage) -> list[tuple[Want, str]]:
        """What the goal asks for comes first."""
        found = self._obstacles.get(stage, {}).items()
        return [(want, why) for want, why in found if want == WAIT or want.subject in self.on_the_way or want.team]

    def _find(self) -> Stage | None:
        opening = self._try(self.start, None)
        self._seen.clear()
        if opening is None or opening.has_arrived:
            return opening
        self._open(opening)
        while self._queue:
            price, _, _, setbacks, stage, move = heapq.heappop(self._queue)
            if move is None:
                self._explore(stage)
            elif (since := self._setbacks[move.want] - setbacks) > 0:
                self._push(price + since * _SETBACK, stage, move, setbacks + since)
            elif after := self._try(stage, move, price):
                if after.has_arrived:
                    return after
                self._open(after)
        return None

    def play(self, stage: Stage, move: Move | None) -> Stage:
        """With no move, only let the game settle. Raises StuckError."""
        pilot = self.pilot
        pilot.go_back(stage.position)
        pilot.guard = None
        self.moves_tried += 1
        try:
            if move:
                pilot.care, pilot.may_stand_in = move.care, move.may_stand_in
                pursue(pilot, move.want)
            pilot.wait(_PAUSE)
            pilot.wait(_LONGEST_ARRIVAL, lambda: not _is_arriving(pilot.world, stage.position.snapshot.frame))
        except GameOverError:
            if not pilot.has_arrived:
                raise StuckError(pilot.ending(), by_force=True) from None
        distance = 0 if pilot.has_arrived else pilot.needs().distance
        return Stage(pilot.position(), distance, stage, move, pilot.has_arrived, pilot.game.outcome)

    def _try(self, stage: Stage, move: Move | None, price: float = 0) -> Stage | None:
        want = move.want if move else WAIT
        try:
            after = self.play(stage, move)
            if after.distance == math.inf:
                raise StuckError("after that, nothing leads to the goal any more", by_force=True)
            if (outline := self._outline(after)) in self._seen and not after.has_arrived:
                raise StuckError("it changes nothing")
        except StuckError as failure:
            self._obstacles.setdefault(stage, {}).setdefault(want, str(failure))
            if move and failure.by_force and move.care < Care.SWEEP:
                self._push(price, stage, move._replace(care=Care(move.care + 1)))
            else:
                self._setbacks[want] += 1
            return None
        self._seen.add(outline)
        if after.distance >= stage.distance:
            self._setbacks[want] += 1
        return after

    def _outline(self, stage: Stage) -> object:
        """What tells one stage from another, for the search's purposes."""
        pilot, world = self.pilot, self.pilot.world
        forces = frozenset((each.profile, each.house.name) for each in pilot.forces())
        variables = frozenset(item for item in world.logic.variables.values.items() if item[1])
        care = stage.move.care if stage.move else Care.NONE
        swept = care is Care.SWEEP or any(each.move and each.move.want.family == "sweep" for each in stage.path())
        return stage.distance, frozenset(pilot.fired), variables, forces, world.ground.fallen, swept

    def _push(self, price: float, stage: Stage, move: Move | None, setbacks: int | None = None) -> None:
        if setbacks is None:
            setbacks = self._setbacks[move.want] if move else 0
        heapq.heappush(self._queue, (price, -len(stage.path()), next(self._order), setbacks, stage, move))

    def _offer(self, stage: Stage, want: Want, extra: float) -> None:
        self._push(stage.distance + extra, stage, Move(want, may_stand_in=not self._strict), 0)

    def _open(self, stage: Stage) -> None:
        """Queue the moves that the goal asks for. The game is at that stage."""
        if stage.distance < self.best.distance:
            self.best = stage
        wants = self.pilot.needs().wants()
        for want, detour in wants.items():
            self._offer(stage, want, min(detour, _ANYTHING) + (want.family == "escort") * 2 * _PATIENCE)
        is_idle = not any(want.trigger and not detour for want, detour in wants.items())
        self._offer(stage, WAIT, 0 if is_idle else _PATIENCE)
        self._push(stage.distance + _HELP, stage, None)

    def _explore(self, stage: Stage) -> None:
        """Queue what the goal doesn't ask for, but may need all the same: reinforcements, say, or a way across."""
        pilot = self.pilot
        pilot.go_back(stage.position)
        known = {*pilot.needs().wants(), *pilot.needs("win" if pilot.goal == "lose" else "lose").last_straws()}
        for want, extra in self._errands():
            if want not in known:
                known.add(want)
                self._offer(stage, want, extra)

    def _errands(self) -> Iterator[tuple[Want, float]]:
        pilot = self.pilot
        triggers = list(pilot.world.scenario.triggers.values())
        for targets, extra in ((self._helpful, _HELP), (triggers, _ANYTHING)):
            unfired = [each for each in targets if each.id not in pilot.fired]
            for want, detour in pilot.needs(*unfired).wants().items() if unfired else ():
                if not self._is_self_harm(want):
                    yield want, extra + min(detour, _HELP) / 4
        yield from ((want, _CHORE) for want in _CHORES)

    def _is_self_harm(self, want: Want) -> bool:
        world = self.pilot.world
        return self.pilot.goal != "lose" and any(commands(world, each.house) for each in want.victims(world))

    def _is_helpful(self, trigger: Trigger) -> bool:
        pilot = self.pilot
        gifts = (source for house in pilot.houses() for source in pilot.sources.gifts.get(house.name, ()))
        return any(source is trigger for source in gifts) or any(
            call.spec.family in _OPENS_THE_MAP for call in pilot.sources.wiring.actions[trigger.id]
        )

    def shorten(self, frames: int) -> None:
        """Look for a better end: without needless moves, and with real play in place of stand-ins."""
        if (end := self.end) is None:
            return
        budget = self.pilot.frames_played + frames
        for change in (_without, _for_real):
            index = len(end.path()) - 1
            while index > 1 and self.pilot.frames_played < budget:
                path = end.path()
                moves = change(path[index], [each.move for each in path[index + 1 :] if each.move])
                better = self._replay(path[index - 1], moves) if moves is not None else None
                if better and _flaws(better) < _flaws(end):
                    self.end = end = better
                index = min(index - 1, len(end.path()) - 1)

    def _replay(self, stage: Stage, moves: list[Move]) -> Stage | None:
        try:
            for move in moves:
                if (stage := self.play(stage, move)).has_arrived:
                    return stage
        except StuckError:
            pass
        return None


def _without(stage: Stage, rest: list[Move]) -> list[Move] | None:
    assert stage.before is not None
    return rest if rest and stage.distance >= stage.before.distance else None


def _for_real(stage: Stage, rest: list[Move]) -> list[Move] | None:
    assert stage.before is not None
    deeds = stage.position.deeds[len(stage.before.position.deeds) :]
    if stage.move and any(deed.is_stand_in for deed in deeds):
        return [stage.move._replace(may_stand_in=False, care=min(stage.move.care, Care.GUARD)), *rest, Move(WAIT)]
    return None


def _flaws(stage: Stage) -> tuple[int, int, int]:
    deeds = stage.position.deeds
    return len(stage.position.mishaps), sum(deed.is_stand_in for deed in deeds), len(deeds)


def _is_arriving(world: World, since: int) -> bool:
    """Whether a script is still bringing in troops for the player, whom an order would take off it."""
    return any(team.created >= since and team.members and commands(world, team.house) for team in world.teams.values())
