"""A computer house drains more power than it makes, so its defences are off.

A building with `Powered=yes` holds its fire, or drops its fence or its cloak, while its house is short of power. A
damaged plant gives less, and a building that is switched off neither gives nor takes. In a mission the computer adds no
plant of its own accord, so its base nodes must cover their own drain. It is a note if they make up the shortfall, if
the house has no yard to build them with, or if it has no plant at all. Dead bases are made that way, so a house with no
plant is reported only if it is an enemy that keeps its defences.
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
"""
_ADD_A_NODE = "Add a node for a power plant ahead of this one."
_FULL_HEALTH = 256
_GUARDS_UNARMED = ("LaserFencePost", "CloakGenerator", "GapGenerator")


class _Building(NamedTuple):
    row: Row
    name: str
    power: int
    is_defence: bool  # one that is off while its house is short of power


def find(survey: Survey) -> Iterator[Problem]:
    forces = survey.forces
    for house in survey.scenario.houses.values():
        is_judged = not forces.is_played(house) and house.spawn is None and house.name not in forces.surrendering
        problem = _shortage(survey, house) if is_judged and _may_have_defences(survey, house) else None
        if problem and not _gets_power(survey, house):
            yield problem


def _shortage(survey: Survey, house: House) -> Problem | None:
    placed = [each for each in survey.forces.placed(house) if each.kind is Kind.STRUCTURE and each.powered]
    standing, nodes = list(_standing(survey, placed)), list(_planned(survey, house))
    planned = nodes if nodes and _has_yard(survey, house) else []
    if _is_short(standing):
        row = next(each.row for each in standing if each.is_defence)
        message = f"{house.name} starts with {_shortfall(standing)}"
        if not _is_short(standing + planned) and _builds(survey, house):
            return Problem(row, f"{message} until it has built more.", Severity.NOTE)
        if any(each.power > 0 for each in standing + planned):
            return Problem(row, f"{message}.")
        defences = [each for each, building in zip(placed, standing, strict=True) if building.is_defence]
        return None if _is_dead_base(survey, house, defences) else Problem(row, f"{message}.", Severity.NOTE)
    if (survey.is_mission or planned) and _is_short(standing + nodes):
        message = f"once its base nodes are built, {house.name} has {_shortfall(standing + nodes)}."
        return Problem(_tipping_node(standing, nodes), message, None if planned else Severity.NOTE, _ADD_A_NODE)
    return None


def _is_dead_base(survey: Survey, house: House, defences: list[PlacedObject]) -> bool:
    if not survey.is_mission:
        return house.country.passive
    return survey.alliances.trusts_the_player(house) or all(map(survey.forces.is_acted_on, defences))


def _may_have_defences(survey: Survey, house: House) -> bool:
    """This spares the reading of the many types of a house that has only scenery."""
    names = {each.type for each in survey.forces.placed(house)} | {node.type for node in house.nodes}
    return any(survey.scenario.rules.section(name).get_bool("Powered") for name in names)


def _standing(survey: Survey, placed: list[PlacedObject]) -> Iterator[_Building]:
    alike: dict[tuple[str, ...], _Building] = {}
    for each in placed:
        if (parts := (each.type, *each.upgrades)) not in alike:
            alike[parts] = _building(survey, each.row, *survey.forces.parts(each))
        _, name, power, is_defence = alike[parts]
        if power > 0 and each.health < _FULL_HEALTH and not each.repair:
            power = power * each.health // _FULL_HEALTH
        yield _Building(each.row, name, power, is_defence)


def _planned(survey: Survey, house: House) -> Iterator[_Building]:
    """Yield the nodes that are not built as the game starts."""
    placed = survey.forces.placed(house) if house.nodes else ()
    built = Counter((name.lower(), each.cell) for each in placed for name in (each.type, *each.upgrades))
    for node in house.nodes:
        if built[node.type.lower(), node.cell]:
            built[node.type.lower(), node.cell] -= 1
        elif kind := survey.scenario.rules.find_type(node.type, Kind.STRUCTURE):
            yield _building(survey, node.row, kind)


def _building(survey: Survey, row: Row, kind: ObjectType, *upgrades: ObjectType) -> _Building:
    """A plant that soldiers can add to is taken to be full."""
    power = kind.power + sum(each.power for each in upgrades)
    if kind.passengers:
        power += kind.passengers * kind.section.get_int("ExtraPower")
    if kind.power >= 0 or not kind.section.get_bool("Powered"):
        return _Building(row, kind.id, power, is_defence=False)
    is_armed = any(survey.forces.range_of(each, in_the_air=True) for each in (kind, *upgrades))
    return _Building(row, kind.id, power, is_armed or any(map(kind.section.get_bool, _GUARDS_UNARMED)))


def _has_yard(survey: Survey, house: House) -> bool:
    follows_nodes = survey.is_mission or survey.scenario.basic.section.get_bool("UseMPAIBaseNodes")
    return follows_nodes and survey.forces.may_build(house)


def _builds(survey: Survey, house: House) -> bool:
    """Say whether a house is clever enough to produce, or is ever told to."""
    told = (call.house for _, call in survey.live_actions("begin_production"))
    is_clever = house.iq >= survey.scenario.rules.section("IQ").get_int("Production", 5)
    return is_clever or house in told or bool(survey.actions("auto_base_building") or survey.steps("begin_production"))


def _gets_power(survey: Survey, house: House) -> bool:
    """Say whether the shortfall may be made up: by an action, by a switch, or by a plan of the computer's own."""
    forces, type_of = survey.forces, survey.scenario.type_of
    is_given = any(each.power > 0 for each in forces.gifts(house))
    is_lent = bool(survey.actions("auxiliary_power") or survey.steps("auxiliary_power"))
    has_switch = any(each.tag and not each.powered and type_of(each).power > 0 for each in forces.placed(house))
    plans = not survey.is_mission and not _has_yard(survey, house) and forces.may_produce(house)
    return is_given or is_lent or has_switch or plans


def _balance(buildings: list[_Building]) -> int:
    return sum(each.power for each in buildings)


def _is_short(buildings: list[_Building]) -> bool:
    return _balance(buildings) < 0 and any(each.is_defence for each in buildings)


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
    defences = Counter(each.name for each in buildings if each.is_defence)
    dark = listed(f"{count} {name}" for name, count in defences.items())
    verb = "is" if defences.total() == 1 else "are"
    return f"{output} power against a drain of {output - _balance(buildings)}, so its {dark} {verb} off"
