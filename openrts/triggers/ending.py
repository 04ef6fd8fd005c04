"""Winning and losing: the flag, the pause before it takes effect, and the holds that Allow Win puts on it."""

from openrts.triggers.host import NEVER
from openrts.triggers.stateful import Stateful
from openrts.triggers.trace import FRAMES_PER_SECOND, Trace

_PAUSE_AFTER_RELEASE = 4 * FRAMES_PER_SECOND


class Ending(Stateful):
    """This is the player's fate. No other house's matters to a mission."""

    UNHASHED = frozenset({"due"})

    def __init__(self, trace: Trace, savour_frames: int) -> None:
        self._trace = trace
        self._savour_frames = savour_frames
        self.flagged: str | None = None
        self.takes_effect = 0
        self.holds = 0
        self.due = NEVER  # the frame on which the game ends, as things stand

    def flag(self, outcome: str, *, at_once: bool = False) -> None:
        """A loss overrules a win. Nothing else changes a flag that stands."""
        if self.flagged in ("lose", outcome):
            return
        self.flagged = outcome
        if not at_once:
            self.takes_effect = self._trace.frame + self._savour_frames
        self._reckon()
        self._trace.emit("flagged", outcome=outcome, holds=self.holds if outcome == "win" else 0)

    def release_hold(self) -> None:
        self.holds = max(self.holds - 1, 0)
        self.takes_effect = self._trace.frame + _PAUSE_AFTER_RELEASE
        self._reckon()

    def _reckon(self) -> None:
        self.due = self.takes_effect if self.flagged == "lose" or (self.flagged and not self.holds) else NEVER
