"""A computer house drains more power than it makes, so its defences are off.

A building with `Powered=yes` holds its fire while its house is short of power. A damaged plant gives less, and a
building that is switched off neither gives nor takes. In a mission the computer adds no plant of its own accord, so its
base nodes must cover their own drain. A house with no plant at all gets a note, since dead bases are made that way.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.english import listed
from openrts.formats.ini import Row
from openrts.scenario import House, Kind, ObjectType, PlacedObject

SEVERITY = Severity.WARNING
FIX = "Give the house another power plant, or mend a damaged one."
EXAMPLE = """
 [Structures]
 0=Nod,DYNAMO,128,58,45,0,None,0,0,1,0,0,None,None,None,0,0
 1=Nod,LAMP,256,54,45,0,None,0,0,1,0,0,None,None,None,0,0
 2=Nod,LAMP,256,54,47,0,None,0,0,1,0,0,None,None,None,0,0
+3=Nod,DYNAMO,256,58,49,0,None,0,0,1,0,0,None,None,None,0,0
 [LAMP]
 Powered=yes
 Primary=Cannon
 [Cannon]
 Damage=50
"""
_FULL_HEALTH = 256


class _Building(NamedTuple):
    row: Row
    kind: ObjectType
    power: int
    is_defence: bool  # it is armed, and needs power to fire


def find(survey: Survey) -> Iterator[Problem]:
    scenario, forces = survey.scenario, survey.forces
    for house in scenario.houses.values():
        if forces.is_played(house) or house.spawn is not None or house.name in forces.surrendering:
            continue
        if not _may_have_defences(survey, house):
            continue
        standing = [
            _standing(survey, each) for each in forces.placed(house) if each.kind is Kind.STRUCTURE and each.powered
        ]
        planned = list(_planned(survey, house)) if house.nodes and _builds(survey, house) else []
        finished = standing + planned
        if _balance(finished) >= 0 or not any(each.is_defence for each in finished) or _gets_power(survey, house):
            continue
        if _balance(standing) < 0 and any(each.is_defence for each in standing):
            row = next(each.row for each in standing if each.is_defence)
            has_plant = any(each.power > 0 for each in standing)
            yield Problem(
                row, f"{house.name} starts with {_shortfall(standing)}.", None if has_plant else Severity.NOTE
            )
        else:
            message = f"once its base nodes are built, {house.name} has {_shortfall(finished)}."
            yield Problem(
                _tipping_node(standing, planned), message, fix="Add a node for a power plant ahead of this one."
            )


def _may_have_defences(survey: Survey, house: House) -> bool:
    """This spares the reading of the many types of a house that has only scenery."""
    names = {each.type for each in survey.forces.placed(house)} | {node.type for node in house.nodes}
    return any(survey.scenario.rules.section(name).get_bool("Powered") for name in names)


def _standing(survey: Survey, placed: PlacedObject) -> _Building:
    kind = survey.scenario.type_of(placed)
    power = _power_of(kind)
    for upgrade in placed.upgrades:
        power += survey.scenario.rules.object_type(upgrade, Kind.STRUCTURE).power
    if power > 0 and placed.health < _FULL_HEALTH and not placed.repair:
        power = power * placed.health // _FULL_HEALTH
    return _Building(
        placed.row, kind, power, _needs_power(kind) and bool(survey.forces.reach_of(placed, in_the_air=True))
    )


def _power_of(kind: ObjectType) -> int:
    """A plant that soldiers can add to is taken to be full."""
    return kind.power + (kind.passengers and kind.passengers * kind.section.get_int("ExtraPower"))


def _needs_power(kind: ObjectType) -> bool:
    return kind.power < 0 and kind.section.get_bool("Powered")


def _builds(survey: Survey, house: House) -> bool:
    follows_nodes = survey.is_mission or survey.scenario.basic.section.get_bool("UseMPAIBaseNodes")
    return follows_nodes and any(each.factory is Kind.STRUCTURE for each in survey.forces.types(house))


def _planned(survey: Survey, house: House) -> Iterator[_Building]:
    """Yield the nodes that are not built as the game starts."""
    built = Counter(
        (name.lower(), each.cell) for each in survey.forces.placed(house) for name in (each.type, *each.upgrades)
    )
    for node in house.nodes:
        if built[node.type.lower(), node.cell]:
            built[node.type.lower(), node.cell] -= 1
        elif kind := survey.scenario.rules.find_type(node.type, Kind.STRUCTURE):
            yield _Building(
                node.row,
                kind,
                _power_of(kind),
                _needs_power(kind) and bool(survey.forces.range_of(kind, in_the_air=True)),
            )


def _gets_power(survey: Survey, house: House) -> bool:
    """Say whether the shortfall may be made up: with a gift, by a switch, or by a plan of the computer's own."""
    forces, scenario = survey.forces, survey.scenario
    if (
        any(each.power > 0 for each in forces.gifts(house))
        or survey.actions("auxiliary_power")
        or survey.steps("auxiliary_power")
    ):
        return True
    has_switch = any(
        each.tag and not each.powered and scenario.type_of(each).power > 0 for each in forces.placed(house)
    )
    plans = not survey.is_mission and not _builds(survey, house) and any(each.factory for each in forces.types(house))
    return has_switch or plans


def _balance(buildings: list[_Building]) -> int:
    return sum(each.power for each in buildings)


def _tipping_node(standing: list[_Building], planned: list[_Building]) -> Row:
    """Return the node from which the house is short for good."""
    balance = _balance(standing + planned)
    for node in reversed(planned):
        balance -= node.power
        if balance >= 0:
            return node.row
    return planned[0].row


def _shortfall(buildings: list[_Building]) -> str:
    output = sum(each.power for each in buildings if each.power > 0)
    defences = Counter(each.kind.id for each in buildings if each.is_defence)
    silent = listed(f"{count} {name}" for name, count in defences.items())
    return f"{output} power against a drain of {output - _balance(buildings)}, so its {silent} can't fire"
