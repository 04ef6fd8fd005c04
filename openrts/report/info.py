"""A map at a glance, for people and for scripts."""

from collections import Counter
from typing import Any

from openrts.english import listed
from openrts.scenario import House, Scenario
from openrts.terminal import inert

_COUNTED = {
    "triggers": "Triggers",
    "tags": "Tags",
    "cell_tags": "CellTags",
    "teams": "TeamTypes",
    "waypoints": "Waypoints",
    "units": "Units",
    "infantry": "Infantry",
    "structures": "Structures",
    "aircraft": "Aircraft",
}


def summarise(scenario: Scenario) -> dict[str, Any]:
    """Return what `info --format json` prints. The counts are of rows, whether or not the game can use them."""
    grid = scenario.grid
    owned = Counter(house.name for placed in scenario.objects if (house := scenario.house(placed.owner)))
    return {
        "name": scenario.name,
        "size": list(scenario.size),
        "theater": scenario.basic.theater,
        "multiplayer": scenario.basic.multiplayer,
        "firestorm": scenario.basic.firestorm,
        "engine": scenario.engine.name,
        "engine_title": scenario.engine.title,
        "game": str(scenario.game) if scenario.game else None,
        "stand_in_rules": scenario.rules.stand_in,
        "based_on": [file.path.name for file in scenario.ini.files[:-1]],
        "player": scenario.player.name if scenario.player and not scenario.basic.multiplayer else None,
        "houses": [_house(house, owned[house.name]) for house in scenario.houses.values()],
        "counts": {name: len(scenario.ini.section(section)) for name, section in _COUNTED.items()},
        "marked_rows": list(scenario.marked_rows),
        "marked_columns": list(scenario.marked_columns),
        "terrain": "flat" if not grid.has_tiles else "guessed" if grid.terrain_guessed else "tile files",
        "bridges": len(grid.bridges),
        "broken_bridges": sum(bool(bridge.fallen) for bridge in grid.bridges),
        "tunnels": len(grid.tunnels),
    }


def _house(house: House, objects: int) -> dict[str, Any]:
    return {
        "name": house.name,
        "country": house.country.name if house.spawn is None else None,
        "number": house.number,
        "player_control": house.player_control,
        "credits": house.credits,
        "objects": objects,
    }


def info_text(summary: dict[str, Any]) -> str:
    counts = summary["counts"]
    kind = "multiplayer map" if summary["multiplayer"] else "mission"
    width, height = summary["size"]
    terrain = {"flat": "flat and clear", "guessed": "guessed", "tile files": "from tile files"}[summary["terrain"]]
    broken = f" ({summary['broken_bridges']} broken)" if summary["broken_bridges"] else ""
    lines = [f"{axis} {', '.join(map(str, marks))}" for axis, marks in _marks(summary) if marks]
    facts = {
        "Map": f"{'Firestorm ' * summary['firestorm']}{kind}, {width} by {height}, {summary['theater'].lower()}",
        "Based on": ", ".join(summary["based_on"]),
        "Engine": f"{summary['engine']} ({summary['engine_title']})",
        "Rules": "stand-ins" if summary["stand_in_rules"] else summary["game"] or "as given",
        "Player": summary["player"] and _player_words(summary),
        "Houses": ", ".join(map(_house_words, summary["houses"])),
        "Scripting": _counted(counts, "triggers", "tags", "cell_tags", "teams", "waypoints"),
        "Objects": _counted(counts, "units", "infantry", "structures", "aircraft"),
        "Terrain": f"{terrain}; {_counted(summary, 'bridges')}{broken}, {_counted(summary, 'tunnels')}",
        "Lines": "; ".join(lines) or "none marked",
    }
    rows = [summary["name"], *(f"  {label:<10} {text}" for label, text in facts.items() if text)]
    return "\n".join(map(inert, rows))


def _player_words(summary: dict[str, Any]) -> str:
    player = summary["player"]
    others = [house["name"] for house in summary["houses"] if house["player_control"] and house["name"] != player]
    return f"{player}, who also commands {listed(others)}" if others else str(player)


def _house_words(house: dict[str, Any]) -> str:
    country = "" if house["country"] in (None, house["name"]) else f"{house['country']}, "
    return f"{house['name']} ({country}{house['number']})"


def _marks(summary: dict[str, Any]) -> list[tuple[str, list[int]]]:
    return [(_noun(axis, len(summary[f"marked_{axis}"])), summary[f"marked_{axis}"]) for axis in ("rows", "columns")]


def _counted(counts: dict[str, Any], *names: str) -> str:
    return ", ".join(f"{counts[name]} {_noun(name, counts[name])}" for name in names)


def _noun(plural: str, count: int) -> str:
    return (plural.removesuffix("s") if count == 1 else plural).replace("_", " ")
