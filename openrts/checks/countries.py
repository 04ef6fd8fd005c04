"""In a game with countries, objects name houses, while triggers, teams and house parameters name countries."""

from collections.abc import Iterator

from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.wording import named
from openrts.formats.ini import Row
from openrts.scenario import House, Scenario, Trigger
from openrts.scenario.parameters import Item, spec_of


def needs_its_owner(scenario: Scenario, trigger: Trigger) -> bool:
    """A trigger whose country has no house runs all the same, unless it tests or acts for that house."""
    items: list[Item] = [*trigger.events, *trigger.actions]
    specs = filter(None, (spec_of(scenario, item) for item in items))
    return any("{owner}" in spec.phrase or "house" in spec.attaches for spec in specs)


def is_no_country(scenario: Scenario, name: str) -> bool:
    """Say whether a trigger's or a team's owner is a name that the game can't look up."""
    is_special = name.lower() == "<none>" or scenario.profile.starts.position(name) is not None
    return bool(scenario.profile.country_key) and not is_special and scenario.rules.country_named(name) is None


def broken_countries(scenario: Scenario) -> Iterator[Problem | Gap]:
    if not scenario.profile.country_key:
        return
    if scenario.rules.stand_in and not (scenario.is_mission and scenario.rules.knows_countries):
        yield Gap.RULES
        return
    if scenario.is_mission:
        yield from _in_houses(scenario)
        yield from _in_objects(scenario)
    for trigger in scenario.triggers.values():
        if is_no_country(scenario, trigger.owner):
            yield _not_a_country(scenario, trigger.row, named(trigger), trigger.owner, "which can crash the game")
    for team in scenario.teams.values():
        if (row := team.section.row("House")) and is_no_country(scenario, row.value):
            yield _not_a_country(scenario, row, named(team), row.value, "so the team has no house")


def _in_houses(scenario: Scenario) -> Iterator[Problem]:
    rules, key = scenario.rules, scenario.profile.country_key or ""
    first: dict[int, House] = {}
    for house in (each for each in scenario.houses.values() if each.row):
        row, country = house.section.row(key), house.country
        where = row or house.section.header or house.row
        assert where
        if row is None:
            yield Problem(where, f"{house.name} has no {key}, so the game makes it a house of {country.name}.")
        elif country.name not in rules.listed_countries:
            message = f"{house.name} is of {row.value}, which is not in [Countries], so it gets a country with no side."
            yield Problem(row, message, fix=f"Add {row.value} to the map's [Countries], or name one that is there.")
        elif (earlier := first.setdefault(country.number, house)) is not house:
            message = f"{house.name} is of {country.name}, as {earlier.name} is, so no trigger or team can name it."
            yield Problem(row, message, fix="Give each house a country of its own.")
        if (
            (parent := country.section.row("ParentCountry"))
            and country.parent
            and not rules.country_named(parent.value)
        ):
            message = f"{country.name} has {parent.value} as its parent, which is no country, so it can build nothing."
            yield Problem(parent, message)


def _in_objects(scenario: Scenario) -> Iterator[Problem]:
    names = {name.lower() for name in scenario.houses}
    for placed in scenario.objects:
        if placed.owner.lower() not in names and (house := scenario.house_of(placed.owner)):
            message = f"this object belongs to {placed.owner}, a country and not a house, so the game leaves it out."
            yield Problem(placed.row, message, fix=f"Give it to {house.name}.", cause=f"country {placed.owner}")


def _not_a_country(scenario: Scenario, row: Row, what: str, owner: str, effect: str) -> Problem:
    house = scenario.house(owner)
    kind = "a house and not a country" if house else "no country of the rules or the map"
    fix = f"Give it to {house.country.name}, the country of that house." if house else None
    return Problem(row, f"{what} belongs to {owner}, {kind}, {effect}.", Severity.WARNING, fix, f"no country {owner}")
