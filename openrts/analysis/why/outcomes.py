"""Why the mission was or wasn't won or lost."""

from openrts.analysis.flow import Outcome
from openrts.analysis.graph import LOSE, WIN, Relation, node_of
from openrts.analysis.why.evidence import Evidence
from openrts.analysis.why.notes import Note, Weight
from openrts.analysis.why.phrases import did
from openrts.triggers.tags import LiveTag
from openrts.triggers.words import label

ENDINGS = {"win": WIN, "lose": LOSE}


def why_ended(evidence: Evidence, outcome: Outcome) -> list[Note]:
    return [did(evidence.history.flagged[outcome], f"flagged the player to {outcome}", Weight.WAITING)]


def why_not_ended(evidence: Evidence, outcome: Outcome) -> list[Note]:
    if deed := evidence.history.flagged.get(outcome):
        return [did(deed, f"flagged the player to {outcome}"), *why_no_effect(evidence, outcome)]
    ways = evidence.graph.causes(ENDINGS[outcome], Relation.DECIDES)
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
        return [did(loss, "flagged a loss, which overrules a win,", Weight.FAULT)]
    if outcome == "win" and verdict.holds:
        holders = [_hold(evidence, tag) for tag in _holding_tags(evidence)]
        return [Note("Allow Win holds the victory back until each tag that has it is gone", Weight.WAITING, holders)]
    if evidence.outcome != "running":
        return [Note("the game ended in another way first", Weight.FAULT)]
    return [Note(f"the mission would end {evidence.time_left(verdict.takes_effect)}", Weight.SOON)]


def _holding_tags(evidence: Evidence) -> list[LiveTag]:
    """A tag that is gone has given its hold back, unless Destroy Trigger had emptied it."""
    logic = evidence.world.logic
    tags = [logic.declared(definition) for definition in evidence.scenario.tags.values()]
    tags = [tag for tag in tags if any(copy.plan.allows_win for copy in tag.triggers)]
    tags = [tag for tag in tags if tag.triggers[-1].plan.owner is logic.player]
    return [tag for tag in tags if tag.alive] or tags


def _hold(evidence: Evidence, tag: LiveTag) -> Note:
    name = f"tag {label(tag.definition)}"
    if all(copy.destroyed for copy in tag.triggers):
        return Note(f"quirk: {name} had no trigger left when it went, so it never gives its hold back", Weight.FAULT)
    ways = evidence.hopes(evidence.graph.causes(node_of(tag.definition), Relation.DESTROYS), "destroy it")
    if ways:
        return Note(f"{name} is still there", Weight.WAITING, ways)
    return Note(f"{name} is still there, and no Destroy Tag names it", Weight.FAULT)
