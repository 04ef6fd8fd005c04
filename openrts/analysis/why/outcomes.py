"""This module explains why the mission was or wasn't won or lost."""

from dataclasses import replace

from openrts.analysis.causes import Outcome, Relation, node_of, outcome_node
from openrts.analysis.why.evidence import Evidence
from openrts.analysis.why.logs import Act
from openrts.analysis.why.notes import Note, Weight
from openrts.analysis.why.phrases import blame, did
from openrts.scenario.meanings import Effect
from openrts.scenario.parameters import Call
from openrts.triggers.tags import LiveTag, LiveTrigger, Persistence
from openrts.triggers.words import describe, label


def why_ended(evidence: Evidence, outcome: Outcome) -> list[Note]:
    return [did(evidence.history.flagged[outcome], f"flagged the player to {outcome}", Weight.WAITING)]


def cut_short(evidence: Evidence) -> list[Note]:
    """The end of the game is the first cause of whatever needed only more time."""
    if act := evidence.history.flagged.get(evidence.outcome):
        note = blame(act, f"flagged the player to {evidence.outcome}", Weight.SOON)
        return [replace(note, text=f"the game ended first: {note.text}")]
    return [Note("", Weight.SOON, record=record) for record in evidence.history.remarks if record.kind == "crash"]


def why_not_ended(evidence: Evidence, outcome: Outcome) -> list[Note]:
    if act := evidence.history.flagged.get(outcome):
        return [did(act, f"flagged the player to {outcome}"), *why_no_effect(evidence, outcome)]
    ways = evidence.graph.causes(outcome_node(outcome), Relation.DECIDES, Relation.MAY_BRING)
    done = [(edge, act) for edge in ways if (act := evidence.history.done.get(id(edge.item)))]
    if any(edge.relation is Relation.DECIDES for edge, _ in done):
        return why_no_effect(evidence, outcome)
    if never := evidence.never(outcome):
        return [never]
    in_vain = [_in_vain(evidence, edge.call, act, outcome) for edge, act in done if edge.call]
    return [*evidence.pending(ways, f"{outcome} the mission"), *in_vain] or [
        Note(f"no action or script step names the player to {outcome}: only a house's defeat can", Weight.WAITING)
    ]


def _in_vain(evidence: Evidence, call: Call, act: Act, outcome: Outcome) -> Note:
    note = blame(act, f"came to {describe(evidence.scenario, call.item)}", Weight.WAITING)
    note.text += f", which did not {outcome} the mission"
    if call.spec.has(Effect.DEFEATS_HOUSE):
        note.text += ": a house's defeat ends the game only if it leaves one side"
    return note


def why_no_effect(evidence: Evidence, outcome: Outcome) -> list[Note]:
    """Explain an outcome that was asked for and has not come."""
    verdict, loss = evidence.world.logic.verdict, evidence.history.flagged.get(Outcome.LOSE)
    if outcome == Outcome.WIN and loss:
        return [blame(loss, "flagged a loss, which overrules a win,", Weight.FAULT)]
    if outcome == Outcome.WIN and verdict.holds:
        holders = _holds(evidence)
        return [Note("Allow Win holds the victory back until each tag that has it is gone", Weight.WAITING, holders)]
    if evidence.outcome != "running":
        return [Note("the game ended in another way first", Weight.FAULT)]
    return [Note(f"the mission would end {evidence.time_left(verdict.takes_effect)}", Weight.SOON)]


def _holds(evidence: Evidence) -> list[Note]:
    logic = evidence.world.logic
    tags = [logic.declared(definition) for definition in evidence.scenario.tags.values()]
    tags = [tag for tag in tags if any(copy.plan.allows_win for copy in tag.triggers)]
    notes = [_hold(evidence, tag) for tag in tags if tag.triggers[-1].plan.owner is logic.player]
    return [note for note in notes if note]


def _hold(evidence: Evidence, tag: LiveTag) -> Note | None:
    """A tag gives its hold back as it goes, but only if it has a trigger left."""
    name = f"tag {label(tag.definition)}"
    if all(_is_used_up(evidence, copy) for copy in tag.triggers):
        text = f"quirk: {name} never gives its hold back, as all its triggers have fired or been destroyed"
        return Note(text, Weight.FAULT)
    if not tag.alive:
        return None
    ways = evidence.pending(evidence.graph.causes(node_of(tag.definition), Relation.DESTROYS), "destroy it")
    if ways:
        return Note(f"{name} is still there", Weight.WAITING, ways)
    return Note(f"{name} is still there, and no Destroy Tag names it", Weight.FAULT)


def _is_used_up(evidence: Evidence, copy: LiveTrigger) -> bool:
    history, destroyers = evidence.history, evidence.graph.causes(node_of(copy.plan.definition), Relation.DESTROYS)
    is_spent = copy.plan.id in history.firings and copy.tag.definition.persistence != Persistence.PERSISTENT
    return copy.destroyed and (is_spent or any(id(edge.item) in history.done for edge in destroyers))
