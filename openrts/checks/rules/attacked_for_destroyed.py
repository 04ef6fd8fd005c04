"""A trigger waits for an object to be attacked or damaged where its destruction seems to be meant.

The Attacked and First damaged events come with the first scratch, a stray shot included, and Attacked by (house)
doesn't come with the fatal blow. A trigger is reported if its name speaks of a death, or if it ends the mission or
meets one of its objectives, and no other trigger of its tag waits for the death. The events for half and quarter health
are judged by the name alone. A trigger whose name speaks of an attack is taken at its word, and so is one that does
something to the object itself.
"""

import re
from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named, words_of
from openrts.scenario import Trigger
from openrts.scenario.meanings import Condition

SEVERITY = Severity.WARNING
FIX = "Use Destroyed by anything (48)."
EXAMPLE = """
 [Events]
-Defeat=1,6,0,0
+Defeat=1,48,0,0
 [Units]
 0=GDI,CART,256,45,47,64,Guard,DefeatTag,0,-1,0,-1,1,1
"""
_HURT = (Condition.HOLDER_AT_HALF_HEALTH, Condition.HOLDER_IN_THE_RED)
_DEATH = re.compile(r"\b(die[sd]?|dead|death|destroyed|killed|kia|lost|wrecked|is down|blown)\b")
_ATTACK = re.compile(r"\b(att?a?c?k\w*|hit|hurt|harm\w*|damage\w*|dmg|shot|shoots?|fired?|touch\w*|alarm|alert)\b")


def find(survey: Survey) -> Iterator[Problem]:
    for trigger, call in survey.live_events(Condition.HOLDER_HIT, *_HURT):
        name, outcome = words_of(trigger.name), survey.stakes.outcome_of(trigger)
        has_holder = survey.wiring.places[trigger.id] & {"object", "team"}
        if not has_holder or _ATTACK.search(name) or _sees_death(survey, trigger):
            continue
        if any(each.spec.attaches for each in survey.wiring.actions[trigger.id]):
            continue  # it does something to the object, which has to be alive for that
        is_scratch = call.spec.condition is Condition.HOLDER_HIT
        if _DEATH.search(name) or (is_scratch and (outcome or survey.stakes.is_objective(trigger))):
            effect, lightly = f"{outcome}s the mission" if outcome else "fires", ", however lightly" * is_scratch
            message = f"{named(trigger)} {effect} as soon as {survey.words(call)}{lightly}, and not when it dies."
            yield Problem(call.item.row, message)


def _sees_death(survey: Survey, trigger: Trigger) -> bool:
    """Say whether the trigger, or another of its tag, waits for the holder's death too."""
    return any(each.spec.condition is Condition.HOLDER_DESTROYED for each in survey.events_beside(trigger))
