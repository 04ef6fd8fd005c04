"""The win waits for the destruction of an object that can't be harmed, or that the player has no way to notice.

The Destroyed All events count every object that is not `Insignificant`, also one with `Immune=yes`, which takes no
damage, or with `InvisibleInGame=yes` or `LegalTarget=no`, which nothing aims at unless it is forced to. So does a
cloaked one that never moves or fires, and which a player with no factory has no sensor array to find. An object that
can be captured, or that an action destroys, sells or hands over, is not judged.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.forces import is_counted, is_dormant, stands_still
from openrts.checks.objectives import left_in_place
from openrts.checks.survey import Survey
from openrts.checks.wording import named, placed
from openrts.scenario import PlacedObject, Trigger
from openrts.scenario.meanings import Condition
from openrts.scenario.parameters import Call

SEVERITY = Severity.WARNING
FIX = "Give the object to another house, or make its type Insignificant=yes."
EXAMPLE = """
 [HUT]
 Immune=yes
 [Structures]
-0=Nod,HUT,256,58,45,0,None,0,0,1,0,0,None,None,None,0,0
+0=Neutral,HUT,256,58,45,0,None,0,0,1,0,0,None,None,None,0,0
"""


def find(survey: Survey) -> Iterator[Problem]:
    scenario, told = survey.scenario, set()
    ends = survey.live_events(Condition.NONE_LEFT, Condition.HOLDER_DESTROYED) if survey.is_mission else ()
    for trigger, call in ends:
        for thing in _awaited(survey, trigger, call) if survey.stakes.is_objective(trigger) else ():
            shield, house = _shield(survey, thing), scenario.house(thing.owner)
            if shield and house and thing.name not in told and any(left_in_place(survey, house, [thing])):
                told.add(thing.name)
                message = f"{placed(thing)} has {shield}, and {named(trigger)} waits until {survey.words(call)}."
                yield Problem(thing.row, message, cause=f"{thing.owner} has {shield}")


def _awaited(survey: Survey, trigger: Trigger, event: Call) -> list[PlacedObject]:
    """Of a tag's several holders, one may be enough."""
    if event.spec.condition is Condition.NONE_LEFT:
        owned = survey.forces.placed(event.house) if event.house else []
        return [each for each in owned if is_counted(survey.scenario.type_of(each), event.spec)]
    holders = [each for tag in survey.graph.tags_of(trigger) for each in survey.wiring.objects.get(tag.id, ())]
    return holders if len(holders) == 1 else []


def _shield(survey: Survey, thing: PlacedObject) -> str | None:
    flag = survey.scenario.type_of(thing).section.get_bool
    if flag("Capturable"):
        return None
    if not flag("LegalTarget", True):
        return "LegalTarget=no"
    if flag("Cloakable") and _stays_hidden(survey, thing):
        return "Cloakable=yes and never shows itself"
    return next((f"{key}=yes" for key in ("Immune", "InvisibleInGame") if flag(key)), None)


def _stays_hidden(survey: Survey, thing: PlacedObject) -> bool:
    forces = survey.forces
    lies_low = is_dormant(thing) or (stands_still(thing) and not forces.reach_of(thing))
    may_sense = any(kind.section.get_bool("SensorArray") for house in forces.played for kind in forces.types(house))
    return lies_low and not may_sense and not any(map(forces.may_produce, forces.played))
