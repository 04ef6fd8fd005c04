"""Time the grid search against pyastar2d and tcod, and the track step against its interpreted self.

    pip install -e ".[bench]"
    python tools/bench_generic.py

Times are process CPU time, the best of several interleaved rounds. Exits with 1 if a target is missed.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable

import numpy as np

from openrts.generic import Track, TrackMover, TrackTrigger, World
from openrts.generic.grid import Bytes, no_links, open_exits
from openrts.generic.regions import label_regions
from openrts.generic.search import new_workspace, search

SEARCH_TARGET, TRACK_TARGET = 1.5, 30
ROUNDS, QUERIES, MOVERS, TRIGGERS = 5, 20, 10_000, 10


def best_times(runs: dict[str, Callable[[], object]]) -> dict[str, float]:
    best = dict.fromkeys(runs, float("inf"))
    for _ in range(ROUNDS):
        for name, run in runs.items():
            began = time.process_time()
            run()
            best[name] = min(best[name], time.process_time() - began)
    return best


def make_grid(terrain: str, size: int, random: np.random.Generator) -> Bytes:
    cost = np.ones((size, size), np.uint8)
    if terrain == "rubble":
        cost[random.random(cost.shape) < 0.25] = 0
    elif terrain == "walls":
        for y, x, length in random.integers(0, (size, size, size // 4), (size // 4, 3)):
            cost[np.s_[y : y + 2, x : x + length] if length % 2 else np.s_[y : y + length, x : x + 2]] = 0
    else:
        cost = random.integers(1, 6, cost.shape, np.uint8)
    return cost


def time_searches(terrain: str, size: int) -> dict[str, float]:
    """Seconds a search, between the same connected cells of the same grid, with diagonal steps that may cut corners."""
    import pyastar2d  # type: ignore[import-untyped]
    import tcod.path

    random = np.random.default_rng(size)
    grid = make_grid(terrain, size, random)
    cost, links = grid.reshape(-1), no_links()
    exits = open_exits(cost, size, size, cut_corners=True)
    labels = label_regions(exits, cost, links, size, size)
    mainland = np.flatnonzero(labels == np.bincount(labels)[1:].argmax() + 1)
    pairs = random.choice(mainland, (QUERIES, 2)).tolist()
    cells = [(divmod(start, size), divmod(goal, size)) for start, goal in pairs]

    work, path = new_workspace(len(cost)), np.empty(len(cost), np.int32)
    weights = np.where(grid > 0, grid, np.inf).astype(np.float32)
    classic = tcod.path.AStar(grid, diagonal=1.4)
    graph = tcod.path.SimpleGraph(cost=grid, cardinal=10, diagonal=14)

    def ours() -> list[int]:
        return [search(exits, cost, links, size, size, a, b, 0, len(cost), work, path)[2] for a, b in pairs]

    def tcod_pathfinder() -> list[int]:
        prices = []
        for start, goal in cells:
            finder = tcod.path.Pathfinder(graph)
            finder.add_root(start)
            finder.path_to(goal)
            prices.append(int(finder.distance[goal]))
        return prices

    if any(own > other for own, other in zip(ours(), tcod_pathfinder(), strict=True)):
        sys.exit("tcod found a cheaper path than ours")
    times = best_times(
        {
            "openrts": ours,
            "pyastar2d": lambda: [pyastar2d.astar_path(weights, *pair, allow_diagonal=True) for pair in cells],
            "tcod AStar": lambda: [classic.get_path(*start, *goal) for start, goal in cells],
            "tcod Pathfinder": tcod_pathfinder,
        }
    )
    return {name: seconds / QUERIES for name, seconds in times.items()}


def time_track_step(steps: int) -> float:
    """Seconds for a whole `World.step`, events included."""
    world, random = World(), np.random.default_rng(0)
    track = Track([(0, 0, 0, 6), (500, 0, 0, 6), (0, 0, 500, 6)], closed=True)
    for start in np.linspace(0, track.length, TRIGGERS, endpoint=False):
        world.spawn("gate", TrackTrigger(track, start=start, end=start + 1, left=-2, right=2))
    for distance, speed, lateral in random.uniform((0, 5, -3), (track.length, 50, 3), (MOVERS, 3)):
        world.spawn("rider", TrackMover(track, distance=distance, speed=speed, lateral=lateral))
    return best_times({"step": lambda: world.step(steps)})["step"] / steps


def main() -> int:
    if sys.argv[1:] == ["--interpreted-track-step"]:
        print(time_track_step(1))
        return 0
    missed = False
    for terrain in ("rubble", "walls", "rough"):
        for size in (256, 512):
            times = time_searches(terrain, size)
            ratio = min(seconds for name, seconds in times.items() if name != "openrts") / times["openrts"]
            columns = "  ".join(f"{name} {seconds * 1e3:.2f} ms" for name, seconds in times.items())
            print(f"{terrain:6} {size}  {columns}  -> {ratio:.1f} times the fastest other")
            missed |= ratio < SEARCH_TARGET
    command = [sys.executable, __file__, "--interpreted-track-step"]
    interpreted = float(subprocess.check_output(command, env={**os.environ, "NUMBA_DISABLE_JIT": "1"}))
    jitted = time_track_step(100)
    print(
        f"track step, {MOVERS} movers and {TRIGGERS} triggers  jitted {jitted * 1e3:.2f} ms  "
        f"interpreted {interpreted * 1e3:.0f} ms  -> {interpreted / jitted:.0f} times"
    )
    return int(missed or interpreted / jitted < TRACK_TARGET)


if __name__ == "__main__":
    sys.exit(main())
