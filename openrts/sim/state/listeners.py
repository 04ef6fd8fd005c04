"""The rows, columns and zones that tags listen to."""

from collections import defaultdict

from openrts.scenario import Cell, Scenario
from openrts.triggers.logic import Logic


class Listeners:
    """These are the places where an arrival can be heard. The game draws its lines once, and so they never change."""

    def __init__(self, scenario: Scenario, logic: Logic) -> None:
        self.rows: dict[int, list[Cell]] = {row: [] for row in scenario.marked_rows}
        self.columns: dict[int, list[Cell]] = defaultdict(list)
        self.marked_columns = frozenset(scenario.marked_columns)
        self.last_column = sum(scenario.size) - 1
        zones = {}
        for cell, tag in logic.cell_tags.items():
            if "zone_entry" in tag.watches:
                zones[tag] = cell  # the last of its cells decides the zone
        self.zones = sorted(zones.items(), key=lambda zone: zone[0].serial)
        for (x, y), tag in sorted(logic.cell_tags.items()):
            if "crosses_row" in tag.watches and y in self.rows:
                self.rows[y].append((x, y))
            if "crosses_column" in tag.watches:
                self.columns[x].append((x, y))
        ignores_stealth = scenario.rules.section("General").get_bool("CellTagsIgnoreStealth", True)
        self.hears_cloaked = logic.quirks.reads_event_settings and not ignores_stealth
