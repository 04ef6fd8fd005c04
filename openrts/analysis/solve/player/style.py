"""The choices that stay fixed through one attempt at a mission."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, IntEnum, auto


class Fights(Enum):
    """How fights are settled."""

    PLAYED = auto()  # Every fight is played in the combat model.
    ASSUMED = auto()  # A fight that the player would plainly win may be stood in for, and takes its time.
    LIKELY = auto()  # As FREE, but a player with no base needs fair odds. This finds the way that the author meant.
    FREE = auto()  # Whatever the player can get at dies at once. This tests the logic, and is never a witness.


class Care(IntEnum):
    """How much is done about the enemy during one step."""

    NONE = 0  # Whoever has an errand runs it alone, and the army waits for nobody.
    GUARD = 1  # The army clears the way first, and traps are avoided.
    SWEEP = 2  # The army clears the whole map first.


class Help(Enum):
    """When the player fetches the reinforcements that the map offers."""

    LAST = auto()  # He does so only once the steps that the goal asks for have failed.
    IF_WEAK = auto()  # He does so first if he is outnumbered and has no base.
    ALWAYS = auto()


@dataclass(frozen=True, slots=True)
class Style:
    """One way of playing. A mission that defeats one style often falls to another."""

    fights: Fights = Fights.PLAYED
    care: Care = Care.GUARD  # This is the least, as a step that fails is tried again with more.
    odds: float = 2  # While the army can still grow, it waits until it has these odds against all on its way.
    harvesters: int = 4
    infantry: bool = False  # Whether soldiers are trained even when vehicles can be had.
    help: Help = Help.IF_WEAK
    builds: bool = True  # Whether a base and an army are built, and not only what a step needs.
    is_guided: bool = False  # Whether the steps that won when fights were free are tried first.
    patience: int = 80_000  # The attempt ends after this much work that brings the goal no nearer.
    seed: int = 0  # Any other than 0 varies the routes and the timing.
