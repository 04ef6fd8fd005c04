"""Destroy attached building reaches an object that it can't kill.

The action strikes until nothing is left, so the game hangs. A vehicle with `DeathFrames` outlasts the blow, as do an
immune bridge hut and a harvester under `HarvesterImmune`. A firestorm wall does while it is raised, which is a warning.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.scenario import ObjectType, Scenario
from openrts.scenario.hazards import cannot_be_destroyed
from openrts.scenario.meanings import Effect

SEVERITY = Severity.ERROR
FIX = "Take the tag off that object, or destroy it with an explosion."
EXAMPLE = """
 [Actions]
 Ambush=1,32,0,0,0,0,0,0,A
 [Structures]
 9=Nod,HUT,256,50,53,0,AmbushTag,0,0,1,0,0,None,None,None,0,0
 [HUT]
 BridgeRepairHut=yes
-Immune=yes
+Immune=no
"""


def find(survey: Survey) -> Iterator[Problem]:
    scenario, actions = survey.scenario, survey.actions(Effect.DESTROYS_HOLDERS)
    holders = _types_by_trigger(scenario) if actions else {}
    for trigger, call in actions:
        for kind in holders.get(trigger.id, {}).values() if call.spec.family == "destroy_attached" else ():
            lead = f"{named(trigger)} destroys the objects that hold it, and"
            if cannot_be_destroyed(scenario, kind):
                message = f"{lead} a {kind.id} can't be killed that way, so the game hangs."
                yield Problem(call.item.row, message, survey.if_used(trigger, SEVERITY))
            elif kind.section.get_bool("FirestormWall"):
                message = f"{lead} a {kind.id} can't be killed while its wall is raised, which can hang the game."
                yield Problem(call.item.row, message, survey.if_used(trigger, Severity.WARNING))


def _types_by_trigger(scenario: Scenario) -> dict[str, dict[str, ObjectType]]:
    """Find, for each trigger, the types of the placed objects and the team members that hold it."""
    tagged = [(item.tag, scenario.type_of(item)) for item in scenario.objects if item.tag]
    for team in scenario.teams.values():
        force = scenario.task_force(team.task_force) if team.tag else None
        kinds = (scenario.rules.object_type(member.type) for member in (force.members if force else ()))
        tagged += [(team.tag, kind) for kind in kinds if team.tag and (kind.passengers or not team.on_trans_only)]
    found: dict[str, dict[str, ObjectType]] = {}
    for name, kind in tagged:
        for trigger in scenario.chain(tag) if (tag := scenario.tag(name)) else ():
            found.setdefault(trigger.id, {})[kind.id] = kind
    return found
