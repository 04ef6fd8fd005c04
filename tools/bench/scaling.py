"""How the simulator's time and memory grow with the objects and the frames."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from openrts import Game, load_scenario
from openrts.formats.play import DEFAULT_FRAMES
from openrts.sim.play.game import world_of
from openrts.sim.systems import missions
from tools.bench.campaigns import Campaign
from tools.bench.maps import crowd_map, large_map
from tools.bench.measuring import Board, cpu_seconds, measure, openrts

_MOVER_FRAMES = 150


def bench(campaigns: Sequence[Campaign], scratch: Path, board: Board) -> None:
    board.heading("Scaling")
    few, many = (crowd_map(scratch / f"crowd-{units}.map", units) for units in (1000, 10_000))
    seconds = time_mover(few, tries=5)
    gain = _time_interpreted_mover(few) / seconds
    board.note("the mover, 1,000 units, times its interpreted self", gain, least=40, aside=f"{seconds:.3f} s")
    board.note("  time for ten times the units", time_mover(many, tries=5) / seconds, most=13)

    busiest = campaigns[0].largest.path
    short, long = (measure(*_run(busiest, scale * DEFAULT_FRAMES)).megabytes for scale in (1, 10))
    board.note(f"peak memory of a run of {busiest.name} (MB)", short, most=600)
    board.note("  over ten times the frames, times that", long / short, most=1.1)
    board.note_growth("run", *(measure(*_run(large_map(scratch / "large.map", scale), 9000)) for scale in (10, 1)))


def _run(path: Path, frames: int) -> list[object]:
    return openrts("run", path, "--frames", frames, "--format", "jsonl")


def time_mover(path: Path, tries: int) -> float:
    """Every unit is sent twelve cells, and the time is that of their routes and steps."""
    game = Game(load_scenario(path))
    world = world_of(game)
    for actor in world.actors.values():
        missions.move(world, actor, world.ground.node((actor.cell[0] + 12, actor.cell[1] + 5)))
    start = game.snapshot()
    return cpu_seconds(lambda: game.step(_MOVER_FRAMES), before=lambda: game.restore(start), tries=tries)


def _time_interpreted_mover(path: Path) -> float:
    command = [sys.executable, "-m", __name__, str(path)]
    return float(subprocess.check_output(command, env=os.environ | {"NUMBA_DISABLE_JIT": "1"}))


if __name__ == "__main__":
    print(time_mover(Path(sys.argv[1]), tries=1))
