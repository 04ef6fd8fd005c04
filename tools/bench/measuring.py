"""What a call or a whole process costs, and whether a figure meets its target."""

import gc
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from typing import NamedTuple

# A child's peak memory starts at that of the process that forked it, so a tiny one stands between.
_LAUNCHER = """
import json, os, subprocess, sys, time
began = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
megabytes = usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
cost = time.perf_counter() - began, usage.ru_utime + usage.ru_stime, megabytes
print(json.dumps([os.waitstatus_to_exitcode(status), *cost]))
"""


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float  # with its workers'
    megabytes: float  # of its largest process


def cpu_seconds(work: Callable[[], object], *, before: Callable[[], object] = lambda: None, tries: int = 1) -> float:
    """The best time of some tries. What the benchmark itself holds is kept from the garbage collector meanwhile."""
    times = []
    for _ in range(tries):
        before()
        gc.freeze()
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
        gc.unfreeze()
    return min(times)


def openrts(*words: object) -> list[object]:
    """The arguments with which Python runs a command."""
    return ["-m", "openrts", *words]


def measure(*words: object, **environment: str) -> Cost:
    """One run of Python with these arguments."""
    command = [sys.executable, "-S", "-c", _LAUNCHER, sys.executable, *map(str, words)]
    status, *cost = json.loads(subprocess.check_output(command, env=os.environ | environment))
    if status not in (0, 1):
        raise SystemExit(f"{' '.join(map(str, words[:4]))} ended with {status}")
    return Cost(*cost)


def side_by_side(one: list[object], other: list[object], rounds: int = 5) -> tuple[Cost, Cost]:
    """The best that each does, taking turns so that a busy spell falls on both."""
    runs = [(measure(*one), measure(*other)) for _ in range(rounds)]
    first, second = (Cost(*map(min, zip(*costs, strict=True))) for costs in zip(*runs, strict=True))
    return first, second


class Board:
    """Prints each figure beside its target."""

    def __init__(self) -> None:
        self.lines = self.missed = 0

    def heading(self, text: str) -> None:
        print(f"\n{text}", flush=True)

    def note(self, work: str, figure: float, *, least: float = 0, most: float = float("inf"), aside: str = "") -> None:
        met = least <= figure <= most
        self.lines += 1
        self.missed += not met
        target = f"at least {least:,g}" if least else f"at most {most:,g}"
        shown = f"{figure:,.{2 if figure < 100 else 0}f}"
        print(f"  {work:62}{shown:>8}  {'met' if met else 'MISSED':7}{target:16}{aside}".rstrip(), flush=True)

    def remark(self, subject: str, figure: str) -> None:
        """Print a figure that has no target."""
        print(f"  {subject:62}{figure:>8}", flush=True)

    def note_time(self, work: str, ours: Cost, yardstick: Cost, *, most: float) -> None:
        aside = f"{ours.seconds:.2f} s against {yardstick.seconds:.2f}"
        aside += f"; CPU {ours.cpu_seconds:.2f} against {yardstick.cpu_seconds:.2f}"
        self.note(work, ours.seconds / yardstick.seconds, most=most, aside=aside)

    def note_growth(self, command: str, tenfold: Cost, once: Cost) -> None:
        self.note_time(f"{command}, ten times the largest real map: times the time", tenfold, once, most=15)
        self.note(
            "  times the memory", tenfold.megabytes / once.megabytes, most=15, aside=f"{tenfold.megabytes:.0f} MB"
        )
