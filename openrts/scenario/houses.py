"""These functions read which countries the rules have, which houses are in play, and what each house starts with."""

from openrts.formats import limits
from openrts.formats.errors import InputError
from openrts.formats.ini import Ini, Row, Section
from openrts.formats.values import atoi
from openrts.scenario.records import BaseNode, Country, House
from openrts.scenario.rules import Rules

_MOST_NODES = 1000  # their keys have three digits
_NO_NUMBER = -2  # no parameter names this country, as -1 means any house


def read_houses(ini: Ini, rules: Rules, *, multiplayer: bool, spawns: list[int]) -> dict[str, House]:
    """Return the map's houses, and then one for each start position in `spawns`.

    Every country of the rules is a house too where the map lists none, or is for multiplayer.
    """
    countries, starts = rules.countries, rules.profile.starts
    count = max(len(countries), len(ini.section("Houses")))
    if count > limits.HOUSES:
        raise InputError(ini.files[-1].path, f"has {count:,} houses, and the limit is {limits.HOUSES:,}")
    listed: dict[str, Row | None] = {}
    for row in ini.section("Houses"):
        listed.setdefault(countries.spelling(row.value), row)
    if multiplayer or not listed:
        listed = dict.fromkeys(countries) | listed
    houses = {}
    for name, listing in listed.items():
        if not (spawns and starts.position(name) is not None):
            houses[name] = _read_house(ini.section(name), rules, _country_of(ini.section(name), rules), listing)
    for position in spawns:
        name = starts.names[position]
        country = _read_country(rules.section(name), starts.numbers(position)[0])
        houses[name] = _read_house(ini.section(name), rules, country, None, position)
    return houses


def _country_of(house: Section, rules: Rules) -> Country:
    key = rules.profile.country_key
    name = rules.countries.spelling(house.get_str(key, house.name) if key else house.name)
    number = rules.countries.index(name)
    return _read_country(rules.section(name), _NO_NUMBER if number is None else number)


def _read_country(section: Section, number: int) -> Country:
    return Country(
        name=section.name,
        number=number,
        side=section.get_str("Side"),
        color=section.get_str("Color"),
        passive=section.get_bool("MultiplayPassive"),
        section=section,
    )


def _read_house(section: Section, rules: Rules, country: Country, row: Row | None, spawn: int | None = None) -> House:
    acts_like = rules.countries.index(section.get_str("ActsLike"))
    if acts_like is None:
        acts_like = section.get_int("ActsLike", country.number if spawn is None else 0)
    return House(
        name=section.name,
        number=country.number,
        credits=section.get_int("Credits") * 100,
        allies=section.get_list("Allies"),
        edge=section.get_str("Edge", "North").title(),
        iq=section.get_int("IQ"),
        tech_level=section.get_int("TechLevel", 1 if row else 10),
        player_control=section.get_bool("PlayerControl"),
        acts_like=acts_like,
        side=country.side,
        color=country.color,
        nodes=_read_nodes(section),
        spawn=spawn,
        section=section,
        row=row,
        country=country,
    )


def _read_nodes(section: Section) -> tuple[BaseNode, ...]:
    nodes = []
    for index in range(min(section.get_int("NodeCount"), _MOST_NODES)):
        if row := section.row(f"{index:03}"):
            type_name, x, y = (*row.fields, "", "", "")[:3]
            nodes.append(BaseNode(type_name, (atoi(x), atoi(y)), row))
    return tuple(nodes)
