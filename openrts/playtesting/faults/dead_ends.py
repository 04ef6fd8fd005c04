"""A dead end: the mission can no longer be won, and no defeat comes by itself."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from openrts.analysis.causes import TIMER, Cause, Cut, Edge, Flow, Outcome, Reason, Relation, node_of, variable_node
from openrts.analysis.causes.situation import FactKind
from openrts.analysis.solve.planner import Plan
from openrts.analysis.solve.subgoals import WOUNDS, live_copies
from openrts.checks.findings import Problem
from openrts.checks.wording import named
from openrts.english import listed
from openrts.formats.ini import Row
from openrts.formats.play import Mark
from openrts.playtesting.faults import Fault
from openrts.playtesting.faults.defeats import Miss
from openrts.playtesting.faults.words import LOSS_KINDS, at, fires, lost, no_row, span, stall, story, told, trigger_of
from openrts.playtesting.mishaps import Mishap
from openrts.playtesting.testbed import Testbed
from openrts.playtesting.waiting import PATIENCE, has_held_out
from openrts.scenario import Tag, Team, Trigger
from openrts.scenario.meanings import Condition
from openrts.sim.play.view import FRAMES_PER_MINUTE
from openrts.triggers.tags import Persistence
from openrts.triggers.trace import Record
from openrts.triggers.variables import variable_of
from openrts.triggers.words import describe

RULE = "dead-end"
NO_RETURN = "From here on the mission can't be won."
HELPLESS = "the player has nothing left"  # the one cause of all the dead ends in which that is so
_DEFEAT_FOR_ALL = "Add a defeat for when the player has nothing left, and keep it enabled at this stage."
_UNDOES = (Relation.DISABLES, Relation.DESTROYS, Relation.SETS, Relation.CLEARS, Relation.CHANGES)


class _Culprit(NamedTuple):
    """A firing that undid what a reason is about: by an action, or else by using up a tag."""

    firing: Record
    reason: Reason
    edge: Edge | None = None
    tag: Tag | None = None


class Diagnosis:
    """This works out what cut the last way to win, from the records since the frame at which there still was one."""

    def __init__(self, bed: Testbed, cut: Cut, since: int, mishap: Mishap | None, miss: Miss | None = None) -> None:
        self._miss = miss
        self._bed = bed
        self._cut = cut
        self._mishap = mishap
        self._graph = bed.flow.graph
        self._last = cut.reasons[-1]
        self._needed = list(dict.fromkeys(each.subject for each in cut.reasons if isinstance(each.subject, Trigger)))
        self._losses = [record for record in bed.records(*LOSS_KINDS, since=since) if self._was_needed(record)]
        self._culprit = next(self._culprits(bed.records("fired", since=since)), None)
        evidence = [*([self._culprit.firing] if self._culprit else []), *self._losses[-1:]]
        self._sleeper = self._asleep()
        self._frame = evidence[0].frame if evidence else mishap.frame if mishap else bed.frame - 1

    @property
    def cause(self) -> Hashable:
        if not self._bed.forces():
            return HELPLESS
        if self._culprit:
            return str(self._culprit.firing["trigger"])
        if team := next(self._teams(), None):
            return team.id
        if self._cut.fact.kind in (FactKind.OWNS, FactKind.HOUSE_STANDS, FactKind.HOUSE_GROWS):
            return self._cut.fact.subject
        return (self._last.subject and self._last.subject.id), self._cut.fact.subject

    def _teams(self) -> Iterator[Team]:
        """Yield the teams whose members the lost way needed."""
        graph, subject, fact = self._graph, self._last.subject, self._cut.fact
        if isinstance(subject, Team):
            yield subject
        elif fact.kind in (FactKind.TEAM_LIVES, FactKind.TEAM_WAITS):
            yield from filter(None, [self._bed.scenario.team(fact.subject)])
        elif fact.kind is FactKind.STEP_AHEAD:
            yield from (team for team in self._bed.scenario.teams.values() if team.script == fact.subject)
        elif isinstance(subject, Trigger):
            yield from (team for tag in graph.tags_of(subject) for team in graph.wiring.teams.get(tag.id, ()))

    def _was_needed(self, loss: Record) -> bool:
        scenario, subject = self._bed.scenario, self._last.subject
        if self._cut.fact.kind in (FactKind.HOUSE_STANDS, FactKind.HOUSE_GROWS):
            return bool(loss["house"] == self._cut.fact.subject)
        placed = scenario.object(loss["object"])
        if placed and isinstance(subject, Trigger) and scenario.tag(placed.tag) in self._graph.tags_of(subject):
            return True
        return any(
            loss["type"].upper() in self._graph.supplies.roster(team)
            and loss["house"].lower() == (team.house or "").lower()
            for team in self._teams()
        )

    def _asleep(self) -> Trigger | None:
        """Return the needed trigger that waits for just this loss, but was disabled when it came."""
        trigger = self._last.subject
        if self._last.cause is not Cause.HOLDERS_GONE or not isinstance(trigger, Trigger):
            return None
        awaits_loss = any(
            task.kind in (Condition.HOLDER_DESTROYED, *WOUNDS) for task in self._bed.stakes.tasks(trigger)
        )
        copies = live_copies(self._bed.world, trigger)
        return trigger if awaits_loss and copies and not any(each.enabled for each in copies) else None

    def _culprits(self, firings: list[Record]) -> Iterator[_Culprit]:
        graph = self._graph
        for reason in reversed(self._cut.reasons):
            if reason.subject is None:
                continue
            tags = graph.tags_of(reason.subject) if isinstance(reason.subject, Trigger) else []
            nodes = [node_of(reason.subject), *map(node_of, tags)]
            if reason.cause is Cause.VARIABLE and reason.call:
                nodes = [variable_node(*variable_of(reason.call["variable"]))]
            elif reason.cause is Cause.TIMER:
                nodes = [TIMER]
            edges = {edge.cause.id: edge for node in nodes for edge in graph.causes(node, *_UNDOES) if edge.call}
            spent = {tag.id: tag for tag in tags if tag.persistence != Persistence.PERSISTENT}
            for firing in (each for each in firings if each["trigger"] != reason.subject.id):
                if edge := edges.get(firing["trigger"]):
                    yield _Culprit(firing, reason, edge=edge)
                elif firing["tag"] in spent and not firing["forced_by"] and reason.cause is Cause.SPENT:
                    yield _Culprit(firing, reason, tag=spent[firing["tag"]])

    def fault(self) -> Fault:
        """Tell the story, once the game has gone on without an ending."""
        bed, last, missed = self._bed, self._last, self._miss.problem() if self._miss else None
        message = story(
            told(self._mishap) or (at(self._losses[-1].frame, lost(self._losses)) if self._losses else ""),
            self._blame(),
            self._need(),
            missed.message if missed and not self._culprit else "",
            _no_defeat(bed, self._frame),
        )
        row, fix = self._remedy()
        problem = Problem(row or last.row or no_row(bed), message, fix=fix)
        if missed:
            problem = problem._replace(fix=missed.fix, cause=missed.cause)
        return Fault(RULE, self.cause, problem, Mark(self._frame, NO_RETURN), proved=True)

    def _blame(self) -> str:
        if self._sleeper and not self._culprit:
            edges = self._graph.causes(node_of(self._sleeper), Relation.ENABLES)
            enablers = listed(map(named, self._bed.stakes.triggers_among(edge.cause for edge in edges)), "or")
            return f"The {named(self._sleeper)} waits for that, but misses it, as {enablers} has not enabled it yet."
        if (culprit := self._culprit) is None:
            return "" if self._mishap or self._losses else at(self._frame, "the last chance to win passes")
        bed, firing = self._bed, culprit.firing
        if culprit.edge and culprit.edge.item:
            deed = f"Among its actions is: {describe(bed.scenario, culprit.edge.item)}."
        else:
            assert culprit.tag is not None
            if self._losses:  # Whatever its last moments set off, the holder was gone anyway.
                return f"That is the end of {named(culprit.tag)}."
            deed = f"That uses up its {named(culprit.tag)}, which fires only once."
        return story(at(firing.frame, fires(bed, firing)), deed)

    def _need(self) -> str:
        reason, fact = self._culprit.reason if self._culprit else self._last, self._cut.fact
        text = reason.text
        if reason.cause is Cause.TIMER and isinstance(reason.subject, Trigger):
            text = f"{named(reason.subject)} waits for the mission timer, and nothing starts that again"
        elif fact.kind in (FactKind.TEAM_LIVES, FactKind.TEAM_WAITS) and reason is self._last:
            text += ", and that team is gone"
        elif fact.kind is FactKind.STEP_AHEAD and reason is self._last and (team := next(self._teams(), None)):
            text += f", as {named(team)} is gone"
        earlier = [each for each in self._needed if each is not reason.subject]
        way = list(dict.fromkeys([*earlier[:1], *earlier[-1:]]))
        if not way and self._sleeper:
            return "No other way to win is left."
        if not way:
            return f"No way to win is left, as {text}."
        needs = ", which needs ".join(map(named, way))
        return f"The win needs {needs}, and that can't fire any more: {text}."

    def _remedy(self) -> tuple[Row | None, str]:
        bed, culprit, mishap = self._bed, self._culprit, self._mishap
        placed = next(filter(None, (bed.scenario.object(each["object"]) for each in self._losses)), None)
        lost_row = placed.row if placed else mishap.row if mishap else None
        if not bed.forces():
            return lost_row, _DEFEAT_FOR_ALL
        if culprit and culprit.edge and culprit.edge.item:
            fix = f"Take that action out of {named(trigger_of(bed, culprit.firing))}, or have it end the mission."
            return culprit.edge.item.row, fix
        if culprit and culprit.tag and not self._losses:
            return culprit.tag.row, "Make the tag persistent, or give the two triggers different holders."
        if self._sleeper:
            return lost_row, "Leave that trigger enabled and have it set a variable, and make the win wait for that."
        if self._losses:
            return lost_row, _defeat_for(self._losses[0]["label"] if len(self._losses) == 1 else None)
        return lost_row, "Add a defeat for this case, or another way for the win to come about."


def _no_defeat(bed: Testbed, since: int) -> str:
    unless = ", as long as the player fights off his attackers" if has_held_out(bed) else ""
    return f"No defeat comes in the next {span(bed.frame - since)}{unless}."


def _defeat_for(label: str | None) -> str:
    return f"Add a defeat for the loss of {f'this {label}' if label else 'these objects'}, or bring in a replacement."


def unproved(bed: Testbed, mishap: Mishap, won: Plan, failed: Plan) -> Fault:
    """Tell of a dead end that only the solver vouches for: it `won` from before the mishap, and `failed` after it."""
    fired = {record["trigger"] for record in bed.records("fired")} | failed.fired.keys()
    missed = sorted((key for key in won.fired if key not in fired), key=lambda key: won.fired[key].first)
    needed = [bed.scenario.triggers[key] for key in dict.fromkeys([*missed[-1:], *missed[:1]])]
    stalled = stall(bed, mishap)
    message = story(
        told(mishap),
        stalled.message if stalled else "",
        "The solver wins from just before that, and finds no way after it.",
        f"The win needed {', which needed '.join(map(named, needed))}." if needed else "",
        f"It is stuck here: {failed.obstacles[0]}." if failed.obstacles else "",
        _no_defeat(bed, mishap.frame),
        "This is no proof: a player may find a way that the solver doesn't.",
    )
    row = mishap.row or (needed[-1].row if needed else no_row(bed))
    problem = stalled or Problem(row, message, fix="Add a defeat for this case, or give the player another way on.")
    problem = problem._replace(message=message)
    cause = ("unproved", needed[-1].id if needed else None)
    return Fault(RULE, cause, problem, Mark(mishap.frame, "From here on the solver finds no way to win."), proved=False)


def cause_of_helplessness(mishap: Mishap) -> Hashable:
    """A player may have nothing while he waits for a scene. If that never ends, a missing defeat is not to blame."""
    return mishap.loss.subject if mishap.loss and mishap.cue else HELPLESS


def helpless(bed: Testbed, mishap: Mishap) -> Fault | None:
    """Tell of a player who has nothing left. No solver is needed to see what he can do, so this only waits longer."""
    end = bed.frame + 2 * PATIENCE
    while bed.is_open and not bed.forces() and bed.frame < end:
        bed.run(FRAMES_PER_MINUTE // 4)
    if not bed.is_open or bed.forces():
        return None
    outlook, fired = bed.outlook(), {record["trigger"] for record in bed.records("fired")}
    objectives = [each for each in bed.stakes.triggers if bed.stakes.is_objective(each) and each.id not in fired]
    stalled = stall(bed, mishap)
    message = story(
        told(mishap),
        stalled.message if stalled else "",
        f"The player has nothing left, and in the next {span(bed.frame - mishap.frame)} gets nothing, and no defeat.",
        f"The win still waits for {listed(map(named, waiting))}."
        if (waiting := list(filter(outlook.may, objectives)))
        else "",
        "This is no proof: the other houses might yet set something off by themselves.",
    )
    problem = (stalled or Problem(mishap.row or no_row(bed), "", fix=_DEFEAT_FOR_ALL))._replace(message=message)
    moment = Mark(mishap.frame, "From here on the player can do nothing.")
    return Fault(RULE, cause_of_helplessness(mishap), problem, moment, proved=False)


def from_the_start(bed: Testbed, outlook: Flow) -> Fault:
    """Tell of a mission that can be won on some difficulties, or with some globals, but not in this game."""
    reason = outlook.why_not(Outcome.WIN)[-1]
    message = f"The mission can't be won from its start, as {reason.text}. {_no_defeat(bed, 0)}"
    problem = Problem(reason.row or no_row(bed), message, fix="Give the mission a way to win in this case too.")
    return Fault(RULE, reason.text, problem, Mark(0, NO_RETURN), proved=True)
