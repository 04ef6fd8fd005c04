"""Who holds fire at whom. Each house's `Allies` binds only itself, so an alliance may go one way."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from openrts.checks.area import cells_around
from openrts.checks.forces import is_dormant, is_scenery, members
from openrts.checks.wording import named, placed
from openrts.formats.ini import Row
from openrts.scenario import Cell, House, Kind, ObjectType, PlacedObject, Team, cell_words

if TYPE_CHECKING:
    from openrts.checks.survey import Survey

_FARTHEST_SCAN = 16  # cells, which is as far as anything looks for a target without leaving its post


def _is_soldierly(kind: ObjectType) -> bool:
    """Civilians and wild animals are nobody's allies by design. A trained animal has a TechLevel."""
    return not is_scenery(kind) and not (kind.section.get_bool("NotHuman") and kind.tech_level < 0)


class Alliances:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._scenario = survey.scenario
        self._guards: dict[str, list[PlacedObject]] = {}
        self._squares: dict[str, dict[Cell, list[PlacedObject]]] = {}
        self._targets: dict[str, list[PlacedObject]] = {}

    def trusts(self, house: House, other: House) -> bool:
        """Say whether a house starts with the other as its ally."""
        return house is other or other.name in self._allies[house.name]

    @cached_property
    def _allies(self) -> dict[str, set[str]]:
        find = self._scenario.house
        return {
            name: {ally.name for ally in map(find, house.allies) if ally}
            for name, house in self._scenario.houses.items()
        }

    def trusts_the_player(self, house: House) -> bool:
        return any(self.trusts(house, each) for each in self._survey.forces.played)

    def is_trusted_by_the_player(self, house: House) -> bool:
        return any(self.trusts(each, house) for each in self._survey.forces.played)

    def are_allied(self, house: House, other: House) -> bool:
        return self.trusts(house, other) and self.trusts(other, house)

    def mutual_ally(self, house: House, other: House) -> House | None:
        houses = self._scenario.houses
        shared = (houses[name] for name in sorted(self._allies[house.name] & self._allies[other.name]))
        return next((each for each in shared if self.trusts(each, house) and self.trusts(each, other)), None)

    def is_settled(self, house: House, other: House) -> bool:
        """Say whether no action changes how two houses stand, so that their `Allies` hold for the whole game."""
        changed = self._changed
        return changed.isdisjoint(
            [(house.name, other.name), (other.name, house.name), (house.name, None), (other.name, None)]
        )

    @cached_property
    def _changed(self) -> set[tuple[str, str | None]]:
        """None stands for a house that is known only as the action runs."""
        survey, scenario = self._survey, self._scenario
        return {
            (owner.name, call.house.name if call.house else None)
            for trigger in scenario.triggers.values()
            for call in survey.wiring.actions[trigger.id]
            if "alliances" in call.spec.writes and survey.flow.may(trigger) and (owner := scenario.owner_of(trigger))
        }

    def row(self, house: House) -> Row:
        return house.section.row("Allies") or house.section.header or house.row or self._survey.top

    # What comes of it

    def guards(self, house: House) -> list[PlacedObject]:
        """Return what a house starts with that opens fire by itself."""
        if house.name not in self._guards:
            forces = self._survey.forces
            awake = (each for each in forces.placed(house) if not is_dormant(each))
            self._guards[house.name] = [
                each for each in awake if forces.reach_of(each) and _is_soldierly(self._scenario.type_of(each))
            ]
        return self._guards[house.name]

    def armed_arrivals(self, house: House) -> Iterator[ObjectType]:
        forces = self._survey.forces
        arriving = (kind for team in forces.delivered(house) for kind in members(self._scenario, team))
        return (kind for kind in arriving if forces.range_of(kind) and _is_soldierly(kind))

    def is_armed(self, house: House) -> bool:
        return bool(self.guards(house)) or any(self.armed_arrivals(house))

    def has_troops(self, house: House) -> bool:
        """Say whether a house has armed soldiers or vehicles, or gets some. A transport only passes through."""
        armed = (*map(self._scenario.type_of, self.guards(house)), *self.armed_arrivals(house))
        return any(each.kind in (Kind.UNIT, Kind.INFANTRY) and not each.passengers for each in armed)

    def targets(self, house: House) -> list[PlacedObject]:
        """Return what a house starts with that an enemy's guards would pick on."""
        if house.name not in self._targets:
            exposed = (each for each in self._survey.forces.placed(house) if each.mission.lower() != "harmless")
            self._targets[house.name] = [each for each in exposed if _is_soldierly(self._scenario.type_of(each))]
        return self._targets[house.name]

    def shot(self, house: House, victim: House) -> str | None:
        """Say how a house comes to fire on another: as the game starts, or else where a team of either goes.

        Scenes often send a team under another house's guns, so teams count only between houses that fight together.
        """
        shot = self.first_shot(house, victim)
        if shot or not self._fight_together(house, victim):
            return shot
        return self._shot_at_a_team(house, victim) or self._shot_by_a_team(house, victim)

    def _fight_together(self, house: House, other: House) -> bool:
        """Say whether both are on the player's side, or else are armed enemies of one country and no alliance."""
        pair = house, other
        friends = list(map(self.is_trusted_by_the_player, pair))
        if any(friends):
            return all(friends)
        is_army = all(self.is_armed(each) and not each.country.passive for each in pair)
        return is_army and house.acts_like == other.acts_like and not self.trusts(other, house)

    def first_shot(self, house: House, victim: House) -> str | None:
        forces = self._survey.forces
        for guard in self.guards(house) if self.targets(victim) else ():
            is_hunting = guard.kind is not Kind.STRUCTURE and guard.mission.lower() == "hunt"
            seen = self.targets(victim) if is_hunting else self._near(victim, guard.cell, self._reach(guard))
            if target := self._picked(house, forces.parts(guard), seen):
                return f"{placed(guard)} fires on {placed(target)} from the start"
        return None

    def _shot_at_a_team(self, house: House, victim: House) -> str | None:
        forces = self._survey.forces
        for team, cell, types in self._visits(victim) if self.guards(house) else ():
            for guard in (each for each in self.guards(house) if math.dist(each.cell, cell) <= self._reach(each)):
                if any(forces.can_harm(forces.parts(guard), each) for each in types):
                    return f"{placed(guard)} fires on {named(team)} when that gets to {cell_words(cell)}"
        return None

    def _shot_by_a_team(self, house: House, victim: House) -> str | None:
        for team, cell, types in self._visits(house) if self.targets(victim) else ():
            reach = min(max(map(self._survey.forces.range_of, types)), _FARTHEST_SCAN)
            seen = self._near(victim, cell, reach) if reach and team.id not in self._aimed else []
            if target := self._picked(house, types, seen):
                return f"{named(team)} fires on {placed(target)} when it gets to {cell_words(cell)}"
        return None

    @cached_property
    def _aimed(self) -> set[str]:
        """These teams are told what to attack, so their author means them to fight where they go."""
        steps = self._survey.steps("attack_waypoint", "attack_building", "spy")
        return {team.id for script, _ in steps for team in self._survey.teams_running(script)}

    def _visits(self, house: House) -> Iterator[tuple[Team, Cell, list[ObjectType]]]:
        forces = self._survey.forces
        for team in forces.teams(house):
            if types := list(filter(_is_soldierly, members(self._scenario, team))):
                yield from ((team, cell, types) for cell in forces.stops(team))

    def _reach(self, guard: PlacedObject) -> float:
        is_roaming = guard.kind is not Kind.STRUCTURE and guard.mission.lower() == "area guard"
        return min(self._survey.forces.reach_of(guard) * (2 if is_roaming else 1), _FARTHEST_SCAN)

    def _near(self, house: House, cell: Cell, reach: float) -> list[PlacedObject]:
        squares = self._targets_by_square(house)
        near = (each for square in cells_around(_square_of(cell), 1) for each in squares.get(square, ()))
        return [each for each in near if math.dist(cell, each.cell) <= reach]

    def _picked(self, house: House, shooters: list[ObjectType], seen: list[PlacedObject]) -> PlacedObject | None:
        """Return the first that draws the fire of these types.

        The player's units pass over an unarmed building, and what they do to a parked car is of no account.
        """
        forces = self._survey.forces
        for target in seen:
            kind = self._scenario.type_of(target)
            is_civil = (target.kind is Kind.STRUCTURE or kind.tech_level < 0) and not forces.reach_of(target)
            if not (is_civil and forces.is_played(house)) and forces.can_harm(shooters, kind):
                return target
        return None

    def _targets_by_square(self, house: House) -> dict[Cell, list[PlacedObject]]:
        if house.name not in self._squares:
            squares = self._squares[house.name] = defaultdict(list)
            for target in self.targets(house):
                squares[_square_of(target.cell)].append(target)
        return self._squares[house.name]


def _square_of(cell: Cell) -> Cell:
    return cell[0] // _FARTHEST_SCAN, cell[1] // _FARTHEST_SCAN
