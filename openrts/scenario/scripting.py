"""This module reads a map's triggers, events, actions, tags and cell tags from their rows."""

from dataclasses import dataclass

from openrts.formats import limits
from openrts.formats.errors import InputError
from openrts.formats.ini import Ini, Row
from openrts.formats.values import atoi, optional_name, waypoint_number
from openrts.scenario.codec import RowCodec
from openrts.scenario.records import Cell, Rect
from openrts.scenario.world import cell_from_number

EVENT_FIELDS, ACTION_FIELDS = 3, 8
SHORTEST_ID = 3
_NO_RECT, _ZEROS = Rect(0, 0, 0, 0), ["0"] * 4


@dataclass(frozen=True, slots=True)
class Event:
    number: int
    code: int  # the parameter code, by which the game's `RowCodec` tells what `text` holds
    value: int
    text: str
    params: tuple[str, ...]  # the fields after the code, as written
    position: int  # on its row, from 0
    row: Row


@dataclass(frozen=True, slots=True)
class Action:
    number: int
    code: int  # the parameter code, which also says whether the last field is `waypoint` or `time`
    value: int
    text: str
    rect: Rect
    waypoint: int | None
    time: int
    params: tuple[str, ...]  # the six fields after the code, as written; fewer on a row that is cut short
    position: int
    row: Row

    @property
    def by_position(self) -> bool:
        """When `text` is too short for an ID, it is read as a position in the game's list."""
        return len(self.text) < SHORTEST_ID


@dataclass(frozen=True, slots=True)
class Trigger:
    id: str
    name: str
    owner: str  # may be <none>, which `Scenario.owner_of` understands
    linked: str | None
    disabled: bool
    easy: bool
    normal: bool
    hard: bool
    transferable: bool
    events: tuple[Event, ...]  # in the order written; the game examines them last to first
    actions: tuple[Action, ...]
    row: Row
    events_row: Row | None
    actions_row: Row | None


@dataclass(frozen=True, slots=True)
class Tag:
    id: str
    name: str
    persistence: int  # 0 volatile, 1 semi-persistent, 2 persistent
    trigger: str | None
    row: Row


@dataclass(frozen=True, slots=True)
class CellTag:
    cell: Cell
    tag: str | None
    row: Row


def read_triggers(ini: Ini, codec: RowCodec) -> dict[str, Trigger]:
    events, actions = ini.section("Events"), ini.section("Actions")
    triggers = {}
    items, letters = 0, ini.dialect.waypoint_letters
    for row in ini.section("Triggers"):
        fields = row.fields
        owner, linked, name, *flags = fields + ["<none>", "<none>", "", "0", "1", "1", "1", "0"][len(fields) :]
        disabled, easy, normal, hard, transferable = (atoi(flag) != 0 for flag in flags[:5])
        events_row, actions_row = events.row(row.key), actions.row(row.key)
        trigger = triggers[row.key] = Trigger(
            id=row.key,
            name=name,
            owner=owner,
            linked=optional_name(linked),
            disabled=disabled,
            easy=easy,
            normal=normal,
            hard=hard,
            transferable=transferable,
            events=_read_events(events_row, codec) if events_row else (),
            actions=_read_actions(actions_row, codec, letters) if actions_row else (),
            row=row,
            events_row=events_row,
            actions_row=actions_row,
        )
        items += len(trigger.events) + len(trigger.actions)
        if items > limits.SCRIPTING_ITEMS:
            raise InputError(row.file, f"has more than {limits.SCRIPTING_ITEMS:,} events and actions", row.line)
    return triggers


def _counted_fields(row: Row) -> tuple[int, list[str]]:
    if row.value.count(",") >= limits.ROW_FIELDS:
        raise InputError(row.file, f"this row has more than {limits.ROW_FIELDS:,} fields, the limit", row.line)
    count, *fields = row.fields or ["0"]
    return atoi(count), fields


def _read_events(row: Row, codec: RowCodec) -> tuple[Event, ...]:
    """Read as many events as the row both promises and begins."""
    count, fields = _counted_fields(row)
    events: list[Event] = []
    at = 0
    while len(events) < count and at < len(fields):
        number, code, text = (*fields[at : at + EVENT_FIELDS], "0", "0")[:EVENT_FIELDS]
        end = at + EVENT_FIELDS + codec.extra_event_fields.get(atoi(code), 0)
        events.append(Event(atoi(number), atoi(code), atoi(text), text, tuple(fields[at + 2 : end]), len(events), row))
        at = end
    return tuple(events)


def _read_actions(row: Row, codec: RowCodec, letters: int) -> tuple[Action, ...]:
    """Read as many actions as the row both promises and begins."""
    count, fields = _counted_fields(row)
    actions = []
    for position, at in enumerate(range(0, min(len(fields), count * ACTION_FIELDS), ACTION_FIELDS)):
        written = fields[at : at + ACTION_FIELDS]
        number, code_text, text, *corners, last = written + [*"0000000A"][len(written) :]
        code = atoi(code_text)
        rect = _NO_RECT if corners == _ZEROS else Rect(*map(atoi, corners))
        waypoint, time = (None, atoi(last)) if code in codec.number_last_codes else (waypoint_number(last, letters), 0)
        params = tuple(written[2:])
        actions.append(Action(atoi(number), code, atoi(text), text, rect, waypoint, time, params, position, row))
    return tuple(actions)


def read_tags(ini: Ini) -> dict[str, Tag]:
    tags = {}
    for row in ini.section("Tags"):
        persistence, name, trigger = (*row.fields, "", "", "")[:3]
        tags[row.key] = Tag(row.key, name, atoi(persistence), optional_name(trigger), row)
    return tags


def read_cell_tags(ini: Ini, ini_format: int) -> tuple[CellTag, ...]:
    return tuple(
        CellTag(cell_from_number(atoi(row.key), ini_format), optional_name(row.value), row)
        for row in ini.section("CellTags")
    )
