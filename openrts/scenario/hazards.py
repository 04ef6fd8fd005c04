"""These things in a map are sure to crash or hang the game. The checks and the simulator both ask here, and so agree.

What may crash it is in `risks`.
"""

from collections.abc import Iterator
from typing import NamedTuple

from openrts.scenario.meanings import RAISES_TEAM, Effect
from openrts.scenario.objecttypes import ObjectType
from openrts.scenario.parameters import Call, decode, spec_of
from openrts.scenario.records import House, Kind
from openrts.scenario.scenario import Scenario
from openrts.scenario.scripting import SHORTEST_ID, Tag, Trigger
from openrts.scenario.teams import AITrigger, Team

_GLOBAL_SUFFIX = "-G"  # how editors mark the IDs of AI.ini
_LISTS = frozenset({"general", "house", "zone"})
_NO_GROUP = -1
_OWN_SIDES = 2


class Crash(NamedTuple):
    reason: str
    trigger: str | None = None


# As the map loads


def crashes_on_loading(scenario: Scenario) -> Iterator[Crash]:
    for tag in scenario.tags.values():
        chain = scenario.chain(tag)
        if chain and scenario.trigger(chain[-1].linked):
            yield Crash(f"the links of tag {tag.id} run in a circle, so the map never finishes loading", chain[-1].id)
    for trigger in scenario.ai_triggers.values():
        for team in teams_without_force(scenario, trigger):
            yield Crash(f"AI trigger {trigger.id} names team {team.id}, which has no task force")
    for owned, side in triggers_of_sides(scenario) if fate_of_sides(scenario) == "crash" else ():
        yield Crash(
            f"the trigger belongs to {side.name}, which is in a multiplayer game only if it is played", owned.id
        )


def teams_without_force(scenario: Scenario, trigger: AITrigger) -> list[Team]:
    teams = filter(None, map(scenario.team, (trigger.team, trigger.second_team)))
    return [team for team in teams if team.task_force is None]


def fate_of_sides(scenario: Scenario) -> str:
    """Say what becomes of a multiplayer map's triggers that a side owns, in the words of the quirk.

    Multiplayer games are played through CnCNet, so the original game is assumed only where it is named as the engine.
    """
    fate = scenario.engine.quirks.sides_in_multiplayer
    return "skipped" if fate == "crash" and not scenario.loaded_with.engine else fate


def triggers_of_sides(scenario: Scenario) -> Iterator[tuple[Trigger, House]]:
    """Yield each trigger of a multiplayer map that a tag names and a side such as GDI owns, with that side."""
    named = (scenario.trigger(tag.trigger) for tag in scenario.tags.values()) if scenario.basic.multiplayer else ()
    for trigger in {each.id: each for each in named if each}.values():
        owner = scenario.owner_of(trigger)
        if owner and is_side(owner):
            yield trigger, owner


def is_side(house: House | None) -> bool:
    """Say whether it is one of the game's own two sides, which are the ones that CnCNet's patches know by name."""
    if house is None or house.spawn is not None:
        return False
    return house.country.number < _OWN_SIDES and house.country.section.get_bool("Multiplay")


# As an action runs


def may_be_global(scenario: Scenario, name: str) -> bool:
    """Say whether an ID may be one of an AI.ini that is not to be had."""
    return not scenario.global_ai.teams and name.upper().endswith(_GLOBAL_SUFFIX)


def crash_of_raising(scenario: Scenario, call: Call) -> str | None:
    """Say why an action that raises a team crashes the game, if it does."""
    if raises_made_up_team(scenario, call):
        return f"the action raises team {call['team'].written}, which is not in [TeamTypes]"
    if call.team and Effect.DELIVERS_TEAM in call.spec.effects:
        if crashes_for_lack_of_house(scenario, call.team):
            return f"team {call.team.id} belongs to {call.team.house}, which is not in play"
        return crash_of_team(call.team, starting=True)
    return None


def raises_made_up_team(scenario: Scenario, call: Call) -> bool:
    """For an ID that no team has, the game makes one up with no house and no task force, and later looks at both."""
    quirks = scenario.engine.quirks
    crashing = RAISES_TEAM if quirks.absent_house_crashes else (Effect.DELIVERS_TEAM,)
    if not (quirks.unlisted_team_crashes and call.spec.has(*crashing)):
        return False
    team = call["team"]
    is_named = not team.miscoded and len(team.written) >= SHORTEST_ID
    return team.missing and is_named and not may_be_global(scenario, team.written)


def crashes_for_lack_of_house(scenario: Scenario, team: Team) -> bool:
    """Say whether bringing a team in would create its members for a country that has no house in the mission."""
    if not (scenario.engine.quirks.homeless_team_crashes and scenario.is_mission) or scenario.house_of(team.house):
        return False
    force = scenario.task_force(team.task_force)
    return bool(force and force.members and scenario.rules.country_named(team.house or ""))


def crash_of_team(team: Team, *, starting: bool) -> str | None:
    """The game reads a team's task force on its first turn, and its script as it starts, and looks for neither."""
    if team.task_force is None:
        return f"team {team.id} has no task force"
    return f"team {team.id} has no script" if starting and team.script is None else None


def destroys_last_trigger(scenario: Scenario, call: Call) -> bool:
    """Say whether Destroy Trigger frees the last in the game's list of triggers, which the game then reads again."""
    if not scenario.engine.quirks.destroying_last_trigger_crashes or call.trigger is None:
        return False
    # The tags of cells and objects are made first, and then those that only a list holds.
    placed = {tag.id for tag in scenario.tagged_cells.values()} | {item.tag for item in scenario.objects}
    listed = (tag for tag in reversed(scenario.tags.values()) if tag.id not in placed and _is_listed(scenario, tag))
    return (last := next(listed, None)) is not None and scenario.chain(last)[-1] is call.trigger


def _is_listed(scenario: Scenario, tag: Tag) -> bool:
    specs = (spec_of(scenario, event) for trigger in scenario.chain(tag) for event in trigger.events)
    return any(spec.attaches & _LISTS for spec in specs if spec)


def wakes_empty_group(scenario: Scenario, call: Call) -> bool:
    """Say whether Wakeup group names a group that nothing can be in, and so searches past the end of its list."""
    group = call.number("group")
    if not scenario.engine.quirks.waking_empty_group_crashes or group == _NO_GROUP:
        return False
    forces = filter(None, (scenario.task_force(team.task_force) for team in scenario.all_teams))
    of_teams = {team.group for team in scenario.all_teams} | {force.group for force in forces}
    if group in of_teams or any(item.group == group for item in scenario.objects):
        return False
    calls = (decode(scenario, action) for trigger in scenario.triggers.values() for action in trigger.actions)
    return not any(each.spec.family == "set_group" and each.number("group") == group for each in calls if each)


def cannot_be_destroyed(scenario: Scenario, kind: ObjectType) -> bool:
    """Say whether a type outlasts the blow of Destroy attached building, which then strikes it for ever."""
    flag = kind.section.get_bool
    return (
        (kind.kind is Kind.UNIT and kind.art.get_int("DeathFrames") > 0)
        or (flag("Immune") and flag("BridgeRepairHut"))
        or (flag("Harvester") and scenario.special_flags.get_bool("HarvesterImmune"))
    )
