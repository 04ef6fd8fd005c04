"""How much of a mission a playtest has explored. Silence means little without it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum


class Attempt(StrEnum):
    """A kind of thing that is tried. The value is its name in a summary."""

    START = "start"
    WAY = "way to win"
    IDLING = "wait"
    HOLDING_OUT = "wait under fire"
    LOSS = "loss"
    LATER_LOSS = "loss at another stage"
    STRAY_SHOT = "stray shot"
    SALE = "sale"
    CAPTURE = "capture"
    ORDER = "objective out of order"
    AT_ONCE = "two objectives at once"
    HINDRANCE = "stray firing"
    BRIDGE = "fallen bridge"
    REPEAT = "repeated delivery"
    OTHER_TRIGGER = "other trigger"
    RECOVERY = "win after a mishap"


@dataclass(frozen=True, slots=True)
class Coverage:
    """Triggers are given by ID. `untried` counts the things that time ran out on before they were tried even once."""

    seconds: float
    starts: tuple[str, ...]  # each difficulty and set of globals that was played, in words
    is_mission: bool
    is_won: bool  # Without a way to win, the later stages are unexplored, and only proved dead ends can be found.
    stages: int
    tried: Mapping[str, int]
    untried: Mapping[str, int]
    ran_out_of_time: bool
    fired: tuple[str, ...]
    unfired: Mapping[str, str]  # those that may fire by the map's logic and never did, each with its label
    unsupported: tuple[str, ...] = ()  # what the simulator met and can't carry out
    starts_left_out: int = 0  # sets of globals that the mission can start with, beyond the most that are tried
    unreplayed: int = 0  # faults that are not reported, as their play files didn't lead to them again

    def as_dict(self) -> dict[str, object]:
        return {
            "seconds": round(self.seconds, 2),
            "starts": list(self.starts),
            "won": self.is_won,
            "stages": self.stages,
            "tried": dict(self.tried),
            "untried": dict(self.untried),
            "ran_out_of_time": self.ran_out_of_time,
            "fired": list(self.fired),
            "unfired": list(self.unfired),
            "unsupported": list(self.unsupported),
            "starts_left_out": self.starts_left_out,
            "unreplayed": self.unreplayed,
        }
