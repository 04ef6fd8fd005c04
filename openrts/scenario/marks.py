"""A map's cell tags mark rows and columns for the line-crossing events. The game marks them once, on loading."""

from __future__ import annotations

from typing import TYPE_CHECKING

from openrts.scenario.meanings import Condition

if TYPE_CHECKING:
    from openrts.scenario.scenario import Scenario


def find_marks(scenario: Scenario) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Return the marked rows and columns. A tag that watches for both crossings draws only its row."""
    watch_rows = _watchers(scenario, Condition.ENTRY_ON_ROW)
    watch_columns = _watchers(scenario, Condition.ENTRY_ON_COLUMN)
    rows, columns = set(), set()
    if watch_rows or watch_columns:
        for (x, y), tag in scenario.tagged_cells.items():
            trigger = scenario.trigger(tag.trigger)
            if trigger and trigger.id in watch_rows:
                rows.add(y)
            elif trigger and trigger.id in watch_columns:
                columns.add(x)
    return tuple(sorted(rows)), tuple(sorted(columns))


def _watchers(scenario: Scenario, condition: Condition) -> set[str]:
    """Return the triggers that have such an event or link to one that has. Going backwards visits each only once."""
    numbers = {number for number, spec in scenario.engine.events.items() if spec.condition is condition}
    triggers = scenario.triggers.values()
    waiting = [trigger.id for trigger in triggers if any(event.number in numbers for event in trigger.events)]
    linked_from: dict[str, list[str]] = {}
    for trigger in triggers if waiting else ():
        if linked := scenario.trigger(trigger.linked):
            linked_from.setdefault(linked.id, []).append(trigger.id)
    found = set()
    while waiting:
        found.add(trigger_id := waiting.pop())
        waiting += linked_from.pop(trigger_id, ())
    return found


def rows_that_skip_the_column(scenario: Scenario) -> frozenset[int]:
    """Return the marked rows on which no column is heard. On the other marked rows, under the quirk, every column is.

    The scan of a row leaves the game looking at the row's last cell, and it reads the column's mark there.
    """
    quirks, last = scenario.engine.quirks, sum(scenario.size) - 1
    if not quirks.crossing_cell_hides_column or last in scenario.marked_columns:
        return frozenset()
    if quirks.rows_end_on_shared_cell and scenario.marked_columns:  # drawing any column marks that cell
        return frozenset(y for y in scenario.marked_rows if scenario.on_playfield((last, y)))
    return frozenset(scenario.marked_rows)
