"""The cells, rows, columns and zones that tags listen to."""

from typing import NamedTuple

from openrts.generic.cells.lookup import Scope, TriggerLookup
from openrts.scenario import Cell, Scenario
from openrts.scenario.marks import rows_that_skip_the_column
from openrts.triggers.logic import Logic
from openrts.triggers.tags import LiveTag

EVENTS: dict[Scope, str] = {
    "cell": "entered_by",
    "row": "crosses_row",
    "column": "crosses_column",
    "zone": "zone_entry",
}
OVERFLOWN = "entered_or_overflown"


class Listener(NamedTuple):
    tag: LiveTag
    cell: Cell


class Listeners:
    """These are the places where an arrival can be heard. The game draws its lines once, and so they never change."""

    def __init__(self, scenario: Scenario, logic: Logic) -> None:
        self.marked_rows = frozenset(scenario.marked_rows)
        self.marked_columns = frozenset(scenario.marked_columns)
        self.hiding_rows = rows_that_skip_the_column(scenario)
        self.hears_flight = any(OVERFLOWN in tag.watches for tag in logic.cell_tags.values())
        # The last of a tag's cells decides its zone.
        zones = {tag: Listener(tag, cell) for cell, tag in logic.cell_tags.items() if EVENTS["zone"] in tag.watches}
        self.zones = sorted(zones.values(), key=lambda zone: zone.tag.serial)

        self.lookup: TriggerLookup[Listener] = TriggerLookup()
        for cell, tag in sorted(logic.cell_tags.items()):
            listener = Listener(tag, cell)
            self.lookup.add("cell", cell, listener)
            if EVENTS["row"] in tag.watches and cell[1] in self.marked_rows:
                self.lookup.add("row", cell, listener)
            if EVENTS["column"] in tag.watches:
                self.lookup.add("column", cell, listener)
        for zone in self.zones:
            self.lookup.add("zone", zone.cell, zone)
        ignores_stealth = scenario.rules.section("General").get_bool("CellTagsIgnoreStealth", True)
        self.hears_cloaked = logic.quirks.reads_event_settings and not ignores_stealth
