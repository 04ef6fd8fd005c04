"""What `solve` says of a map."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

from openrts.analysis.campaign import Start
from openrts.formats.play import Play
from openrts.triggers.trace import game_time


class Verdict(StrEnum):
    WITNESSED = "witnessed"
    IMPOSSIBLE = "impossible"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Line:
    """One line of a walkthrough: an order, a stand-in for one, or a trigger that fires on the way to the goal."""

    frame: int
    kind: str  # order, assumption or fired
    text: str
    gist: str = ""  # Only a routine order has one, such as "attack Nod Buggy", by which many are summed up.


@dataclass(frozen=True, slots=True)
class Answer:
    """The texts hold the map's names as they are.

    If the verdict is `unknown`, the walkthrough goes as far as the search got, and `reasons` says what blocked it
    there. If it is `impossible`, they lead from the goal back to the first cause.
    """

    path: Path
    goal: str
    difficulty: str
    verdict: Verdict
    walkthrough: tuple[Line, ...] = ()
    reasons: tuple[str, ...] = ()
    play: Play | None = None  # the witness
    frame: int | None = None  # on which its replay reached the goal
    caveats: tuple[str, ...] = ()  # what that replay leans on, and what went amiss in it
    notices: tuple[str, ...] = ()  # what had to be assumed to load the map
    seconds: float = 0
    start: Start | None = None  # of a mission that was solved as part of its campaign
    others: tuple[Answer, ...] = ()  # the answers from its other starts

    @property
    def kind(self) -> str | None:
        """A witness is "played" if it has no stand-in, and otherwise "assumed"."""
        return None if self.play is None else "assumed" if self.assumptions else "played"

    @property
    def assumptions(self) -> tuple[str, ...]:
        """One for each stand-in of the witness."""
        lines = (line for line in self.walkthrough if line.kind == "assumption" and self.play)
        return tuple(f"At {game_time(line.frame)}, {line.text}." for line in lines)

    def write(self, path: Path) -> None:
        """Write the witness as a play file, with a comment on each order."""
        if self.play is None:
            raise ValueError(f"the verdict is {self.verdict}, so there is no witness to write")
        comments = [
            f"{game_time(line.frame)} {'Assumed: ' * (line.kind == 'assumption')}{line.text}"
            for line in self.walkthrough
            if line.kind != "fired"
        ]
        from openrts.formats.playwriter import write_play  # tomlkit is slow to import

        write_play(path, self.play, f"A way to {self.goal}, found by openrts solve.", comments)

    def as_dict(self) -> dict[str, Any]:
        return {
            "path": str(self.path),
            "goal": self.goal,
            "difficulty": self.difficulty,
            "verdict": str(self.verdict),
            "kind": self.kind,
            "assumptions": list(self.assumptions),
            "reasons": list(self.reasons),
            "caveats": list(self.caveats),
            "frame": self.frame,
            "walkthrough": [{"frame": line.frame, "kind": line.kind, "text": line.text} for line in self.walkthrough],
            "seconds": round(self.seconds, 2),
        } | self._campaign()

    def _campaign(self) -> dict[str, Any]:
        if self.start is None:
            return {}
        others = [each.as_dict() for each in self.others]
        return {"globals": list(self.start.globals), "route": list(self.start.route), "other_starts": others}
