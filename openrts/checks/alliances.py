"""Who holds fire at whom. Each house's `Allies` binds only itself, so an alliance may go one way."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from openrts.checks.area import cells_around
from openrts.checks.forces import is_dormant, is_scenery, members
from openrts.formats.ini import Row
from openrts.scenario import Cell, House, Kind, ObjectType, PlacedObject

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

    def targets(self, house: House) -> list[PlacedObject]:
        """Return what a house starts with that an enemy's guards would pick on."""
        if house.name not in self._targets:
            exposed = (each for each in self._survey.forces.placed(house) if each.mission.lower() != "harmless")
            self._targets[house.name] = [each for each in exposed if _is_soldierly(self._scenario.type_of(each))]
        return self._targets[house.name]

    def first_shot(self, house: House, victim: House) -> tuple[PlacedObject, PlacedObject] | None:
        """Return a guard of a house, and something of the victim's that it would fire on as the game starts."""
        forces = self._survey.forces
        squares = self._targets_by_square(victim) if self.guards(house) else {}
        for guard in self.guards(house) if squares else ():
            mission = "guard" if guard.kind is Kind.STRUCTURE else guard.mission.lower()
            if mission == "hunt":
                seen = self.targets(victim)
            else:
                reach = min(forces.reach_of(guard) * (2 if mission == "area guard" else 1), _FARTHEST_SCAN)
                near = (each for square in cells_around(_square_of(guard.cell), 1) for each in squares.get(square, ()))
                seen = [each for each in near if math.dist(guard.cell, each.cell) <= reach]
            for target in seen:
                if forces.can_harm(guard, self._scenario.type_of(target)):
                    return guard, target
        return None

    def _targets_by_square(self, house: House) -> dict[Cell, list[PlacedObject]]:
        if house.name not in self._squares:
            squares = self._squares[house.name] = defaultdict(list)
            for target in self.targets(house):
                squares[_square_of(target.cell)].append(target)
        return self._squares[house.name]


def _square_of(cell: Cell) -> Cell:
    return cell[0] // _FARTHEST_SCAN, cell[1] // _FARTHEST_SCAN
