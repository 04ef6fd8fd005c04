"""Which houses are in play on a map, and what each starts with."""

from openrts.formats import limits
from openrts.formats.errors import InputError
from openrts.formats.ini import Ini, Row, Section
from openrts.formats.values import atoi
from openrts.scenario.records import BaseNode, House
from openrts.scenario.rules import Rules

SPAWN_HOUSES = tuple(f"Spawn{position + 1}" for position in range(8))
FIRST_SPAWN_NUMBER = 50
_FIRST_PLAYER_AT_NUMBER = 4475
_MOST_NODES = 1000  # their keys have three digits
_SPAWN_POSITIONS = {
    spelling.lower(): position
    for position, name in enumerate(SPAWN_HOUSES)
    for spelling in (name, f"<Player @ {'ABCDEFGH'[position]}>")
}


def spawn_position(name: str) -> int | None:
    """The start position, 0 to 7, that an owner such as `Spawn1` stands for."""
    return _SPAWN_POSITIONS.get(name.lower())


def numbers_of(house: House) -> tuple[int, ...]:
    """Every number that names a house. A start position also answers to the one that it has in Yuri's Revenge."""
    return (house.number,) if house.spawn is None else (house.number, _FIRST_PLAYER_AT_NUMBER + house.spawn)


def read_houses(ini: Ini, rules: Rules, *, multiplayer: bool, spawns: list[int]) -> dict[str, House]:
    """The map's list; or the rules' if it has none or is for multiplayer; then a house for each start in `spawns`."""
    registry = rules.registry("Houses")
    if len(registry) > limits.HOUSES:
        raise InputError(ini.files[-1].path, f"has {len(registry):,} houses, and the limit is {limits.HOUSES:,}")
    listed: dict[str, Row | None] = {}
    for row in ini.section("Houses"):
        listed.setdefault(registry.ids[registry.index(row.value) or 0], row)
    if multiplayer or not listed:
        listed = dict.fromkeys(registry) | listed
    houses = {}
    for name, listing in listed.items():
        if not (spawns and spawn_position(name) is not None):
            houses[name] = _read_house(ini.section(name), rules, registry.index(name) or 0, listing)
    for position in spawns:
        name = SPAWN_HOUSES[position]
        houses[name] = _read_house(ini.section(name), rules, FIRST_SPAWN_NUMBER + position, None, position)
    return houses


def _read_house(section: Section, rules: Rules, number: int, row: Row | None, spawn: int | None = None) -> House:
    country = rules.section(section.name)
    acts_like = rules.registry("Houses").index(section.get_str("ActsLike"))
    if acts_like is None:
        acts_like = section.get_int("ActsLike", number if spawn is None else 0)
    return House(
        name=section.name,
        number=number,
        credits=section.get_int("Credits") * 100,
        allies=section.get_list("Allies"),
        edge=section.get_str("Edge", "North").title(),
        iq=section.get_int("IQ"),
        tech_level=section.get_int("TechLevel", 1 if row else 10),
        player_control=section.get_bool("PlayerControl"),
        acts_like=acts_like,
        side=country.get_str("Side"),
        color=country.get_str("Color"),
        nodes=_read_nodes(section),
        spawn=spawn,
        section=section,
        row=row,
    )


def _read_nodes(section: Section) -> tuple[BaseNode, ...]:
    nodes = []
    for index in range(min(section.get_int("NodeCount"), _MOST_NODES)):
        if row := section.row(f"{index:03}"):
            type_name, x, y = (*row.fields, "", "", "")[:3]
            nodes.append(BaseNode(type_name, (atoi(x), atoi(y)), row))
    return tuple(nodes)
