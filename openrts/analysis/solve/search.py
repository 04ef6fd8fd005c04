"""A best-first search over large steps, each of which is played out in the simulator from a snapshot."""

from __future__ import annotations

import heapq
import logging
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from openrts.analysis.causes import Outcome
from openrts.analysis.solve.briefing import Briefing
from openrts.analysis.solve.estimate import TASK_COST
from openrts.analysis.solve.moves import Move, Stage, play
from openrts.analysis.solve.player import base, beachhead, forces
from openrts.analysis.solve.player.odds import odds_against
from openrts.analysis.solve.player.pilot import OvertakenError, Save, StuckError, commands
from openrts.analysis.solve.player.style import Care, Fights, Help
from openrts.analysis.solve.polish import shorter_ways
from openrts.analysis.solve.subgoals import AWAIT_HELP, BEGIN, LONG_WAIT, WAIT, Chore, Holdings, Subgoal
from openrts.analysis.solve.tactics import spoils
from openrts.scenario import Kind, Trigger
from openrts.scenario.meanings import Effect
from openrts.triggers.trace import game_time

_log = logging.getLogger(__name__)

# What each kind of move adds to the rank of the stage that it starts from.
_GUIDED, _PATIENCE, _HELP, _CHORE, _ANYTHING = -1, TASK_COST // 2, 2 * TASK_COST, 3 * TASK_COST, 5 * TASK_COST
_SETBACK = TASK_COST // 3  # This is added for each time that the same move has come to nothing.
_DOOM = 10 * TASK_COST  # This is added once the stage seems to be lost, whatever is done.
_FAR_OFF = 1_000 * TASK_COST  # This is the rank of a stage from which no way to the goal can be seen.
_CHORES = tuple(map(Subgoal, (Chore.UNLOAD, Chore.MEND, Chore.ARM, Chore.SEIZE, Chore.SWEEP)))
_OPENS_THE_MAP = (
    Effect.RESIZES_MAP,
    Effect.UNLOCKS_INPUT,
    Effect.DESTROYS_HOLDERS,
    Effect.LOWERS_DEFENCES,
    Effect.GIVES_CREDITS,
)
# A move that the enemy foils is tried with each of these in turn. Haste may succeed where care took too long.
_CARES = {
    Care.NONE: (Care.NONE, Care.GUARD, Care.SWEEP),
    Care.GUARD: (Care.GUARD, Care.NONE, Care.SWEEP),
    Care.SWEEP: (Care.SWEEP,),
}
_PRECAUTIONS = (Chore.HALT, Chore.GUARD)  # These stave off a defeat, and bring the goal no nearer.
_MOVE_WORK = 300
_CAMPAIGN = 20_000  # A move that takes more work than this is a campaign.
_HEADWAY = 200  # A save has to be better than the last by this worth.
_MOST_SAVES, _MOST_STALLS = 16, 5
_MOST_REPEATS = 3  # So many firings of one trigger count as news.
_MOST_STAGES = 120  # Each holds a snapshot, so past this only those that are nearer than all before are kept.


class _Entry(NamedTuple):
    price: float
    shallowness: int
    serial: int
    setbacks: int  # The price allows for so many of its subgoal's.
    rank: float
    stage: Stage
    move: Move | None  # None is for looking beyond what the goal asks for.
    is_put_aside: bool = False


class Search:
    """One attempt, in the pilot's style, from where the game stands. A `guide` lists the subgoals to try first."""

    def __init__(self, briefing: Briefing, guide: Sequence[Subgoal] = ()) -> None:
        self._briefing = briefing
        self._pilot = briefing.pilot
        self._guide = guide
        self._serials = count()
        self._setbacks: Counter[Subgoal] = Counter()
        self._seen: set[object] = set()
        self._queue: list[tuple[float, int, int, int, _Entry]] = []
        self._obstacles: dict[Stage, dict[Subgoal, StuckError]] = {}
        self._wanted: dict[Stage, tuple[Subgoal, ...]] = {}  # what the goal asks for at each
        self._done: set[Subgoal] = set()
        self._saves: dict[tuple[Stage, Move], tuple[list[Save], int]] = {}  # Each has its vain reloads.
        self._dooms: dict[int, dict[Subgoal, Stage]] = {}  # These moves from these stages were lost on that frame.
        self._doomed: set[Stage] = set()
        self._heeded: set[tuple[Stage, str]] = set()  # At these stages it has thought of these causes of defeat.
        self.at_the_start = briefing.estimate()
        self.best = Stage(self._pilot.position(), math.inf)  # This is the nearest to the goal.
        self._last_gain = 0
        self.moves_tried = 0
        self.has_met_force = False  # It says whether a stronger or luckier player might have got further.
        self._offer(self.best, _FAR_OFF, BEGIN, 0)

    @property
    def is_exhausted(self) -> bool:
        return not self._queue and not self.best.has_arrived

    def run(self, patience: int) -> None:
        """Search until the goal is reached, nothing is left to try, or so much work has brought it no nearer."""
        pilot, self._last_gain = self._pilot, self._pilot.work
        while self._queue and not self.best.has_arrived and pilot.work - self._last_gain < patience:
            self._advance()
        if self.best.has_arrived and pilot.fights_are_free:
            for shorter in shorter_ways(self._briefing, self.best):
                self.best = shorter

    def obstacles(self) -> list[tuple[Subgoal, StuckError]]:
        """Say what stands in the way at the best stage. What failed at every stage, for its own cause, comes first."""
        failed = {subgoal: why for found in self._obstacles.values() for subgoal, why in found.items()}
        never_done = (each for each in self._wanted.get(self.best, ()) if each in failed and each not in self._done)
        first = {each: failed[each] for each in never_done if not isinstance(failed[each], OvertakenError)}
        return list((first | dict(self._last_obstacles())).items())

    def _last_obstacles(self) -> list[tuple[Subgoal, StuckError]]:
        """Say why the moves that the goal asks for came to nothing, at the last stage at which any did.

        If none of them had its turn, say what foiled the moves that were to prepare for them.
        """
        asked = {*self.at_the_start.triggers, *self._pilot.world.houses}
        for stage in reversed(self.best.path()):
            found = self._obstacles.get(stage, {}).items()
            asked_for = [(subgoal, why) for subgoal, why in found if subgoal.subject in asked or subgoal.team]
            if told := asked_for + [(subgoal, why) for subgoal, why in found if subgoal in (BEGIN, WAIT)]:
                return told
            if stage.before is None or stage.distance < stage.before.distance:
                break  # What failed at an earlier stage has been overcome since.
        return [(subgoal, why) for subgoal, why in self._obstacles.get(self.best, {}).items() if why.by_force]

    def _advance(self) -> None:
        entry = heapq.heappop(self._queue)[-1]
        if not entry.is_put_aside and not self._doomed.isdisjoint(entry.stage.path()):
            self._push(entry._replace(price=entry.price + _DOOM, is_put_aside=True))
        elif entry.move is None:
            self._explore(entry.stage, entry.rank)
        elif (since := self._setbacks[entry.move.subgoal] - entry.setbacks) > 0:
            price = entry.price + since * _SETBACK
            self._push(entry._replace(price=price, setbacks=entry.setbacks + since))
        else:
            self.moves_tried += 1
            self._pilot.last_defeat = None
            self._pilot.work = work = self._pilot.work + _MOVE_WORK
            try:
                self._try(entry, entry.move)
            except StuckError as failure:
                if entry.move.subgoal.kind is Chore.SEIZE and entry.price < entry.rank and not entry.move.save:
                    self._last_gain += self._pilot.work - work  # What the goal asks for has yet to have its turn.
                self._note(entry, entry.move, failure)

    def _try(self, entry: _Entry, move: Move) -> None:
        stage, subgoal, work = entry.stage, move.subgoal, self._pilot.work
        after = play(self._briefing, stage, move)
        if after.distance == math.inf > stage.distance:
            raise StuckError("after that, nothing leads to the goal any more", by_force=True)
        if (outline := self._outline(after)) in self._seen and not after.has_arrived:
            raise StuckError("it brings the goal no nearer")
        self._report(stage, move, f"the distance is {after.distance}")
        self._seen.add(outline)
        self._done.add(subgoal)
        is_record = after.distance < self.best.distance or after.has_arrived or self.best.before is None
        is_help = entry.price < entry.rank and after.distance <= self.best.distance and stage is self.best
        if is_record or is_help:
            self.best = after
        if is_record or is_help or subgoal.kind in _PRECAUTIONS:
            self._last_gain = self._pilot.work
        # A campaign that the goal asks for may take so long that the enemy gains more than it costs him.
        is_campaign = (
            self._pilot.work - work > _CAMPAIGN and entry.price < entry.rank + 1 and subgoal.trigger is not None
        )
        is_idle = subgoal.kind is Chore.WAIT
        if is_campaign:
            self._last_gain = min(self._last_gain + self._pilot.work - work, self._pilot.work)
        self._setbacks[subgoal] += after.distance >= stage.distance and not (is_idle or is_help or is_campaign)
        if not after.has_arrived and (is_record or len(self._seen) < _MOST_STAGES):
            # What the enemy does while the player waits is no reason to go back.
            is_blameless = is_campaign or is_idle or after.distance <= stage.distance
            worse = 0 if is_blameless else after.distance - stage.distance
            self._open(after, min(entry.rank + worse, after.distance) + 4 * _GUIDED * (is_help or is_campaign))

    def _note(self, entry: _Entry, move: Move, failure: StuckError) -> None:
        """The first failure is the one to tell, as a more careful try often fails at something beside the point."""
        self._report(entry.stage, move, f"FAILED: {failure}")
        self._obstacles.setdefault(entry.stage, {}).setdefault(move.subgoal, failure.with_traceback(None))
        self.has_met_force |= failure.by_force
        if failure.by_force and not self._pilot.fights_are_free:
            self._offer_reload(entry, move)
            if defeat := self._pilot.last_defeat:
                self._heed_doom(entry.stage, move, defeat.frame)
                if defeat.deadline:
                    self._heed_deadline(entry, move, defeat.deadline)
                elif defeat.casualty:
                    self._heed_casualty(entry, move, defeat.casualty, defeat.frame)
        if move.save or move.hurries:
            return
        cares = _CARES[self._pilot.style.care]
        if move.subgoal.kind is Chore.WAIT and not self._pilot.fights_are_free:
            cares = (cares[0], Care.SWEEP)
        if failure.by_force and move.care is not cares[-1]:
            care = cares[cares.index(move.care) + 1]
            is_dear = care is Care.SWEEP and not self._pilot.fights_are_free
            price = entry.price + is_dear * (_HELP + TASK_COST) + (move.subgoal.kind is Chore.SEIZE) * _SETBACK
            self._push(entry._replace(price=price, move=move._replace(care=care)))
        else:
            self._setbacks[move.subgoal] += 1

    def _offer_reload(self, entry: _Entry, move: Move) -> None:
        """Take the move up again from its best moment, and from ever earlier ones while that gains nothing."""
        pilot, key = self._pilot, (entry.stage, move._replace(save=None, reloads=0))
        saves, stalls = self._saves.get(key, ([], 0))
        if pilot.saves:
            at = max(range(len(pilot.saves)), key=lambda at: (pilot.saves[at].merit, at))
            if not saves or pilot.saves[at].merit > saves[-1].merit + _HEADWAY:
                earlier = [each for each in saves if move.save and each.merit <= move.save.merit]
                self._last_gain = (self._last_gain + pilot.work) // 2 if saves else self._last_gain
                saves, stalls = [*earlier, *pilot.saves[: at + 1]][-_MOST_SAVES:], -1
        self._saves[key] = saves, (stalls := stalls + 1)
        if len(saves) > 1 and stalls < _MOST_STALLS:
            again = move._replace(save=saves[-min(2**stalls, len(saves))], reloads=move.reloads + 1)
            self._push(entry._replace(price=entry.price + 0.1 + stalls * _SETBACK / 4, move=again))

    def _heed_doom(self, stage: Stage, move: Move, frame: int) -> None:
        """If different moves are lost at the same moment, the cause lies before their stage, which is put aside."""
        lost = self._dooms.setdefault(frame, {})
        lost[move.subgoal] = stage
        if len(lost) > 1:
            self._doomed.update(each for each in lost.values() if each.before and each.before.before)

    def _heed_deadline(self, entry: _Entry, move: Move, trigger: str) -> None:
        """Make the move again in a hurry. Failing that, stop a team that brings the defeat about, before it comes."""
        pilot = self._pilot
        if not (move.hurries or move.save) and move.care is Care.GUARD and move.subgoal.trigger:
            self._push(entry._replace(move=move._replace(hurries=True)))
        for stage in entry.stage.path()[1:]:
            if (stage, trigger) not in self._heeded:
                self._heeded.add((stage, trigger))
                pilot.go_back(stage.position)
                teams = self._briefing.estimate(pilot.world.scenario.triggers[trigger]).teams()
                halts = (Subgoal(Chore.HALT, each.id, team=each) for each in teams)
                for victims, halt in {tuple(each.victims(pilot.world)): each for each in halts}.items():
                    if victims and not any(commands(pilot.world, each.house) for each in victims):
                        self._offer(stage, entry.rank, halt, _SETBACK * (1 + self._remoteness(halt)))

    def _heed_casualty(self, entry: _Entry, move: Move, name: str, frame: int) -> None:
        """What was lost behind the army's back is guarded, until the moment of its loss is well past."""
        stage = entry.stage
        if move.subgoal.kind is not Chore.GUARD and (stage, name) not in self._heeded:
            self._heeded.add((stage, name))
            self._offer(stage, entry.rank, Subgoal(Chore.GUARD, name, frame), _GUIDED - 1)

    def _report(self, stage: Stage, move: Move, result: str) -> None:
        if _log.isEnabledFor(logging.DEBUG):
            times = game_time(stage.position.snapshot.frame), game_time(self._pilot.frame)
            words = move.subgoal.words(self._pilot.world.scenario)
            manner = move.care.name + "!" * move.hurries + "+" * move.reloads
            _log.debug("%7d %s-%s %s: %s: %s", self._pilot.work, *times, manner, words, result)

    def _outline(self, stage: Stage) -> object:
        """Return what tells one stage from another, for the search's purposes. The game is at that stage."""
        pilot, logic = self._pilot, self._pilot.world.logic
        variables = frozenset(item for item in logic.variables.values.items() if item[1])
        on_the_way = (pilot.fired.get(key) for key in sorted(self.at_the_start.triggers))
        firings = sum(min(each.times, _MOST_REPEATS) for each in on_the_way if each)
        chores = (each.move.subgoal for each in stage.path() if each.move)
        swept = frozenset(each for each in chores if each.kind in (Chore.SWEEP, *_PRECAUTIONS))
        terrain = pilot.world.ground.fallen
        return stage.distance, frozenset(pilot.fired), firings, variables, pilot.kinds_of_troops(), terrain, swept

    def _push(self, entry: _Entry) -> None:
        """Each try at one move has that move's serial, so another number settles their ties."""
        heapq.heappush(self._queue, (entry.price, entry.shallowness, entry.serial, next(self._serials), entry))

    def _offer(self, stage: Stage, rank: float, subgoal: Subgoal | None, extra: float) -> None:
        move = Move(subgoal, self._pilot.style.care) if subgoal else None
        self._push(_Entry(rank + extra, -len(stage.path()), next(self._serials), 0, rank, stage, move))

    def _open(self, stage: Stage, rank: float) -> None:
        """Queue the moves that the goal asks for. The game is at that stage."""
        subgoals = self._briefing.estimate().subgoals()
        self._wanted[stage] = tuple(each for each, detour in subgoals.items() if not detour)
        extras = {
            each: min(detour, _ANYTHING) + (each.kind is Chore.ESCORT) * 2 * _PATIENCE
            for each, detour in subgoals.items()
        }
        self._rank_by_place(extras)
        extras[WAIT] = _PATIENCE if any(each.trigger and not detour for each, detour in subgoals.items()) else 0
        if self._wants_help():
            if self._help_is_coming():
                extras[AWAIT_HELP] = 3 * _GUIDED
            for subgoal, detour in self._safe(self._towards(self._briefing.gifts())):
                extras[subgoal] = min(
                    extras.get(subgoal, math.inf), 2 * _GUIDED + detour / TASK_COST + self._remoteness(subgoal)
                )
        if self._pilot.style.help is not Help.LAST and self._may_seize():
            extras |= {Subgoal(Chore.SEIZE, position=choice): 2 * _GUIDED + 0.2 + choice / 20 for choice in (0, 1)}
        if self._pilot.style.fights is not Fights.FREE and beachhead.base_afloat(self._pilot):
            extras[Subgoal(Chore.LAND)] = 4 * _GUIDED
        if guided := self._next_in_guide(stage):
            extras[guided] = min(extras.get(guided, math.inf), _GUIDED)
        for subgoal, extra in extras.items():
            self._offer(stage, rank, subgoal, extra)
        self._offer(stage, rank, None, _HELP)

    def _rank_by_place(self, extras: dict[Subgoal, float]) -> None:
        """Of the waypoints to be reached, the nearest comes first. A second event at the same one is much the same."""
        places = set()
        for subgoal in extras:
            if subgoal.call and (place := subgoal.call.cell):
                extras[subgoal] += self._remoteness(subgoal) + _ANYTHING * (place in places)
                places.add(place)

    def _remoteness(self, subgoal: Subgoal) -> float:
        """Return a number below 1 that grows with the distance from the army to where the subgoal is to be had."""
        world, army = self._pilot.world, forces.main_body(forces.army(self._pilot))
        places = subgoal.cells(world) + [each.cell for each in subgoal.holders(world) or subgoal.victims(world)]
        places = [subgoal.call.cell] if subgoal.call and subgoal.call.cell else places
        gap = min((math.dist(army[0].cell, place) for place in places), default=0) if army else 0
        return gap / (2 * world.ground.side)

    def _wants_help(self) -> bool:
        pilot = self._pilot
        if pilot.style.help is not Help.IF_WEAK:
            return pilot.style.help is Help.ALWAYS
        return not base.can_grow(pilot) and odds_against(forces.army(pilot), forces.enemies(pilot)) < 1

    def _may_seize(self) -> bool:
        """Say whether the player is outnumbered and has no yard, but has an engineer or can train one."""
        pilot = self._pilot
        trees = [pilot.trees.of(house) for house in pilot.houses()]
        at_hand = [*(each.stats for house in pilot.houses() for each in house.actors.values())]
        at_hand += [each for tree in trees for each in tree.buildable(Kind.INFANTRY)]
        is_able = any(each.engineer for each in at_hand) and bool(spoils.prizes(pilot))
        return is_able and odds_against(forces.army(pilot), forces.enemies(pilot)) < 1

    def _help_is_coming(self) -> bool:
        """Say whether some gift waits for nothing that the player has to do."""
        unfired = [each for each in self._briefing.gifts() if each.id not in self._pilot.fired]
        return bool(unfired) and self._briefing.estimate(*unfired).distance < TASK_COST

    def _next_in_guide(self, stage: Stage) -> Subgoal | None:
        left = list(self._guide)
        for each in stage.path():
            if each.move and each.move.subgoal in left:
                left.remove(each.move.subgoal)
        return next((each for each in left if each.trigger is None or each.subject not in self._pilot.fired), None)

    def _explore(self, stage: Stage, rank: float) -> None:
        """Queue what the goal doesn't ask for, but may need all the same: reinforcements, say, or a way across."""
        self._pilot.go_back(stage.position)
        sources, known = self._briefing.sources, set(self._briefing.estimate().subgoals())
        openers = [each for each in sources.with_effect(*_OPENS_THE_MAP) if isinstance(each, Trigger)]
        errands: dict[Subgoal, float] = {}
        for triggers, least in (
            ([*self._briefing.gifts(), *openers], _HELP),
            (sources.scenario.triggers.values(), _ANYTHING),
        ):
            for subgoal, detour in self._safe(self._towards(list(triggers))):
                errands.setdefault(subgoal, least + min(detour, _HELP) / 4 + _SETBACK * self._remoteness(subgoal))
        for subgoal, extra in (errands | dict.fromkeys(_CHORES, _CHORE) | {LONG_WAIT: _CHORE + 1}).items():
            if subgoal not in known:
                self._offer(stage, rank, subgoal, extra)

    def _towards(self, triggers: list[Trigger]) -> dict[Subgoal, float]:
        unfired = [each for each in triggers if each.id not in self._pilot.fired]
        return self._briefing.estimate(*unfired).subgoals() if unfired else {}

    def _safe(self, subgoals: dict[Subgoal, float]) -> Iterator[tuple[Subgoal, float]]:
        """Leave out what would lose the game, or cost the player his own objects."""
        world, hazards = self._pilot.world, set(self._briefing.hazards() if subgoals else ())
        holdings = Holdings(world)
        for subgoal, detour in subgoals.items():
            harms_own = any(commands(world, each.house) for each in subgoal.victims(world, holdings))
            if subgoal not in hazards and (self._briefing.goal == Outcome.LOSE or not harms_own):
                yield subgoal, detour
