"""This module explains what led to something that did happen."""

from openrts.analysis.causes import TIMER, NodeKind, Relation, node_of
from openrts.analysis.why.evidence import Evidence
from openrts.analysis.why.logs import EventLog, FiringLog, TeamRun
from openrts.analysis.why.notes import Note, Weight
from openrts.analysis.why.phrases import did, seen
from openrts.scenario import Event
from openrts.scenario.meanings import Condition
from openrts.scenario.parameters import decode
from openrts.triggers.trace import game_time
from openrts.triggers.words import describe, label

_VERBS = {Relation.AWAITS: "set it", Relation.AWAITS_CLEAR: "cleared it", Relation.READS: "changed it"}


def why_fired(evidence: Evidence, firing: FiringLog) -> list[Note]:
    if firing.forced_by:
        return [did(firing.forced_by, "forced it", Weight.WAITING)]
    notes = [_event(evidence, firing, *each) for each in zip(firing.trigger.events, firing.events, strict=True)]
    if firing.enabled_by:
        notes.append(did(firing.enabled_by, "enabled it", Weight.WAITING))
    return notes or [Note("it has no events, so the first offer to its tag fired it")]


def why_raised(run: TeamRun) -> list[Note]:
    return [did(run.raised_by, f"raised team {label(run.team.definition)}", Weight.WAITING)]


def _event(evidence: Evidence, firing: FiringLog, event: Event, log: EventLog) -> Note:
    note, call = Note(describe(evidence.scenario, event), holds=True), decode(evidence.scenario, event)
    if call is None:
        note.text += ", so it counts as satisfied"
    elif call.spec.condition is Condition.COUNTDOWN:
        note.text += f": counted from {game_time(firing.countdown_from)}"
    elif call.spec.temporal and log.met:
        note.text += f": {seen(log.met)}"
        if firing.prompted_by and log.met.who and log.met.frame == firing.frame:
            note.children.append(did(*firing.prompted_by, Weight.WAITING))
    else:
        note.text += f": since {game_time(log.since)}"
    for edge in evidence.graph.causes(node_of(firing.trigger)):
        if edge.item is event and (act := firing.causes.get(edge.cause)):
            verb = "raised it" if edge.cause.kind is NodeKind.TEAM else _VERBS[edge.relation]
            note.children.append(did(act, "last wound it" if edge.cause == TIMER else verb, Weight.WAITING))
    note.weight = Weight.WAITING if note.children else Weight.ASIDE
    return note
