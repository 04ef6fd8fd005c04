"""A team carries the tag of the trigger that raises it.

Each new team gets a fresh copy of the trigger. Force Trigger fires every copy, those made meanwhile too, so forcing it
hangs the game. If a member's mere step or discovery satisfies it, each team raises the next without end. A trigger
that waits for a member to be attacked or killed is the usual way to respawn a team, and only a note.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.scenario.meanings import RAISES_TEAM, Condition
from openrts.scenario.parameters import Call

SEVERITY = Severity.WARNING
FIX = "Give the team another tag, or raise it from another trigger."
EXAMPLE = """
 [Raiders]
-Tag=AmbushTag
+Tag=<none>
"""
_UNPROMPTED = (Condition.HOLDER_NEAR_WAYPOINT, Condition.HOLDER_DISCOVERED)


def find(survey: Survey) -> Iterator[Problem]:
    wiring = survey.wiring
    for trigger, call in survey.actions(*RAISES_TEAM):
        team, places = call.team, wiring.places[trigger.id]
        tag = survey.scenario.tag(team.tag) if team and "team" in places else None
        if not (team and tag and survey.flow.may(trigger)):
            continue
        if not any(each is trigger for each in wiring.nearest_links(tag)):
            continue
        lead = f"{named(trigger)} raises {named(team)}, which carries a copy of that same trigger"
        if trigger.id in survey.forced and not trigger.disabled:
            yield Problem(call.item.row, f"{lead}, so forcing it never ends and the game hangs.", Severity.ERROR)
        elif trigger.disabled or any(_needs_the_player(event) for event in wiring.events[trigger.id]):
            yield Problem(call.item.row, f"{lead}, so each team can raise the next.", Severity.NOTE)
        else:
            yield Problem(call.item.row, f"{lead}, so each team raises the next, without end.")


def _needs_the_player(event: Call) -> bool:
    """Say whether it waits for something to be done to a member, and not for what comes of merely being there."""
    return event.spec.needs_own_offer and event.spec.condition not in _UNPROMPTED
