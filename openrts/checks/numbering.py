"""Where a map's `[Houses]` numbers its houses otherwise than the game does."""

from openrts.formats.ini import Row
from openrts.scenario import Scenario
from openrts.scenario.parameters import Argument, Call

HOUSE_LIST = "the list of houses"  # the cause of all that follows from it
_KINDS = ("house", "any_house")


class Numbering:
    """An editor writes a house's place in the map's list. The game counts the rules' list first, and then the map's."""

    def __init__(self, scenario: Scenario) -> None:
        countries, starts = scenario.rules.countries, scenario.profile.starts
        name, rules = scenario.profile.country_list, scenario.rules
        rows, known = list(scenario.ini.section(name)), {row.value.lower() for row in rules.base.section(name)}
        if rules.stand_in or known.isdisjoint(row.value.lower() for row in rows):
            rows = []  # a list with none of the rules' houses only adds to theirs, and numbers nothing
        keys_count = all(row.key.isdecimal() for row in rows)
        places = {int(row.key) if keys_count else place: row for place, row in enumerate(rows)}
        self.misplaced: dict[int, Row] = {
            place: row
            for place, row in places.items()
            if countries.index(row.value) != place and starts.position(row.value) is None
        }

    def in_doubt(self, call: Call) -> Argument | None:
        """Return the call's house, if the map's list has another under its number than the game takes."""
        houses = (each for each in call.arguments if each.parameter.kind in _KINDS)
        return next((each for each in houses if each.value in self.misplaced), None) if self.misplaced else None

    def cause_of(self, argument: Argument) -> str | None:
        return HOUSE_LIST if argument.parameter.kind in _KINDS and argument.value in self.misplaced else None
