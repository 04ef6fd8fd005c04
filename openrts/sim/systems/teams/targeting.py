"""How a team picks what to attack or to go to: the nearest quarry of a kind, or one of the buildings of a type."""

from __future__ import annotations

from typing import TYPE_CHECKING

from openrts.scenario import Kind
from openrts.sim.kernels import field
from openrts.sim.kernels.calls import nearest_foe
from openrts.sim.state.actor import Actor, Mission
from openrts.sim.systems import missions
from openrts.sim.systems.teams.coordination import leader
from openrts.sim.systems.teams.threat_map import ThreatMap

if TYPE_CHECKING:
    from openrts.scenario.parameters import Call
    from openrts.sim.state.team import Team
    from openrts.sim.state.world import World

# By the words of choices.ini, the traits that a quarry may have.
_QUARRIES = {
    **dict.fromkeys(("anything", "threats"), field.ANYTHING),
    **dict.fromkeys(("harvesters and refineries", "harvesters only"), field.STORAGE),
    "buildings": field.BUILDING,
    "infantry": field.INFANTRY,
    "vehicles": field.VEHICLE,
    "factories": field.FACTORY,
    "base defenses": field.DEFENCE,
    "power plants": field.POWER,
}
# These are known by a flag of their type, and may be anyone's but the team's own.
_FLAGGED_QUARRIES = {"buildings to occupy": "CanBeOccupied", "tech buildings": "NeedsEngineer"}
_LEAST_GUARDED, _BEST_GUARDED, _NEAREST, _FARTHEST = range(4)


def pick_quarry(world: World, team: Team, call: Call) -> Actor | None:
    quarry = call.type_id("quarry") or ""
    if quarry in _FLAGGED_QUARRIES:
        return _nearest_flagged(world, team, _FLAGGED_QUARRIES[quarry])
    wants = _QUARRIES.get(quarry, 0)
    return _nearest_quarry(world, team, _chooser(team, wants), wants)


def _nearest_flagged(world: World, team: Team, flag: str) -> Actor | None:
    first = leader(team)
    others = (house for house in world.houses.values() if house.passive or not team.house.is_ally(house))
    found = [each for house in others for each in house.owned_with(flag) if first and missions.can_attack(first, each)]
    return min(found, key=first.distance_squared) if first and found else None


def _chooser(team: Team, wants: int) -> Actor | None:
    """The leader picks the target, and an unarmed one may find none.

    A soldier with no weapon finds only what he can walk into. A vehicle with none finds nothing where it is left to its
    weapons to say what it wants, and otherwise the search is made here with an armed member's.
    """
    first = leader(team)
    if first is None or first.weapons or first.stats.infiltrates or first.stats.thief:
        return first
    if not first.stats.type.primary and (first.stats.kind is Kind.INFANTRY or wants == field.ANYTHING):
        return None
    return next((member for member in reversed(team.present) if member.weapons), None)


def _nearest_quarry(world: World, team: Team, chooser: Actor | None, wants: int) -> Actor | None:
    if chooser is None:
        return None
    mission = chooser.mission
    chooser.mission = Mission.HUNT  # it looks as a hunter would: over the whole map, for what it can get at
    missions.take_stance(world, chooser)
    wants = wants if chooser.weapons else chooser.wants
    slot = nearest_foe(world.ground.field, chooser.slot, field.ANY_DISTANCE, wants, _foes_of(team) & chooser.foes)
    chooser.mission = mission
    missions.take_stance(world, chooser)
    return world.actors.get(slot)


def pick_building(world: World, team: Team, call: Call) -> Actor | None:
    wanted, prey, quirks = call.type_id(), _foes_of(team), world.logic.quirks
    is_choosy = team.definition.only_target_house_enemy or not quirks.building_steps_take_any_foe
    houses = [house for house in world.houses.values() if house.bit & prey or (house.passive and not is_choosy)]
    found = [each for house in houses for each in house.actors.values() if each.stats.id == wanted and each.on_map]
    preferred = [each for each in found if each.house is team.house.enemy] if is_choosy else []
    return _choose_building(world, team, call, preferred or found)


def pick_own_building(world: World, team: Team, call: Call) -> Actor | None:
    house = (leader(team) or team).house
    return _choose_building(world, team, call, [each for each in house.buildings() if each.stats.id == call.type_id()])


def _choose_building(world: World, team: Team, call: Call, found: list[Actor]) -> Actor | None:
    first = leader(team)
    if first is None or not found:
        return None
    choice = call.number("choice")
    if choice in (_LEAST_GUARDED, _BEST_GUARDED):
        return (min if choice == _LEAST_GUARDED else max)(found, key=ThreatMap(world, team.house).at)
    return (max if choice == _FARTHEST else min)(found, key=first.distance_squared)


def _foes_of(team: Team) -> int:
    """Return the house bits that the team may be sent against."""
    if team.definition.only_target_house_enemy:
        return team.house.enemy.bit if team.house.enemy else 0
    return ~team.house.allies
