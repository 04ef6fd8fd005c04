"""AI triggers: the weighted draw by which a house decides to raise a team."""

from __future__ import annotations

import operator
from bisect import bisect_right
from itertools import accumulate
from typing import TYPE_CHECKING

from openrts.sim.state.team import TeamTypes, roster_of
from openrts.sim.systems import difficulty, diplomacy
from openrts.sim.systems.difficulty import listed_for
from openrts.sim.systems.economy import production
from openrts.sim.systems.teams.raising import disband, raise_team
from openrts.sim.systems.teams.recruiting import is_spare

if TYPE_CHECKING:
    from openrts.scenario import teams
    from openrts.sim.state.house import House
    from openrts.sim.state.team import Team
    from openrts.sim.state.world import World

_COMPARISONS = (operator.lt, operator.le, operator.eq, operator.ge, operator.gt, operator.ne)
_ALWAYS, _ENEMY_OWNS, _HOUSE_OWNS, _ENEMY_POWER_YELLOW, _ENEMY_POWER_RED, _ENEMY_CREDITS = range(-1, 5)
_STAGGER = 175
_TEAM_DELAY = 2700
_UNBUILDABLE = 11  # what an AI trigger takes a TechLevel of -1 for


def schedule(world: World) -> None:
    for position, house in enumerate(world.houses.values()):
        world.later(_STAGGER * position + listed_for(world, house, "TeamDelays", _TEAM_DELAY), _consider, house)


def _consider(world: World, house: House) -> None:
    world.later(listed_for(world, house, "TeamDelays", _TEAM_DELAY), _consider, house)
    if not house.uses_ai_triggers or not world.dice.chance(house.ai_trigger_ratio):
        return
    own, most = _teams(world, house), listed_for(world, house, "TotalAITeamCap", 12)
    defenders = [team for team in own if team.definition.is_base_defense]
    may_defend = len(defenders) <= listed_for(world, house, "MaximumAIDefensiveTeams", 5)
    if len(own) >= most and len(defenders) >= max(len(own) // 2, 1):
        disband(world, defenders[0], "makes way for an attack")
        own, may_defend = _teams(world, house), False
    needs_defence = world.catalogue.general.get_bool("UseMinDefenseRule", True)
    fewest = listed_for(world, house, "MinimumAIDefensiveTeams", 0) if needs_defence else 0
    may_attack = house.enemy is not None and sum(team.definition.is_base_defense for team in own) >= fewest
    drawn = _draw(world, house, may_attack=may_attack, may_defend=may_defend) if len(own) < most else []
    if any(team.definition in drawn and (team.reforming or not team.under_way) for team in own):
        return
    for definition in drawn:
        world.system(TeamTypes).autocreated |= {definition.id}
        rivals = _teams(world, house) if world.scenario.basic.multiplayer else world.teams.values()
        if definition.allows_more_than(sum(team.definition is definition for team in rivals)):
            raise_team(world, definition, house)


def _teams(world: World, house: House) -> list[Team]:
    return [team for team in world.teams.values() if team.house is house]


def _draw(world: World, house: House, *, may_attack: bool, may_defend: bool) -> list[teams.Team]:
    """Draw one of the AI triggers that pass every gate, by weight, and return the team types that it names."""
    choices, weights, records = [], [], world.system(TeamTypes).records
    setting, side = difficulty.setting_of(world, house), diplomacy.side_of(world, house)
    for trigger in world.scenario.all_ai_triggers:
        is_open = getattr(trigger, setting) and (trigger.side == 0 or trigger.side - 1 == side)
        types = _teams_of(world, trigger) if is_open and _is_for(world, house, trigger) else []
        allowed = may_defend if all(each.is_base_defense for each in types) else may_attack
        if types and allowed and _holds(house, trigger) and all(_can_raise(world, house, each) for each in types):
            choices.append(types)
            weights.append(max(records.get(trigger.id, (trigger.weight,))[0], 0))
    return choices[bisect_right(list(accumulate(weights)), world.dice.below(sum(weights)))] if sum(weights) else []


def _teams_of(world: World, trigger: teams.AITrigger) -> list[teams.Team]:
    first, second = world.scenario.team(trigger.team), world.scenario.team(trigger.second_team)
    return [each for each in (first, second) if first and each]


def _is_for(world: World, house: House, trigger: teams.AITrigger) -> bool:
    if not trigger.enabled:
        return False
    if world.scenario.basic.multiplayer:
        return trigger.skirmish
    return trigger.owner == "<all>" or world.scenario.house_of(trigger.owner) is house.definition


def _holds(house: House, trigger: teams.AITrigger) -> bool:
    subject = house if trigger.condition == _HOUSE_OWNS else house.enemy
    if trigger.condition == _ALWAYS or subject is None:
        return trigger.condition == _ALWAYS
    if trigger.condition in (_ENEMY_POWER_YELLOW, _ENEMY_POWER_RED):
        return subject.power_output - subject.power_drain < (100 if trigger.condition == _ENEMY_POWER_YELLOW else 0)
    owned = subject.stock.get(trigger.condition_type or "", 0)
    figure = subject.credits if trigger.condition == _ENEMY_CREDITS else owned
    return 0 <= trigger.comparison < len(_COMPARISONS) and _COMPARISONS[trigger.comparison](figure, trigger.threshold)


def _can_raise(world: World, house: House, definition: teams.Team) -> bool:
    raised = sum(team.definition is definition and team.house is house for team in world.teams.values())
    roster = roster_of(world, definition)
    if not definition.allows_more_than(raised) or not roster:
        return False
    levels = (_UNBUILDABLE if each.type.tech_level == -1 else each.type.tech_level for each in roster)
    if max(levels) > house.definition.tech_level:
        return False
    unbuildable = {each for each in roster if production.obstacle(world, house, each)}
    if unbuildable and not world.scenario.basic.multiplayer:  # in a mission, one that it has to spare will do
        unbuildable -= {each.stats for each in house.actors.values() if is_spare(world, each)}
    return not unbuildable
