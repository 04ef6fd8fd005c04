"""Judging a game as it stands: which kind of fault, if any, has come of what just happened."""

from __future__ import annotations

import logging
from collections.abc import Callable, Hashable
from functools import partial
from typing import NamedTuple

from openrts.analysis.causes import Flow, Outcome, Situation
from openrts.analysis.solve.planner import Plan
from openrts.playtesting.casebook import Casebook
from openrts.playtesting.faults import Fault, crashes, dead_ends, defeats, endings, locks
from openrts.playtesting.faults.objectives import Objectives
from openrts.playtesting.faults.reinforcements import Deliveries
from openrts.playtesting.mishaps import Mishap
from openrts.playtesting.testbed import SUSPICIOUS_LOCK, Checkpoint, Testbed
from openrts.playtesting.waiting import goes_on
from openrts.sim.play.view import FRAMES_PER_MINUTE
from openrts.triggers.trace import game_time

_log = logging.getLogger(__name__)

_MOST_INCIDENTS = 2  # The many styles of one search mostly run into the same thing.


class Suspicion(NamedTuple):
    """This is a fault unless the game now ends by itself. If it doesn't, `tell` gives the fault."""

    rule: str
    cause: Hashable
    tell: Callable[[], Fault | None]


class Judge:
    """The testbed's game must be at its start when this is made."""

    def __init__(self, bed: Testbed, casebook: Casebook) -> None:
        self._bed = bed
        self._casebook = casebook
        self._objectives = Objectives(bed, bed.outlook())
        self.deliveries = Deliveries(bed)

    def judge(
        self, before: Flow, since: int, mishap: Mishap | None = None, *, situation: Situation | None = None
    ) -> Flow | None:
        """Return what may still happen, or None if this run has come to an ending or a fault, and is not to go on.

        `before` is what might happen at the frame `since`. To bear a suspicion out, this lets the game run on.
        """
        bed, casebook = self._bed, self._casebook
        if not bed.is_open:
            self._judge_ending(mishap)
        elif flood := self.deliveries.flood():
            casebook.add(bed, flood)
        elif bed.locked_for > SUSPICIOUS_LOCK:
            self._judge_lock(mishap)
        else:
            outlook = bed.flow.at(situation or bed.situation())
            if not (suspicions := self.suspicions(before, outlook, since, mishap)):
                return outlook
            new = [each for each in suspicions if casebook.is_new(each.rule, each.cause)]
            for each in new:
                _log.debug("%s a suspicion of %s: %s", game_time(bed.frame), each.rule, each.cause)
                casebook.count_run(each.rule, each.cause)
            for each in new if new and self._goes_on(mishap) else ():
                casebook.add(bed, each.tell())
        return None

    def suspicions(self, before: Flow, outlook: Flow, since: int, mishap: Mishap | None) -> list[Suspicion]:
        """A missed defeat may also leave no way to win. If the player has nothing left, that goes without saying."""
        bed, found = self._bed, []
        if miss := defeats.miss_after(bed, outlook, since, mishap):
            found.append(Suspicion(defeats.RULE, miss.cause, miss.fault))
            if not bed.forces():
                return found
        if cut := outlook.cut_since(before, Outcome.WIN):
            diagnosis = dead_ends.Diagnosis(bed, cut, since, mishap, miss)
            found.append(Suspicion(dead_ends.RULE, diagnosis.cause, diagnosis.fault))
        elif mishap and bed.scenario.is_mission and outlook.may(Outcome.WIN) and not bed.forces():
            cause = dead_ends.cause_of_helplessness(mishap)
            found.append(Suspicion(dead_ends.RULE, cause, partial(dead_ends.helpless, bed, mishap)))
        return found

    def _goes_on(self, mishap: Mishap | None) -> bool:
        if not (is_endless := goes_on(self._bed)) and not self._bed.is_open:
            self._judge_ending(mishap)
        return is_endless

    def _judge_ending(self, mishap: Mishap | None) -> None:
        bed = self._bed
        bed.run(FRAMES_PER_MINUTE)  # A defeat takes a moment to take effect.
        _log.debug("%s the outcome is %s", game_time(bed.frame), bed.game.outcome)
        if bed.game.outcome == "crash":
            self._casebook.add(bed, crashes.find(bed, mishap))
        elif bed.game.outcome == Outcome.WIN and bed.scenario.is_mission:
            self._casebook.add(bed, self._objectives.find() if bed.given else endings.idle_win(bed))

    def _judge_lock(self, mishap: Mishap | None) -> None:
        self._casebook.add(self._bed, locks.find(self._bed, mishap))
        if not self._bed.is_open:
            self._judge_ending(mishap)

    def follow_up_incidents(self, mishap: Mishap | None) -> None:
        """Play again the lines on which the solver met a crash or a long lock. The game is put back afterwards."""
        bed = self._bed
        incidents, bed.incidents = bed.incidents[:_MOST_INCIDENTS], []
        here = bed.here() if incidents else bed.start
        for line in incidents:
            bed.play(line)
            if bed.is_open:
                self._judge_lock(mishap)
            else:
                self._judge_ending(mishap)
            bed.go_to(here)

    def judge_failure(self, before: Checkpoint, mishap: Mishap, failed: Plan) -> bool:
        """The solver has found no way to win from here. Say whether the mishap is to blame, and no defeat comes."""
        bed = self._bed
        if failed.was_cut_off or not self._casebook.wants(dead_ends.RULE) or not self._goes_on(mishap):
            return False
        after, outlook = bed.here(), bed.outlook()
        bed.go_to(before)
        cut = outlook.cut_since(bed.outlook(), Outcome.WIN)
        won = None if cut else bed.solve()
        bed.incidents.clear()
        bed.go_to(after)
        if cut:
            self._casebook.add(bed, dead_ends.Diagnosis(bed, cut, before.frame, mishap).fault())
        elif won and won.reached:
            self._casebook.add(bed, dead_ends.unproved(bed, mishap, won, failed))
        return bool(cut or (won and won.reached))
