"""Measure the speed and memory of `openrts run` against its targets, side by side in one go.

    python -m tools.bench_run MISSIONS_FOLDER

Times are CPU seconds, the best of a few tries. It needs a system with `os.wait4`.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from openrts import Game, load_scenario
from openrts.formats.play import DEFAULT_FRAMES
from openrts.sim import missions
from openrts.triggers.trace import FRAMES_PER_SECOND

MOVER_FRAMES = 150
# The largest real map: triggers (each with a tag), cell tags and objects.
LARGEST = (377, 887, 2557)


def process(*arguments: object, tries: int = 3, **environment: str) -> tuple[float, float, str]:
    """The CPU seconds, peak megabytes and output of a Python process."""
    runs = []
    for _ in range(tries):
        with tempfile.TemporaryFile("w+") as output:
            command = [sys.executable, *map(str, arguments)]
            child = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL, env=os.environ | environment)
            _, child.returncode, usage = os.wait4(child.pid, 0)
            if child.returncode:
                raise SystemExit(f"failed: {command}")
            output.seek(0)
            runs.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output.read()))
    return min(runs)


def run(path: Path, frames: int, **options: object) -> tuple[float, float, str]:
    return process("-m", "openrts", "run", path, "--frames", frames, "--format", "jsonl", **options)


def synthetic_map(path: Path, triggers: int, cell_tags: int, objects: int, *, armed: bool) -> Path:
    """A flat map of the largest size, with two houses in two halves, timers, variables and tagged cells."""
    rng = random.Random(0)
    cells = [(x, y) for x in range(130, 380) for y in range(130, 380)]
    lines = ["[Basic]\nPlayer=GDI\n[Map]\nSize=0,0,255,255\n[Houses]\n0=GDI\n1=Nod\n[Units]"]
    for key, (x, y) in enumerate(rng.sample(cells, objects)):
        lines.append(f"{key}={'Nod' if armed and x > 255 else 'GDI'},{'BGGY' if armed else 'CART'},256,{x},{y},0,Guard")
    events = ("1,13,0,{}", "2,36,0,{},13,0,3", "1,1,0,0", "1,16,0,{}")
    sections = {
        "Triggers": lambda n: f"GDI,<none>,t{n},0,1,1,1,0",
        "Events": lambda n: events[n % 4].format(rng.randrange(50)),
        "Actions": lambda n: f"1,{rng.choice((56, 57))},0,{rng.randrange(50)},0,0,0,0,A",
        "Tags": lambda n: f"0,t{n},trg{n}",
    }
    for name, value in sections.items():
        lines += [f"[{name}]", *(f"trg{n}={value(n)}" for n in range(triggers))]
    lines += ["[CellTags]", *(f"{x + 1000 * y}=trg{rng.randrange(triggers)}" for x, y in rng.sample(cells, cell_tags))]
    path.write_text("\n".join(lines))
    return path


def time_mover(path: Path) -> float:
    """Every unit is sent twelve cells, and the time is that of their routes and steps."""
    game = Game(load_scenario(path))
    world = game._world

    best = float("inf")
    for actor in world.actors.values():
        missions.move(world, actor, world.ground.node((actor.cell[0] + 12, actor.cell[1] + 5)))
    start = game.snapshot()
    for _ in range(1 if os.environ.get("NUMBA_DISABLE_JIT") == "1" else 4):
        game.restore(start)
        began = time.process_time()
        game.step(MOVER_FRAMES)
        best = min(best, time.process_time() - began)
    return best


def campaign(folder: Path) -> list[float]:
    """For each mission, how many times faster than the game's clock it runs."""
    speeds = []
    for path in sorted(folder.glob("*.map")):
        scenario, seconds = load_scenario(path), []
        for _ in range(2):
            game = Game(scenario)
            game.subscribe(lambda record: None)
            began = time.process_time()
            game.step(DEFAULT_FRAMES)
            seconds.append(time.process_time() - began)
        speeds.append(game.frame / FRAMES_PER_SECOND / min(seconds))
    return speeds


def main(folder: Path, scratch: Path) -> bool:
    rows = []

    def note(work: str, figure: float, *, least: float = 0, most: float = float("inf")) -> None:
        rows.append(least <= figure <= most)
        target = f"at least {least:,g}" if least else f"at most {most:,g}"
        print(f"{work:62}{figure:10,.1f}   {target:16}{'' if rows[-1] else 'MISSED'}", flush=True)

    mission = folder / "gdi1a.map"
    note("first run, compiling (s)", run(mission, 3000, tries=1, NUMBA_CACHE_DIR=str(scratch))[0], most=25)
    speeds = campaign(folder)
    note(f"{len(speeds)} missions, times the game's clock: median", statistics.median(speeds), least=1000)
    note("  the slowest", min(speeds), least=200)

    few, many = (synthetic_map(scratch / f"{count}.map", 0, 0, count, armed=False) for count in (1000, 10_000))
    for count, path in (("1,000", few), ("10,000", many)):
        interpreted = float(process("-m", __spec__.name, "--mover", path, tries=1, NUMBA_DISABLE_JIT="1")[2])
        note(f"the mover, {count} units, times its interpreted self", interpreted / time_mover(path), least=40)
    note("  time for ten times the units", time_mover(many) / time_mover(few), most=13)

    note("run of one frame, times `import numba`", run(mission, 1)[0] / process("-c", "import numba")[0], most=3.5)
    busy = folder / "gdi9d.map"
    short, long = run(busy, DEFAULT_FRAMES, tries=1)[1], run(busy, 10 * DEFAULT_FRAMES, tries=1)[1]
    note("peak memory of a run (MB)", short, most=600)
    note("  over ten times the frames, times that", long / short, most=1.1)

    real, tenfold = (
        run(synthetic_map(scratch / "big.map", *(scale * each for each in LARGEST), armed=True), 9000, tries=1)
        for scale in (1, 10)
    )
    note("ten times the largest real map: times the time", tenfold[0] / real[0], most=15)
    note("  times the memory", tenfold[1] / real[1], most=15)
    return all(rows)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--mover"]:
        print(time_mover(Path(sys.argv[2])))
    elif len(sys.argv) == 2:
        with tempfile.TemporaryDirectory() as folder:
            sys.exit(0 if main(Path(sys.argv[1]), Path(folder)) else 1)
    else:
        sys.exit(__doc__)
