"""What in a map is sure to crash the game, for the checks and the simulator to agree on."""

from openrts.scenario.parameters import Call
from openrts.scenario.scenario import Scenario
from openrts.scenario.scripting import SHORTEST_ID

_GLOBAL_SUFFIX = "-G"  # how editors mark the IDs of AI.ini


def may_be_global(scenario: Scenario, name: str) -> bool:
    """Whether an ID may be one of an AI.ini that is not to be had."""
    return not scenario.global_ai.teams and name.upper().endswith(_GLOBAL_SUFFIX)


def crash_of_raising(scenario: Scenario, call: Call) -> str | None:
    """Why an action that raises a team crashes the game, if it does."""
    if raises_made_up_team(scenario, call):
        return f"the action raises team {call['team'].written}, which is not in [TeamTypes]"
    if call.team and call.team.task_force is None and call.spec.family != "create_team":
        return f"the action brings in team {call.team.id}, which has no task force"
    return None


def raises_made_up_team(scenario: Scenario, call: Call) -> bool:
    """For an ID that no team has, the game makes one up with no house and no task force, and later looks at both."""
    family = call.spec.family
    needs_house = family == "create_team" and scenario.engine.quirks.absent_house_crashes
    if not (needs_house or family in ("reinforce", "reinforce_at")):
        return False
    team = call["team"]
    is_named = not team.miscoded and len(team.written) >= SHORTEST_ID
    return team.missing and is_named and not may_be_global(scenario, team.written)
