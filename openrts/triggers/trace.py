"""The trace: what happened in a run, as records on the event bus."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from openrts.generic.bus import EventBus
from openrts.triggers.stateful import Stateful

FRAMES_PER_SECOND = 15
KINDS = (
    *("fired", "action", "variable", "flagged", "crash", "end", "unsupported", "note", "quirk"),
    *("order", "order_failed", "entered", "team", "step", "storm", "bridge", "defeated", "launched"),
    *("built", "deployed", "captured", "sold", "destroyed", "left", "crate"),
)


@dataclass(frozen=True, slots=True)
class Record:
    """A record is one line of the trace. `record["trigger"]` reads a field, and docs/running.md lists the fields."""

    frame: int
    kind: str
    fields: dict[str, Any]

    def __getitem__(self, name: str) -> Any:
        return self.fields[name]

    def as_dict(self) -> dict[str, Any]:
        return {"frame": self.frame, "kind": self.kind, **self.fields}


class GameCrashError(Exception):
    """The game would crash or hang here. It ends the run, as an outcome and not as a failure of ours."""

    def __init__(self, reason: str, trigger: str | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.trigger = trigger


class Trace(Stateful):
    """The trace keeps the frame number, and publishes each record under its kind and under `Record`."""

    CONTAINERS = ("_said",)
    UNHASHED = frozenset({"bus"})

    def __init__(self) -> None:
        self.frame = 0
        self.bus = EventBus()
        self._said: set[Hashable] = set()

    def emit(self, kind: str, /, **fields: Any) -> None:
        record, bus = Record(self.frame, kind, fields), self.bus
        bus.publish(Record, record)
        bus.publish(kind, record)

    def emit_once(self, kind: str, /, **fields: Hashable) -> None:
        if (said := (kind, *fields.values())) not in self._said:
            self._said.add(said)
            self.emit(kind, **fields)


def game_time(frame: int) -> str:
    minutes, seconds = divmod(frame // FRAMES_PER_SECOND, 60)
    return f"{minutes}:{seconds:02}"
