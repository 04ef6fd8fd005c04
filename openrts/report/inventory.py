"""What the houses have, as text."""

from collections.abc import Iterator
from typing import Any

from openrts.analysis.inventory import Inventory
from openrts.english import counted
from openrts.terminal import inert
from openrts.triggers.trace import game_time

_HEADINGS = ("Name", "Type", "Description", "Cell", "Strength", "Mission", "Tag", "Team")
_STATES = {"running": "is running", "win": "has been won", "lose": "has been lost", "crash": "has crashed"}


def inventory_text(inventory: Inventory) -> str:
    lines = [f"At {game_time(inventory.frame)} (frame {inventory.frame}) the game {_STATES[inventory.outcome]}."]
    if inventory.unfired:
        lines.append(f"The trigger {inventory.unfired} has not fired.")
    for name, house in inventory.houses.items():
        objects = sorted(house["objects"], key=lambda each: (each["kind"] == "building", each["kind"], each["type"]))
        means = f"{house['credits']:,} credits, and {house['power']} power for a drain of {house['drain']}"
        lines += ["", f"{name} has {counted(len(objects), 'object')}, {means}."]
        if objects:
            lines += _aligned([_HEADINGS, *map(_row, objects)])
    return "\n".join(map(inert, lines))


def _row(facts: dict[str, Any]) -> tuple[str, ...]:
    cell = str(facts["cell"]) if facts["on_map"] else "off the map"
    return (
        *(facts["name"], facts["type"], facts["description"], cell),
        *(str(facts["strength"]), facts["mission"], facts["tag"], facts["team"]),
    )


def _aligned(rows: list[tuple[str, ...]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
