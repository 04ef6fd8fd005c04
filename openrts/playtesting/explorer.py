"""Exploring a mission from one start: walk a way to win, and at each stage of it try what might go wrong."""

from __future__ import annotations

import logging
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial

from openrts.analysis.causes import Flow, Outcome, node_of
from openrts.analysis.solve.planner import Plan
from openrts.playtesting import mishaps
from openrts.playtesting.agenda import Agenda
from openrts.playtesting.casebook import Casebook
from openrts.playtesting.coverage import Attempt
from openrts.playtesting.deeds import Deed, approach, deeds
from openrts.playtesting.faults import dead_ends, endings, reinforcements
from openrts.playtesting.judge import Judge
from openrts.playtesting.mishaps import Blow, Fate, Loss, Mishap
from openrts.playtesting.testbed import GLANCE, Checkpoint, Line, Testbed, line_of
from openrts.playtesting.threats import firing_range
from openrts.playtesting.waiting import defence, goes_on, linger, was_overrun
from openrts.sim.play.view import FRAMES_PER_MINUTE, ActorView
from openrts.triggers.trace import game_time

_log = logging.getLogger(__name__)

_IDLING, _LINGERING = 20 * FRAMES_PER_MINUTE, 4 * FRAMES_PER_MINUTE
_LONGEST_IDLING = 180 * FRAMES_PER_MINUTE
_SETTLING, _SELLING = 90, 300  # A mishap is given so many frames to have its effects, before it is judged.
_SECOND_LOOK, _LATER = 90, 150  # A loss that nothing could bring about is looked at again, after ever longer pauses.
_FIGHTING = 60  # A loss that does harm only in a window of fewer frames than this is a race that nobody can run.
_PACE = 2 * FRAMES_PER_MINUTE  # A player is taken to need so long before he can win a fight for an objective.
_MOST_STAGES = 200  # Each holds a snapshot.
_DEEPEST = 2  # So many deeds out of turn may follow one another.
_PER_DEPTH = 2
_ATTEMPTS = {Fate.SALE: Attempt.SALE, Fate.STRAY_SHOT: Attempt.STRAY_SHOT}


@dataclass(slots=True)
class Ledger:
    """The explorers of one map share this, so that none repeats what another has done from another start."""

    agenda: Agenda
    casebook: Casebook
    stages: set[Hashable] = field(default_factory=set)
    losses: set[Hashable] = field(default_factory=set)
    defeats: set[Hashable] = field(default_factory=set)  # each set of defeats that has been left standing
    ways: set[Hashable] = field(default_factory=set)
    harmful: set[Hashable] = field(default_factory=set)  # the mishaps that a finding has come of


class Explorer:
    def __init__(self, bed: Testbed, ledger: Ledger, later: float = 0) -> None:
        self._bed = bed
        self._ledger = ledger
        self._later = later
        self._judge = Judge(bed, ledger.casebook)
        self.is_won = False

    def _add(self, kind: Attempt, subject: Hashable, trial: Callable[[], object], depth: float = 0) -> None:
        self._ledger.agenda.add(kind, subject, trial, later=self._later + _PER_DEPTH * depth)

    # From the start

    def begin(self, *, is_certain: bool) -> None:
        """Let the player do nothing, and then let him win. `is_certain` says that a game can really start so."""
        bed, casebook = self._bed, self._ledger.casebook
        self._find_control()
        outlook = bed.outlook()
        if is_certain and not outlook.may(Outcome.WIN) and bed.flow.on(None).may(Outcome.WIN):
            if goes_on(bed):
                casebook.add(bed, dead_ends.from_the_start(bed, outlook))
            return
        self._idle(bed.start, _PACE + bed.in_control_from)
        waited = bed.here()
        if bed.scenario.is_mission:
            self._win_from(bed.start)
        bed.go_to(waited)
        if bed.game.outcome == Outcome.LOSE and not self.is_won and bed.last_frame <= bed.frame + GLANCE:
            casebook.add(bed, endings.idle_defeat(bed))
        elif bed.is_open:
            self._add(Attempt.IDLING, id(self), partial(self._idle, waited, _IDLING))
            if bed.scenario.is_mission:
                self._add(Attempt.WAY, id(self), partial(self._win_from, waited))

    def _find_control(self) -> None:
        """Find when the opening scene is over, and the player has something to command."""
        bed, free_since = self._bed, None
        while bed.is_running and bed.frame < _IDLING and (free_since is None or bed.frame < free_since + 2 * GLANCE):
            frame = bed.frame
            bed.run(GLANCE)
            is_free = not bed.world.input_locked and any(each.on_map for each in bed.forces())
            free_since = None if not is_free else frame if free_since is None else free_since
        bed.in_control_from = bed.frame if free_since is None else free_since
        bed.go_to(bed.start)

    def _win_from(self, checkpoint: Checkpoint) -> None:
        self._bed.go_to(checkpoint)
        plan = self._bed.solve()
        self._judge.follow_up_incidents(None)
        self.is_won |= plan.reached
        self._ledger.ways.add(_order_of(self._bed, plan))
        self._walk(line_of(plan), depth=0)

    def _idle(self, checkpoint: Checkpoint, frames: int, depth: int = 0) -> None:
        """Give no orders for so long, and then until a timer that runs has run out."""
        bed = self._bed
        bed.go_to(checkpoint)
        is_open = self._walk(Line((), bed.frame + frames), depth, is_idle=True)
        if is_open and frames >= _LINGERING and bed.frame < (end := bed.world.logic.timer.ends or 0) < _LONGEST_IDLING:
            self._walk(Line((), end + FRAMES_PER_MINUTE), depth, is_idle=True)
        elif bed.frame < max(checkpoint.frame, bed.in_control_from) + _LINGERING and was_overrun(bed, checkpoint.frame):
            self._add(Attempt.HOLDING_OUT, None, partial(self._hold_out, checkpoint, depth), depth)

    def _hold_out(self, checkpoint: Checkpoint, depth: int) -> None:
        """An idle player soon falls here, which would hide each loss that takes time to come about."""
        self._bed.go_to(checkpoint)
        self._walk(defence(self._bed, _LINGERING), depth, is_idle=True)

    # Along a line of play

    def _walk(self, line: Line, depth: int, *, is_idle: bool = False) -> bool:
        """Play a line, judge each thing that happens on it, and try the losses. Say whether the game is still open."""
        bed = self._bed
        outlook, since, seen = bed.outlook(), bed.frame, len(bed.log)
        stage, next_look, pause = None, 0, _SECOND_LOOK
        for _ in bed.follow(line):
            news = bed.log[seen:]
            takes_aim = any(each.kind == "step" and each["team"] in bed.stakes.cues for each in news)
            has_news = takes_aim or any(each.kind != "step" for each in news)
            if bed.is_running and not has_news and bed.frame < next_look:
                continue
            situation = bed.situation()
            if (after := self._judge.judge(outlook, since, situation=situation)) is None:
                return False
            outlook, since, seen = after, bed.frame, len(bed.log)
            is_scene = bed.world.input_locked or bed.frame < bed.in_control_from
            if is_scene:
                next_look = bed.frame + _SETTLING
            elif stage != (stage := bed.stakes.stage_of(situation)):
                next_look, pause = 0, _SECOND_LOOK
                self._open_stage(stage, bed.stakes.risk_of(situation, outlook), outlook, depth, is_idle=is_idle)
            if takes_aim or bed.frame >= next_look:
                self._try_losses(bed.stakes.risk_of(situation, outlook), outlook, depth)
            if bed.frame >= next_look:
                next_look, pause = bed.frame + pause, pause + _LATER
        return bed.is_open

    def _open_stage(self, stage: Hashable, risk: Hashable, outlook: Flow, depth: int, *, is_idle: bool) -> None:
        """Put on the agenda what might happen next, if this stage is new."""
        bed, stages = self._bed, self._ledger.stages
        if stage in stages or len(stages) >= _MOST_STAGES:
            return
        stages.add(stage)
        here = bed.here()
        for loss in (each for each in mishaps.losses(bed, outlook) if each.key_at(risk) in self._ledger.losses):
            self._add(Attempt.LATER_LOSS, loss.subject, partial(self._try_loss_again, here, loss, depth), depth)
        # Where a defeat has just been switched off, it is worth waiting until each loss can happen.
        standing = frozenset(each.id for each in bed.stakes.defeats if outlook.may(each))
        is_urgent = bool(self._ledger.defeats) and standing not in self._ledger.defeats
        self._ledger.defeats.add(standing)
        if not is_idle:
            self._add(Attempt.IDLING, stage, partial(self._idle, here, _LINGERING, depth), -1 if is_urgent else depth)
        for deed in deeds(bed, outlook) if depth < _DEEPEST else ():
            self._add(deed.kind, deed.subject, partial(self._do, here, deed, depth), depth + deed.remoteness)
            if deed.trigger and deed.subject == self._judge.deliveries.handle_of(deed.trigger):
                self._add(Attempt.REPEAT, deed.subject, partial(self._repeat, here, deed), depth)

    # Losses

    def _try_losses(self, risk: Hashable, outlook: Flow, depth: int) -> None:
        """Try at once those that can happen now, and have not been tried with so much at risk."""
        bed, ledger = self._bed, self._ledger
        untried = [loss for loss in mishaps.losses(bed, outlook) if loss.key_at(risk) not in ledger.losses]
        possible = list(mishaps.possible(bed, untried))
        here = bed.here() if possible else bed.start
        for loss, blow in possible:
            if loss.is_minor and loss.key_at(risk) in ledger.losses:
                continue  # Another team carries a copy of the same tag.
            ledger.losses.add(loss.key_at(risk))
            ledger.agenda.tried[_ATTEMPTS.get(loss.fate, Attempt.LOSS)] += 1
            self._try_loss(here, outlook, loss, blow, depth)
            bed.go_to(here)

    def _try_loss_again(self, checkpoint: Checkpoint, loss: Loss, depth: int) -> bool:
        self._bed.go_to(checkpoint)
        for _, blow in mishaps.possible(self._bed, [loss]):
            self._try_loss(checkpoint, self._bed.outlook(), loss, blow, depth)
            return True
        return False

    def _try_loss(self, before: Checkpoint, outlook: Flow, loss: Loss, blow: Blow | None, depth: int) -> None:
        """Most losses come to nothing, so the fight is only played out once there is a suspicion."""
        bed, ledger, judge = self._bed, self._ledger, self._judge
        mishap = self._inflict(loss, blow)
        suspicions = judge.suspicions(outlook, bed.outlook(), mishap.frame, mishap) if bed.is_open else []
        if suspicions and not any(ledger.casebook.is_new(each.rule, each.cause) for each in suspicions):
            ledger.harmful.add(loss.subject)
        elif suspicions or not bed.is_open:
            if suspicions and blow and not blow.threat.is_sudden:
                bed.go_to(before)
                if not self._play_the_fight(blow):
                    for each in suspicions:
                        ledger.casebook.count_run(each.rule, each.cause)
                    return
                outlook, mishap = bed.outlook(), self._inflict(loss, blow)
            if judge.judge(outlook, mishap.frame, mishap) is None and bed.is_open:
                ledger.harmful.add(loss.subject)
        elif loss.needs_solver and blow and bed.scenario.is_mission:
            self._add(Attempt.RECOVERY, loss.subject, partial(self._recover_from_loss, before, loss, blow), depth)

    def _inflict(self, loss: Loss, blow: Blow | None) -> Mishap:
        mishap = mishaps.inflict(self._bed, loss, blow)
        _log.debug("%s %s: %s", game_time(mishap.frame), loss.subject, mishap.words)
        self._bed.run(_SELLING if loss.fate is Fate.SALE else _SETTLING)
        return mishap

    def _play_the_fight(self, blow: Blow) -> bool:
        """Let the sides meet, and a few seconds go by, as no kill is instant. Say whether it can still come about."""
        bed = self._bed
        if not all(self._approach(*each.walk, firing_range(each.by)) for each in blow.threats if each.walk):
            return False
        bed.run(_FIGHTING)
        return bed.is_open and not bed.world.input_locked and all(each.on_map for each in blow.victims)

    def _approach(self, walker: ActorView, goal: ActorView, cells: int) -> bool:
        """A walk that sets off nothing that matters is taken back."""
        bed, start = self._bed, self._bed.here()
        line = bed.plan(partial(approach, walker=walker, goal=goal, cells=cells))
        self._judge.follow_up_incidents(None)
        if line is None:
            return False
        bed.play(line)
        fired = (bed.scenario.triggers[each["trigger"]] for each in bed.records("fired", since=start.frame))
        if not any(node_of(each) in bed.stakes.nodes and bed.stakes.tasks(each) for each in fired):
            bed.go_to(start)
        return True

    # Deeds

    def _do(self, checkpoint: Checkpoint, deed: Deed, depth: int) -> bool:
        bed = self._bed
        if deed.kind is Attempt.OTHER_TRIGGER and deed.trigger and deed.trigger.id in bed.sightings.fired:
            return False
        bed.go_to(checkpoint)
        if (line := self._plan(deed)) is None:
            return False
        before = bed.here()
        if self._walk(Line(line.given, line.end + _SETTLING), depth + 1) and deed.kind is not Attempt.OTHER_TRIGGER:
            trial = partial(self._recover_from_deed, before, bed.line_since(before), deed, depth + 1)
            self._add(Attempt.RECOVERY, deed.subject, trial, depth)
        return True

    def _plan(self, deed: Deed) -> Line | None:
        """A fight that is stood in for is not won before a player could have won it: the game waits until then."""
        bed = self._bed
        line = bed.plan(deed.act)
        self._judge.follow_up_incidents(None)
        if line and any(each.is_stand_in for each in line.given) and bed.frame < bed.in_control_from + _PACE:
            linger(bed, bed.in_control_from + _PACE - bed.frame)
            line = bed.plan(deed.act) if bed.is_open else None
            self._judge.follow_up_incidents(None)
        return line if line and line.given else None

    def _repeat(self, checkpoint: Checkpoint, deed: Deed) -> bool:
        bed = self._bed
        assert deed.trigger is not None
        bed.go_to(checkpoint)
        for _ in range(reinforcements.REPEATS):
            if not bed.is_open or (line := self._plan(deed)) is None:
                break
            for _ in bed.follow(Line(line.given, line.end + GLANCE)):
                if flood := self._judge.deliveries.flood():
                    self._ledger.casebook.add(bed, flood)
                    return True
        self._ledger.casebook.add(bed, self._judge.deliveries.at_will(deed.trigger, checkpoint.frame))
        return len(bed.given) > len(checkpoint.given)

    # What only the solver can tell

    def _recover_from_loss(self, before: Checkpoint, loss: Loss, blow: Blow) -> bool:
        bed = self._bed
        if not self.is_won or loss.subject in self._ledger.harmful:
            return False
        bed.go_to(before)
        mishap = self._inflict(loss, blow)
        if not (plan := bed.solve()).reached and not blow.threat.is_sudden:
            bed.incidents.clear()
            bed.go_to(before)
            if not self._play_the_fight(blow):
                return True
            before, mishap = bed.here(), self._inflict(loss, blow)
            plan = bed.solve()
        self._judge_recovery(before, mishap, loss.subject, plan)
        return True

    def _recover_from_deed(self, before: Checkpoint, line: Line, deed: Deed, depth: int) -> bool:
        """If the mission can still be won, and in a new order, that way is walked in its turn."""
        bed, ledger = self._bed, self._ledger
        if not self.is_won or deed.subject in ledger.harmful:
            return False
        bed.go_to(before)
        bed.play(line)
        mishap = Mishap(line.end - _SETTLING - 1, deed.words, deed.row)
        self._judge_recovery(before, mishap, deed.subject, plan := bed.solve())
        if plan.reached and (order := _order_of(bed, plan)) not in ledger.ways:
            ledger.ways.add(order)
            self._walk(line_of(plan), depth)
        return True

    def _judge_recovery(self, before: Checkpoint, mishap: Mishap, subject: Hashable, plan: Plan) -> None:
        known = len(cases := self._ledger.casebook.cases)
        self._judge.follow_up_incidents(mishap)
        if not plan.reached and (len(cases) > known or self._judge.judge_failure(before, mishap, plan)):
            self._ledger.harmful.add(subject)


def _order_of(bed: Testbed, plan: Plan) -> Hashable:
    """Return the order in which a way to win does its objectives, from the start of the game."""
    firings = [*(each["trigger"] for each in bed.records("fired")), *sorted(plan.fired, key=plan.fired.__getitem__)]
    return tuple(key for key in dict.fromkeys(firings) if bed.stakes.is_objective(bed.scenario.triggers[key]))
