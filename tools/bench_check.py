"""Measure `openrts check` beside its yardsticks, each as a whole process, taking the best of several runs.

python tools/bench_check.py GAME_FOLDER
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from openrts.formats.mapfile import find_maps

RUNS = 5
# The most that any one of 1,233 real maps has of each.
TRIGGERS, CELL_TAGS, OBJECTS = 377, 887, 2_557
WIDTH, HEIGHT = 214, 228
CONFIGPARSER = """
import configparser, sys
for path in sys.argv[1:]:
    try:
        configparser.ConfigParser(strict=False, interpolation=None).read(path, encoding="latin-1")
    except configparser.Error:
        pass
"""


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float  # with its workers'
    megabytes: float  # of its largest process


def measure(*words: object) -> Cost:
    """Needs a system with `wait4`."""
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, *map(str, words)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        raise SystemExit(f"{' '.join(map(str, words[:4]))} ended with {process.returncode}")
    per_megabyte = 1024**2 if sys.platform == "darwin" else 1024
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / per_megabyte)


def compare(title: str, ours: list[object], yardstick: list[object], limit: float) -> None:
    runs = [(measure(*ours), measure(*yardstick)) for _ in range(RUNS)]
    own, other = (Cost(*map(min, zip(*costs, strict=True))) for costs in zip(*runs, strict=True))
    print(f"{title} (at most {limit} times)")
    for name, unit, mine, theirs in zip(("time", "CPU", "memory"), ("s", "s", "MB"), own, other, strict=True):
        print(f"  {name:<7}{mine:8.2f} {unit:<2} against {theirs:7.2f}: {mine / theirs:.2f} times")


def large_map(scale: int) -> str:
    """Triggers in chains of ten that enable each other, with every tenth tag on cells and the others on objects."""
    count = TRIGGERS * scale
    cells = [(x, y) for x in range(130, 320) for y in range(130, 320)]
    events = ("1,1,0,0", "2,13,0,5,36,0,{}", "1,48,0,0", "1,11,0,1")
    sections = {
        "Basic": ["Name=Large", "NewINIFormat=4", "Player=GDI"],
        "Map": [f"Size=0,0,{WIDTH},{HEIGHT}", f"LocalSize=2,4,{WIDTH - 4},{HEIGHT - 10}"],
        "Houses": ["0=GDI", "1=Nod"],
        "VariableNames": [f"{n}=Local {n},0" for n in range(50)],
        "Triggers": [f"TR{n}=GDI,{f'TR{n - 1}' if n % 10 else '<none>'},T,{n % 2},1,1,1,0" for n in range(count)],
        "Events": [f"TR{n}={events[n % 4].format(n % 50)}" for n in range(count)],
        "Actions": [f"TR{n}=2,53,2,TR{(n + 1) % count},0,0,0,0,A,56,0,{n % 50},0,0,0,0,A" for n in range(count)],
        "Tags": [f"TG{n}={n % 3},T,TR{n}" for n in range(count)],
        "CellTags": [f"{x + 1000 * y}=TG{n * 10 % count}" for n, (x, y) in enumerate(cells[: CELL_TAGS * scale])],
        "Infantry": [
            f"{n}=Nod,E1,256,{x},{y},0,Guard,0,TG{n % count},0,-1,0,1,1"
            for n, (x, y) in enumerate(cells[: OBJECTS * scale])
        ],
    }  # fmt: skip
    return "".join(f"{line}\n" for name, rows in sections.items() for line in (f"[{name}]", *rows))


def main(game: Path) -> None:
    check: list[object] = ["-m", "openrts", "check", "--game", game]
    maps = find_maps(game / "Maps")
    compare(f"{len(maps)} maps, against configparser", [*check, game / "Maps"], ["-c", CONFIGPARSER, *maps], 1)
    mission = max((path for path in maps if path.parent.name == "Missions"), key=lambda path: path.stat().st_size)
    compare(f"{mission.name}, against the imports", [*check, mission], ["-c", "import numpy, click, construct"], 3)
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.map"), Path(folder, "large.map")
        small.write_text(large_map(1))
        large.write_text(large_map(10))
        compare("Ten times the largest real map, against once", [*check, large], [*check, small], 15)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    with tempfile.TemporaryDirectory() as bytecode:  # as after an install, the first run leaves none to compile
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = bytecode
        main(Path(sys.argv[1]))
