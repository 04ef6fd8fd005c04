"""Why the mission was or wasn't won or lost."""

from dataclasses import replace

from openrts.analysis.flow import Outcome
from openrts.analysis.graph import LOSE, WIN, Relation, node_of
from openrts.analysis.why.evidence import Evidence
from openrts.analysis.why.notes import Note, Weight
from openrts.analysis.why.phrases import blame, did
from openrts.triggers.tags import LiveTag, LiveTrigger, Persistence
from openrts.triggers.words import label

_NODES = {"win": WIN, "lose": LOSE}


def why_ended(evidence: Evidence, outcome: Outcome) -> list[Note]:
    return [did(evidence.history.flagged[outcome], f"flagged the player to {outcome}", Weight.WAITING)]


def cut_short(evidence: Evidence) -> list[Note]:
    """The end of the game is the first cause of whatever needed only more time."""
    if deed := evidence.history.flagged.get(evidence.outcome):
        note = blame(deed, f"flagged the player to {evidence.outcome}", Weight.SOON)
        return [replace(note, text=f"the game ended first: {note.text}")]
    return [Note("", Weight.SOON, record=record) for record in evidence.history.remarks if record.kind == "crash"]


def why_not_ended(evidence: Evidence, outcome: Outcome) -> list[Note]:
    if deed := evidence.history.flagged.get(outcome):
        return [did(deed, f"flagged the player to {outcome}"), *why_no_effect(evidence, outcome)]
    ways = evidence.graph.causes(_NODES[outcome], Relation.DECIDES)
    if any(id(edge.item) in evidence.history.done for edge in ways):
        return why_no_effect(evidence, outcome)
    if never := evidence.never(outcome):
        return [never]
    return evidence.hopes(ways, f"{outcome} the mission") or [
        Note(f"no action or script step names the player to {outcome}: only a house's defeat can", Weight.WAITING)
    ]


def why_no_effect(evidence: Evidence, outcome: Outcome) -> list[Note]:
    """For an outcome that was asked for and has not come."""
    verdict, loss = evidence.world.logic.verdict, evidence.history.flagged.get("lose")
    if outcome == "win" and loss:
        return [blame(loss, "flagged a loss, which overrules a win,", Weight.FAULT)]
    if outcome == "win" and verdict.holds:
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
    ways = evidence.hopes(evidence.graph.causes(node_of(tag.definition), Relation.DESTROYS), "destroy it")
    if ways:
        return Note(f"{name} is still there", Weight.WAITING, ways)
    return Note(f"{name} is still there, and no Destroy Tag names it", Weight.FAULT)


def _is_used_up(evidence: Evidence, copy: LiveTrigger) -> bool:
    history, destroyers = evidence.history, evidence.graph.causes(node_of(copy.plan.definition), Relation.DESTROYS)
    is_spent = copy.plan.id in history.firings and copy.tag.definition.persistence != Persistence.PERSISTENT
    return copy.destroyed and (is_spent or any(id(edge.item) in history.done for edge in destroyers))
