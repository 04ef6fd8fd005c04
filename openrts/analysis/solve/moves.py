"""The search's large steps, and the stages of a game that they lead to."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from openrts.analysis.solve.briefing import Briefing
from openrts.analysis.solve.player.pilot import GameOverError, OvertakenError, Position, Save, commands
from openrts.analysis.solve.player.style import Care
from openrts.analysis.solve.subgoals import Subgoal
from openrts.analysis.solve.tactics import pursue
from openrts.sim.play.view import GameView

_PAUSE, _LONGEST_ARRIVAL = 30, 900
_SEEDS = 100  # No style has so high a seed.


class Move(NamedTuple):
    subgoal: Subgoal
    care: Care
    save: Save | None = None  # It goes on from here, where an earlier try had got to.
    reloads: int = 0
    hurries: bool = False


@dataclass(frozen=True, eq=False, slots=True)
class Stage:
    """A game after some moves."""

    position: Position
    distance: float
    before: Stage | None = None
    move: Move | None = None
    has_arrived: bool = False
    outcome: str = "running"

    def path(self) -> list[Stage]:
        stages = [self]
        while before := stages[-1].before:
            stages.append(before)
        return stages[::-1]


def play(briefing: Briefing, stage: Stage, move: Move) -> Stage:
    """Make the move, and let the game settle. Raises StuckError."""
    pilot = briefing.pilot
    pilot.go_back(move.save.position if move.save else stage.position)
    pilot.care, pilot.seed, pilot.saves = move.care, pilot.style.seed + _SEEDS * move.reloads, []
    pilot.hurries, pilot.odds_met = move.hurries, ""
    try:
        pursue(briefing, move.subgoal)
        pilot.await_control()
        pilot.wait(_PAUSE)
        pilot.wait(_LONGEST_ARRIVAL, lambda: not _is_arriving(pilot.world, stage.position.snapshot.frame))
    except GameOverError:
        if not pilot.has_arrived:
            raise OvertakenError(pilot.ending(), by_force=True) from None
    distance = 0 if pilot.has_arrived else briefing.estimate().distance
    return Stage(pilot.position(), distance, stage, move, pilot.has_arrived, pilot.game.outcome)


def _is_arriving(world: GameView, since: int) -> bool:
    """Say whether a script is still bringing in troops for the player, whom an order would take off it."""
    teams = (team for team in world.teams.values() if team.created >= since and commands(world, team.house))
    return any(each.goal or each.passengers or not each.on_map for team in teams for each in team.members)
