"""`openrts run`, as a whole process and from inside."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from openrts import Game, load_scenario
from openrts.formats.play import DEFAULT_FRAMES
from openrts.sim.play.game import world_of
from openrts.sim.systems import missions
from openrts.triggers.trace import FRAMES_PER_SECOND
from tools.bench.maps import crowd_map, large_map
from tools.bench.measuring import Board, measure, side_by_side

_MOVER_FRAMES = 150


def bench(game: Path, scratch: Path, board: Board) -> None:
    folder = game / "Maps" / "Missions"
    first, busiest = folder / "gdi1a.map", folder / "gdi9d.map"
    measure(*_run(first, 1))  # so that what follows is the compile alone, with no bytecode to write
    board.note("first run, compiling (s)", measure(*_run(first, 3000), NUMBA_CACHE_DIR=str(scratch)).seconds, most=25)
    board.note_time(
        "run of one frame, times `import numba`", *side_by_side(_run(first, 1), ["-c", "import numba"]), most=3.5
    )

    speeds = sorted((_speed(path), path.name) for path in folder.glob("*.map"))
    median = statistics.median(speed for speed, _ in speeds)
    board.note(f"{len(speeds)} missions, times the game's clock: median", median, least=1000)
    board.note("  the slowest", speeds[0][0], least=200, aside=speeds[0][1])

    seconds = []
    for units in (1000, 10_000):
        path = crowd_map(scratch / "crowd.map", units)
        seconds.append(_time_mover(path, tries=5))
        gain = _time_interpreted_mover(path) / seconds[-1]
        board.note(
            f"the mover, {units:,} units, times its interpreted self", gain, least=40, aside=f"{seconds[-1]:.3f} s"
        )
    board.note("  time for ten times the units", seconds[1] / seconds[0], most=13)

    short, long = (measure(*_run(busiest, scale * DEFAULT_FRAMES)).megabytes for scale in (1, 10))
    board.note(f"peak memory of a run of {busiest.name} (MB)", short, most=600)
    board.note("  over ten times the frames, times that", long / short, most=1.1)
    board.note_growth("run", *(measure(*_run(large_map(scratch / "large.map", scale), 9000)) for scale in (10, 1)))


def _run(path: Path, frames: int) -> list[object]:
    return ["-m", "openrts", "run", path, "--frames", frames, "--format", "jsonl"]


def _speed(path: Path) -> float:
    """How many times faster than the game's clock a mission runs."""
    scenario, seconds = load_scenario(path), []
    for _ in range(2):
        game = Game(scenario)
        game.subscribe(lambda record: None)
        began = time.process_time()
        game.step(DEFAULT_FRAMES)
        seconds.append(time.process_time() - began)
    return game.frame / FRAMES_PER_SECOND / min(seconds)


def _time_mover(path: Path, tries: int) -> float:
    """Every unit is sent twelve cells, and the time is that of their routes and steps."""
    game = Game(load_scenario(path))
    world = world_of(game)
    for actor in world.actors.values():
        missions.move(world, actor, world.ground.node((actor.cell[0] + 12, actor.cell[1] + 5)))
    start, seconds = game.snapshot(), []
    for _ in range(tries):
        game.restore(start)
        began = time.process_time()
        game.step(_MOVER_FRAMES)
        seconds.append(time.process_time() - began)
    return min(seconds)


def _time_interpreted_mover(path: Path) -> float:
    command = [sys.executable, "-m", __name__, str(path)]
    return float(subprocess.check_output(command, env=os.environ | {"NUMBA_DISABLE_JIT": "1"}))


if __name__ == "__main__":
    print(_time_mover(Path(sys.argv[1]), tries=1))
