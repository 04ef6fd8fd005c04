"""A trigger enables another link of its own chain, which then fires in the same instant, or never.

A tag hands each offer to its whole chain, from the far end to the trigger that it names. A link that was just enabled,
or whose variable was just changed, takes that same offer if it comes later and waits for the same thing. So steps that
are meant to come one at a time come at once. A volatile tag is destroyed when any link fires, so a link that waits for
anything else is gone before its turn.
"""

from collections.abc import Iterator

from openrts.analysis.causes import Node, Relation, node_of, variable_node
from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.scenario import Tag, Trigger
from openrts.scenario.meanings import VARIABLE_TESTS, Condition, Effect
from openrts.scenario.parameters import HOUSE_KINDS, Call
from openrts.triggers.tags import Persistence
from openrts.triggers.variables import variable_of

SEVERITY = Severity.WARNING
FIX = "Add an Elapsed Time to the link that is enabled, or link the triggers the other way round."
EXAMPLE = """
 [Triggers]
 Second=Nod,Ambush,Second,1,1,1,1,0
 [Events]
 Ambush=1,1,0,0
-Second=1,1,0,0
+Second=2,1,0,0,13,0,5
 [Actions]
 Ambush=2,54,2,Ambush,0,0,0,0,A,53,2,Second,0,0,0,0,A
 Second=1,7,1,Raiders,0,0,0,0,A
 [Tags]
 AmbushTag=2,Ambush,Second
 [CellTags]
 44040=AmbushTag
"""
_OUTLIVE = "Make the tag persistent (2) and have each link disable itself, or give this link a tag of its own."


def find(survey: Survey) -> Iterator[Problem]:
    for trigger, call, link in _wakings(survey):
        tags, own = survey.graph.tags_of(link), survey.graph.tags_of(trigger)
        for tag in (each for each in tags if each in own):
            verb = "enables" if call.trigger else "changes the variable of"
            lead = f"{named(trigger)} {verb} {named(link)}, a link of the same tag"
            if _comes_after(survey, tag, link, trigger) and (shared := _shared_offer(survey, trigger, call, link)):
                message = f"{lead} that is examined next, so both fire at once when {survey.words(shared)}."
                yield Problem(call.item.row, message, cause=f"chain {tag.id} runs through")
            elif call.trigger and len(tags) == len(own) == 1 and _is_lost_with(survey, tag, trigger, link):
                fate = "firing destroys that tag, which is not persistent, so the link never gets its turn"
                yield Problem(call.item.row, f"{lead}, but {fate}.", fix=_OUTLIVE)


def _wakings(survey: Survey) -> Iterator[tuple[Trigger, Call, Trigger]]:
    """Yield each action that enables another trigger, or writes the value that it awaits, with both triggers."""
    graph = survey.graph
    for trigger, call in survey.live_actions(Effect.ENABLES_TRIGGER):
        if call.trigger and call.trigger is not trigger and call.trigger.disabled:
            yield trigger, call, call.trigger
    for trigger, call in survey.live_actions(Effect.SETS_VARIABLE, Effect.CLEARS_VARIABLE):
        awaits = Relation.AWAITS if call.spec.has(Effect.SETS_VARIABLE) else Relation.AWAITS_CLEAR
        for edge in graph.effects(_variable(call), awaits):
            if isinstance(other := graph.things[edge.effect], Trigger) and other is not trigger and not other.disabled:
                yield trigger, call, other


def _variable(call: Call) -> Node:
    return variable_node(*variable_of(call["variable"]))


def _comes_after(survey: Survey, tag: Tag, link: Trigger, trigger: Trigger) -> bool:
    nearest = next((each for each in survey.wiring.nearest_links(tag) if each is link or each is trigger), None)
    return nearest is link


def _shared_offer(survey: Survey, trigger: Trigger, action: Call, link: Trigger) -> Call | None:
    """Return the occurrence that both wait for, if the link waits for nothing else that the action leaves undone."""
    met, awaited = survey.wiring.events[trigger.id], survey.wiring.events[link.id]

    def is_met(event: Call) -> bool:
        if event.spec.condition in VARIABLE_TESTS and not action.trigger and _variable(event) == _variable(action):
            return VARIABLE_TESTS[event.spec.condition] == action.spec.has(Effect.SETS_VARIABLE)
        return event.spec.condition is not Condition.COUNTDOWN and any(_implies(each, event) for each in met)

    return next((each for each in awaited if each.spec.needs_own_offer), None) if all(map(is_met, awaited)) else None


def _implies(event: Call, other: Call) -> bool:
    """Say whether what meets one event meets the other: they are the same, or the other takes any house."""
    return event.spec is other.spec and all(
        ours.value == theirs.value or theirs.value in HOUSE_KINDS.get(theirs.parameter.kind, ())
        for ours, theirs in zip(event.arguments, other.arguments, strict=True)
    )


def _is_lost_with(survey: Survey, tag: Tag, trigger: Trigger, link: Trigger) -> bool:
    outlives = tag.persistence == Persistence.PERSISTENT or tag.id in survey.wiring.teams
    has_other_enablers = len(survey.graph.causes(node_of(link), Relation.ENABLES)) > 1
    if outlives or has_other_enablers or {trigger.id, link.id} & survey.forced:
        return False
    offered = {each.spec.slug for each in survey.wiring.events[trigger.id]}
    waits = (each.spec.needs_own_offer and each.spec.slug not in offered for each in survey.wiring.events[link.id])
    return not _comes_after(survey, tag, link, trigger) or any(waits)
