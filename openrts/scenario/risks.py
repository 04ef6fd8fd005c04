"""These things in a map can crash the game, depending on what lies in its memory. A replay goes on, and says so.

What is sure to crash it is in `hazards`.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from openrts.formats.ini import Row, Section
from openrts.formats.values import atoi, optional_name
from openrts.scenario.engines import Quirks
from openrts.scenario.ground import Land, Locomotor
from openrts.scenario.hazards import fate_of_sides, is_side
from openrts.scenario.loops import loops
from openrts.scenario.objecttypes import ObjectType
from openrts.scenario.parameters import decode
from openrts.scenario.records import House, Kind, PlacedObject
from openrts.scenario.rules import Rules
from openrts.scenario.scenario import Scenario
from openrts.scenario.scripting import ACTION_FIELDS, EVENT_FIELDS, Event, Trigger

_STRAY_VALUE = 10_000_000  # the only value that is known to have crashed the game
_LAST_STRAIGHT_RAMP = 4
_HALVED_TO_ZERO = (-1, 0, 1)


def all_risks(scenario: Scenario) -> Iterator[str]:
    """Say in a clause each thing that can crash the game."""
    for trigger in scenario.triggers.values():
        for row in rows_that_end_early(trigger):
            yield f"the row of trigger {trigger.id} in [{row.section}] ends early"
        if any(has_stray_value(scenario, event) for event in trigger.events):
            yield f"an event of trigger {trigger.id} takes no value and has a huge one"
    for house in filter(lacks_nodes, scenario.houses.values()):
        yield f"{house.name} has fewer base nodes than its NodeCount"
    rules, types = scenario.rules, {each.id: each for each in map(scenario.type_of, scenario.objects)}.values()
    for kind in () if rules.stand_in else types:
        if kind.primary and "Projectile" not in rules.section(kind.primary):
            yield f"the weapon {kind.primary} of {kind.id} has no projectile"
    for section in (rules.section("General"), rules.section("AudioVisual"), *(each.section for each in types)):
        yield from (why for _, why in fatal_values(rules, scenario.engine.quirks, section))
    for building in dark_superweapons(scenario):
        yield f"the superweapon of {building.name} starts switched off"
    for side in dict.fromkeys(each.owner for each in objects_of_sides(scenario) if fate_of_sides(scenario) == "crash"):
        yield f"{side} has objects, though it is in a multiplayer game only if it is played"
    for circle in circles_of_cars(scenario):
        yield f"{circle[0].name} follows itself"
    if not scenario.grid.terrain_guessed and tiberium_on_bad_slopes(scenario).any():
        yield f"{scenario.profile.resource} lies on a slope that has no picture for it"


def counted_rows(trigger: Trigger) -> Iterator[tuple[Row, int, int]]:
    """Yield a trigger's rows of events and actions, each with how many entries it has and fields those take."""
    if row := trigger.events_row:
        yield row, len(trigger.events), sum(max(EVENT_FIELDS, 2 + len(event.params)) for event in trigger.events)
    if row := trigger.actions_row:
        yield row, len(trigger.actions), ACTION_FIELDS * len(trigger.actions)


def rows_that_end_early(trigger: Trigger) -> Iterator[Row]:
    """The game reads past the end of a row that promises more than it has. An action does without its waypoint."""
    for row, read, used in counted_rows(trigger):
        count, *fields = row.fields or ["0"]
        if read < atoi(count) or len(fields) < used - (row is trigger.actions_row):
            yield row


def has_stray_value(scenario: Scenario, event: Event) -> bool:
    """Say whether an event that has no use for a value has one that may crash the game all the same."""
    is_huge = event.value >= _STRAY_VALUE and event.code in scenario.profile.codec.number_codes
    if not is_huge or not scenario.engine.quirks.stray_event_value_crashes:
        return False
    return (call := decode(scenario, event)) is not None and not call.arguments


def fatal_values(rules: Rules, quirks: Quirks, section: Section) -> Iterator[tuple[Row, str]]:
    """Yield the rows of a section of the rules whose values the game can't work with, each with a clause on why."""
    divisors = {"LeptonsPerSightIncrease": (0,), "ShakeScreen": _HALVED_TO_ZERO if quirks.small_shake_crashes else ()}
    for key, values in divisors.items():
        if (row := section.row(key)) and section.get_int(key) in values:
            yield row, f"{key}={row.value} leads to a division by zero"
    types, most = section.row("DebrisTypes"), section.row("DebrisMaximums")
    has_debris = types and optional_name(types.value) and section.get_int("MaxDebris") > 0
    if types and has_debris and len(section.get_list("DebrisMaximums")) < len(section.get_list("DebrisTypes")):
        is_overridden = most != rules.base.section(section.name).row("DebrisMaximums")
        yield most if most and is_overridden else types, f"{section.name} has fewer DebrisMaximums than DebrisTypes"


def dark_superweapons(scenario: Scenario) -> list[PlacedObject]:
    """Return the buildings with a superweapon that start switched off, where that can crash a restart."""
    dark = (each for each in scenario.objects if not each.powered and scenario.engine.quirks.dark_superweapon_crashes)
    return [each for each in dark if optional_name(scenario.type_of(each).section.get_str("SuperWeapon"))]


def dreads_storms(scenario: Scenario, kind: ObjectType) -> bool:
    """Say whether one of a type can crash the game by being in the air as an ion storm breaks.

    Nearly everyone plays with CnCNet's patches, so the original game is assumed only where it is named as the engine.
    """
    is_at_risk = scenario.engine.quirks.storm_crashes_jumpjets and scenario.loaded_with.engine is not None
    return is_at_risk and kind.kind is Kind.INFANTRY and kind.locomotor is Locomotor.JUMPJET


def objects_of_sides(scenario: Scenario) -> Iterator[PlacedObject]:
    """Yield the objects of a multiplayer map that a side such as GDI owns."""
    owners = {each.owner for each in scenario.objects} if scenario.basic.multiplayer else ()
    sides = {name for name in owners if is_side(scenario.house(name))}
    return (each for each in scenario.objects if each.owner in sides)


def lacks_nodes(house: House) -> bool:
    return len(house.nodes) < house.section.get_int("NodeCount")


def circles_of_cars(scenario: Scenario) -> list[list[PlacedObject]]:
    units = [each for each in scenario.objects if each.kind is Kind.UNIT]
    trains = {str(place): [str(unit.follower)] for place, unit in enumerate(units) if unit.follower is not None}
    return [[units[int(place)] for place in circle] for circle in loops(trains)]


def tiberium_on_bad_slopes(scenario: Scenario) -> NDArray[np.bool_]:
    """Tiberium has pictures only for the four straight ramps."""
    cells: NDArray[np.bool_] = (scenario.grid.land == Land.TIBERIUM) & (scenario.grid.ramp > _LAST_STRAIGHT_RAMP)
    return cells
