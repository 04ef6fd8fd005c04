"""The rows and columns that crossing tags listen on."""

from collections import defaultdict
from typing import NamedTuple

from openrts.analysis.causes.wiring import Wiring
from openrts.scenario import Cell, Tag, Trigger
from openrts.scenario.parameters import Call


class CrossingLine(NamedTuple):
    tag: Tag
    is_column: bool
    number: int
    cells: list[Cell]  # those of the tag that lie on it
    events: list[tuple[Trigger, Call]]  # those of the tag's chain that wait for it

    @property
    def name(self) -> str:
        return f"{'column' if self.is_column else 'row'} {self.number}"


def find_lines(wiring: Wiring) -> list[CrossingLine]:
    scenario, lines = wiring.scenario, []
    drawn = (False, "crosses_row", scenario.marked_rows), (True, "crosses_column", scenario.marked_columns)
    for key, cells in wiring.cells.items():
        tag = scenario.tags[key]
        for is_column, slug, marked in drawn:
            if slug in wiring.watches(tag):
                by_number = defaultdict(list)
                for cell in cells:
                    by_number[cell[0 if is_column else 1]].append(cell)
                events = events_of(wiring, tag, slug)
                lines += [
                    CrossingLine(tag, is_column, at, on_it, events) for at, on_it in by_number.items() if at in marked
                ]
    return lines


def events_of(wiring: Wiring, tag: Tag, slug: str) -> list[tuple[Trigger, Call]]:
    chain = wiring.nearest_links(tag)
    return [(trigger, call) for trigger in chain for call in wiring.events[trigger.id] if call.spec.slug == slug]
