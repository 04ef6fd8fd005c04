"""These functions read which countries the rules have, which houses are in play, and what each house starts with."""

from collections.abc import Sequence
from dataclasses import replace

from openrts.formats import limits
from openrts.formats.errors import InputError
from openrts.formats.ini import Ini, Row, Section
from openrts.formats.values import atoi, optional_name
from openrts.scenario.lobby import Seat
from openrts.scenario.records import BaseNode, Country, House
from openrts.scenario.rules import Rules

_MOST_NODES = 1000  # their keys have three digits
_NO_NUMBER = -2  # no parameter names this country, as -1 means any house


def read_houses(ini: Ini, rules: Rules, *, multiplayer: bool, seats: Sequence[Seat]) -> dict[str, House]:
    """Return the map's houses, and then one for the start position of each seat.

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
        by_key = listing is not None and not multiplayer
        if not (seats and starts.position(name) is not None):
            houses[name] = _read_house(ini.section(name), rules, _country_of(ini.section(name), rules, by_key), listing)
    for seat in seats:
        section = ini.section(starts.names[seat.position])
        number = _acts_like(section, rules, 0) if seat.country is None else seat.country
        house = _read_house(section, rules, _read_country(rules.section(countries.at(number) or ""), number), None)
        own_number = starts.numbers(seat.position)[0]
        houses[section.name] = replace(house, number=own_number, acts_like=number, spawn=seat.position)
    return houses


def _acts_like(house: Section, rules: Rules, default: int) -> int:
    named = rules.countries.index(house.get_str("ActsLike"))
    return house.get_int("ActsLike", default) if named is None else named


def _country_of(house: Section, rules: Rules, by_key: bool) -> Country:
    """In a game with countries, a mission's house that names none is of the first. Any other is its own country."""
    name = house.name
    if key := rules.profile.country_key:
        name = house.get_str(key, (rules.countries.at(0) if by_key else None) or name)
    name = rules.country_named(name) or name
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
        parent=optional_name(section.get_str("ParentCountry")),
    )


def _read_house(section: Section, rules: Rules, country: Country, row: Row | None) -> House:
    parent = rules.countries.index(rules.country_named(country.parent or "") or "")
    return House(
        name=section.name,
        number=country.number,
        credits=section.get_int("Credits") * 100,
        allies=section.get_list("Allies"),
        edge=section.get_str("Edge", "North").title(),
        iq=section.get_int("IQ"),
        tech_level=section.get_int("TechLevel", 1 if row else 10),
        player_control=section.get_bool("PlayerControl"),
        acts_like=_acts_like(section, rules, country.number if parent is None else parent),
        side=country.side,
        color=country.color,
        nodes=_read_nodes(section),
        spawn=None,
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
