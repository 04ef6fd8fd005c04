"""A trigger enables another link of its own chain, which then fires in the same instant, or never.

A tag hands each offer to its whole chain, from the far end to the trigger that it names. A link that was just enabled,
comes later and waits for the same thing takes that same offer, so steps that are meant to come one at a time come at
once. A volatile tag is destroyed when any link fires, so a link that waits for anything else is gone before its turn.
"""

from collections.abc import Iterator

from openrts.analysis.causes import Relation, node_of
from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.scenario import Tag, Trigger
from openrts.scenario.meanings import Condition, Effect
from openrts.scenario.parameters import Call
from openrts.triggers.tags import Persistence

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
    for trigger, call in survey.live_actions(Effect.ENABLES_TRIGGER):
        link = call.trigger
        if not link or link is trigger or not link.disabled:
            continue
        tags, own = survey.graph.tags_of(link), survey.graph.tags_of(trigger)
        for tag in (each for each in tags if each in own):
            lead = f"{named(trigger)} enables {named(link)}, a link of the same tag"
            is_next = _comes_after(survey, tag, link, trigger)
            if is_next and (shared := _shared_offer(survey, trigger, link)):
                message = f"{lead} that is examined next, so both fire at once when {survey.words(shared)}."
                yield Problem(call.item.row, message, cause=f"chain {tag.id} runs through")
            elif len(tags) == len(own) == 1 and _is_lost_with(survey, tag, trigger, link, is_next=is_next):
                message = (
                    f"{lead}, but firing destroys that tag, which is not persistent, so the link never gets its turn."
                )
                yield Problem(call.item.row, message, fix=_OUTLIVE)


def _comes_after(survey: Survey, tag: Tag, link: Trigger, trigger: Trigger) -> bool:
    nearest = next((each for each in survey.wiring.nearest_links(tag) if each is link or each is trigger), None)
    return nearest is link


def _shared_offer(survey: Survey, trigger: Trigger, link: Trigger) -> Call | None:
    """Return the occurrence that both wait for, if the link waits for nothing that the trigger doesn't."""
    met = {
        (each.spec.slug, *(argument.value for argument in each.arguments)) for each in survey.wiring.events[trigger.id]
    }
    awaited = survey.wiring.events[link.id]
    if all(
        (each.spec.slug, *(argument.value for argument in each.arguments)) in met
        and each.spec.condition is not Condition.COUNTDOWN
        for each in awaited
    ):
        return next((each for each in awaited if each.spec.needs_own_offer), None)
    return None


def _is_lost_with(survey: Survey, tag: Tag, trigger: Trigger, link: Trigger, *, is_next: bool) -> bool:
    if (
        tag.persistence == Persistence.PERSISTENT
        or tag.id in survey.wiring.teams
        or {trigger.id, link.id} & survey.forced
    ):
        return False
    if len(survey.graph.causes(node_of(link), Relation.ENABLES)) > 1:
        return False
    offered = {each.spec.slug for each in survey.wiring.events[trigger.id]}
    waits = (each.spec.needs_own_offer and each.spec.slug not in offered for each in survey.wiring.events[link.id])
    return not is_next or any(waits)
