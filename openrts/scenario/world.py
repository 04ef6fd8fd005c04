"""These functions read a map's settings, waypoints, objects, variables and tunnels."""

from collections.abc import Callable
from itertools import takewhile

from openrts.formats import limits
from openrts.formats.errors import InputError
from openrts.formats.ini import BLANKS, Ini, Row, Section
from openrts.formats.values import atoi, optional_name
from openrts.scenario.records import Basic, Cell, Kind, PlacedObject, Rect, TerrainObject, Tunnel, Variable, Waypoint

CURRENT_FORMAT = 4


def row_length(ini_format: int) -> int:
    """A cell written as one number is x plus y times this."""
    return 1000 if ini_format >= CURRENT_FORMAT else 128


def cell_from_number(number: int, ini_format: int = CURRENT_FORMAT) -> Cell:
    y, x = divmod(number, row_length(ini_format))
    return x, y


def read_basic(ini: Ini, default_theater: str, *, multiplayer: bool, expansion: bool) -> Basic:
    basic, map_section = ini.section("Basic"), ini.section("Map")
    size = _read_size(ini)
    local_size = map_section.get_ints("LocalSize")
    return Basic(
        name=basic.get_str("Name"),
        player=optional_name(basic.get_str("Player")),
        multiplayer=multiplayer,
        firestorm=expansion,
        ini_format=basic.get_int("NewINIFormat", CURRENT_FORMAT),
        ignore_global_ai_triggers=basic.get_bool("IgnoreGlobalAITriggers"),
        home_cell=basic.get_int("HomeCell", 98),
        theater=map_section.get_str("Theater", default_theater).upper(),
        size=size,
        local_size=Rect(*local_size[:4]) if len(local_size) >= 4 else size,
        section=basic,
        map_section=map_section,
    )


def _read_size(ini: Ini) -> Rect:
    section = ini.section("Map")
    if section.header is None:
        for file in ini.files:
            for name, blocks in file.blocks.items():
                if name.strip(BLANKS).lower() == "map":
                    raise InputError(file.path, f"the game reads only [Map], spelled so, not [{name}]", blocks[0].line)
        raise InputError(ini.files[-1].path, "has no [Map] section: it is not a map, or it is cut short")
    row = section.row("Size")
    if row is None:
        raise InputError(section.header.file, "[Map] has no Size; the game minds the case of keys", section.header.line)
    numbers = section.get_ints("Size")
    if len(numbers) < 4 or min(numbers[2:4]) < 1:
        raise InputError(row.file, "Size must be 0,0,width,height, with a width and height above zero", row.line)
    size = Rect(*numbers[:4])
    if size.width + size.height > limits.MAP_SIDE:
        cause = f"the map is {size.width} by {size.height}, and the two may add up to {limits.MAP_SIDE} at most"
        raise InputError(row.file, cause, row.line)
    return size


def read_waypoints(ini: Ini, ini_format: int) -> dict[int, Waypoint]:
    """The game asks for each waypoint by its plain number, so it never finds a key such as `07`."""
    waypoints = {}
    for row in ini.section("Waypoints"):
        number, cell = atoi(row.key), atoi(row.value)
        if row.key == str(number) and number >= 0 and cell > 0:
            waypoints[number] = Waypoint(number, cell_from_number(cell, ini_format), row)
    return waypoints


def read_terrain(ini: Ini, ini_format: int) -> tuple[TerrainObject, ...]:
    return tuple(
        [TerrainObject(row.value, cell_from_number(atoi(row.key), ini_format), row) for row in ini.section("Terrain")]
    )


def read_variables(section: Section) -> dict[int, Variable]:
    variables = {}
    for row in section:
        name, initial = (*row.fields, "", "")[:2]
        variables[atoi(row.key)] = Variable(atoi(row.key), name, atoi(initial) != 0, row, atoi(initial))
    return variables


def read_tunnels(ini: Ini) -> tuple[Tunnel, ...]:
    tunnels = []
    for row in ini.section("Tubes"):
        numbers = [atoi(field) for field in row.fields[: limits.ROW_FIELDS]]
        x, y, facing, exit_x, exit_y = (*numbers[:5], 0, 0, 0, 0, 0)[:5]
        directions = tuple(takewhile(lambda direction: 0 <= direction < 8, numbers[5:]))
        tunnels.append(Tunnel((x, y), (exit_x, exit_y), facing % 8, directions, row))
    return tuple(tunnels)


def _flag(text: str) -> bool:
    return atoi(text) != 0


def _follower(text: str) -> int | None:
    return atoi(text) if atoi(text) >= 0 else None


# What follows owner, type, health, x and y on each kind of row. A field that we don't keep has no name.
_LAYOUTS = {
    Kind.UNIT: "facing mission tag veterancy group on_bridge follower recruitable autocreate_recruitable",
    Kind.AIRCRAFT: "facing mission tag veterancy group recruitable autocreate_recruitable",
    Kind.INFANTRY: "sub_cell mission facing tag veterancy group on_bridge recruitable autocreate_recruitable",
    Kind.STRUCTURE: "facing tag sellable rebuild powered - - - - - repair",
}
_READERS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(("facing", "sub_cell", "veterancy", "group"), atoi),
    **dict.fromkeys(("on_bridge", "recruitable", "autocreate_recruitable"), _flag),
    **dict.fromkeys(("powered", "sellable", "rebuild", "repair"), _flag),
    "mission": str,
    "tag": optional_name,
    "follower": _follower,
}
_UPGRADE_COUNT, _UPGRADES = 5, slice(7, 10)


def read_objects(ini: Ini, ini_format: int) -> tuple[PlacedObject, ...]:
    """Read the objects in the order that the game creates them: vehicles, aircraft, infantry, structures."""
    objects = []
    for kind in _LAYOUTS:
        states: dict[tuple[str, ...], dict[str, object]] = {}  # most rows of a map end alike
        for row in ini.section(kind):
            owner, type_name, health, cell, rest = _split_object(row, ini_format)
            if rest not in states:
                states[rest] = _read_state(kind, rest)
            name = f"{row.section}:{row.key}"
            objects.append(PlacedObject(name, kind, owner, type_name, health, cell, row=row, **states[rest]))  # type: ignore[arg-type]
    return tuple(objects)


def _split_object(row: Row, ini_format: int) -> tuple[str, str, int, Cell, tuple[str, ...]]:
    fields = row.fields
    owner, type_name, health, x, y = fields[:5] + ["", "", "256", "0", "0"][len(fields) :]
    if ini_format < CURRENT_FORMAT:
        return owner, type_name, atoi(health), cell_from_number(atoi(x), ini_format), tuple(fields[4:])
    return owner, type_name, atoi(health), (atoi(x), atoi(y)), tuple(fields[5:])


def _read_state(kind: Kind, fields: tuple[str, ...]) -> dict[str, object]:
    state: dict[str, object] = {"facing": 0, "tag": None}
    for name, text in zip(_LAYOUTS[kind].split(), fields, strict=False):
        if name in _READERS:
            state[name] = _READERS[name](text)
    if kind is Kind.STRUCTURE and len(fields) > _UPGRADE_COUNT:
        fitted = fields[_UPGRADES][: max(0, atoi(fields[_UPGRADE_COUNT]))]
        state["upgrades"] = tuple(filter(optional_name, fitted))
    return state
