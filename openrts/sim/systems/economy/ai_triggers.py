"""AI triggers: the weighted draw by which a house decides to raise a team."""

from __future__ import annotations

import operator
from bisect import bisect_right
from itertools import accumulate
from typing import TYPE_CHECKING

from openrts.sim.state.team import roster_of
from openrts.sim.systems.economy import production
from openrts.sim.systems.teams.raising import raise_team

if TYPE_CHECKING:
    from openrts.scenario import teams
    from openrts.sim.state.house import House
    from openrts.sim.state.world import World

_COMPARISONS = (operator.lt, operator.le, operator.eq, operator.ge, operator.gt, operator.ne)
_ALWAYS, _ENEMY_OWNS, _HOUSE_OWNS, _ENEMY_POWER_YELLOW, _ENEMY_POWER_RED, _ENEMY_CREDITS = range(-1, 5)
_SLOTS = {"hard": 0, "normal": 1, "easy": 2}  # in the rules' lists, which run from the hardest
_STAGGER = 175


def _by_difficulty(world: World, key: str, default: int) -> int:
    figures = world.catalogue.general.get_ints(key)
    return figures[min(_SLOTS[world.difficulty], len(figures) - 1)] if figures else default


def schedule(world: World) -> None:
    for position, house in enumerate(world.houses.values()):
        world.later(_STAGGER * position + _by_difficulty(world, "TeamDelays", 2700), _consider, house)


def _consider(world: World, house: House) -> None:
    world.later(_by_difficulty(world, "TeamDelays", 2700), _consider, house)
    if not house.uses_ai_triggers or not world.dice.chance(house.ai_trigger_ratio):
        return
    own = [team for team in world.teams.values() if team.house is house]
    if len(own) >= _by_difficulty(world, "TotalAITeamCap", 12):
        return
    defenders = sum(team.definition.is_base_defense for team in own)
    needs_defence = world.catalogue.general.get_bool("UseMinDefenseRule", True)
    may_attack = house.enemy and not (needs_defence and defenders < _by_difficulty(world, "MinimumAIDefensiveTeams", 0))
    may_defend = defenders <= _by_difficulty(world, "MaximumAIDefensiveTeams", 5)

    choices, weights = [], []
    for trigger in world.scenario.all_ai_triggers:
        types = _teams_of(world, trigger) if _is_for(world, house, trigger) else []
        allowed = may_defend if all(each.is_base_defense for each in types) else may_attack
        if types and allowed and _holds(house, trigger) and all(_can_raise(world, house, each) for each in types):
            choices.append(types)
            weights.append(max(world.ai_records.get(trigger.id, (trigger.weight,))[0], 0))
    if not sum(weights):
        return
    drawn = choices[bisect_right(list(accumulate(weights)), world.dice.below(sum(weights)))]
    if not any(team.definition in drawn and not team.under_way for team in own):
        for definition in drawn:
            world.autocreated |= {definition.id}
            raise_team(world, definition, house)


def _teams_of(world: World, trigger: teams.AITrigger) -> list[teams.Team]:
    first, second = world.scenario.team(trigger.team), world.scenario.team(trigger.second_team)
    return [each for each in (first, second) if first and each]


def _is_for(world: World, house: House, trigger: teams.AITrigger) -> bool:
    if not trigger.enabled or not getattr(trigger, world.difficulty) or trigger.side not in (0, house.acts_like + 1):
        return False
    if world.scenario.basic.multiplayer:
        return trigger.skirmish
    return trigger.owner == "<all>" or world.scenario.house(trigger.owner) is house.definition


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
    if raised >= definition.max or not roster:
        return False
    in_campaign = not world.scenario.basic.multiplayer
    return all(
        (in_campaign and house.stock.get(each.id)) or not production.obstacle(world, house, each) for each in roster
    )
