"""Where the time of a replay goes, by the part of the frame that a profiling timer finds at work."""

import signal
import traceback
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from types import FrameType

from openrts import Game, Scenario
from openrts.formats.play import DEFAULT_FRAMES
from tools.bench.campaigns import Campaign, families
from tools.bench.measuring import Board

_INTERVAL = 0.001  # seconds
_KERNELS, _LOOP = "walking and target scans, in the kernels", "the frame loop"
# A sample belongs to the innermost of these functions on its stack.
_PARTS = {
    "walk_general_list": "triggers and their actions",
    "_run_houses": "triggers and their actions",
    "keep_appointments": "the economy, the computer player and other appointments",
    "take_turns": "teams",
    "_engage": "shots, damage and deaths",
    "find_route": "route searches",
    "_answer": "arriving, stopping and getting past others",
}


def bench(campaigns: Sequence[Campaign], scratch: Path, board: Board) -> None:
    for title, games in families(campaigns).items():
        board.heading(f"Where the time goes in {title}")
        samples = sum((_sample(mission) for game in games for mission in game.missions), Counter())
        for part, count in samples.most_common():
            board.remark(part, f"{count / samples.total():.0%}")


def _sample(scenario: Scenario) -> Counter[str]:
    Game(scenario).step(DEFAULT_FRAMES)
    game, samples = Game(scenario), Counter[str]()
    game.subscribe(lambda record: None)
    usual = signal.signal(signal.SIGPROF, lambda _, frame: samples.update([_part_at(frame)]))
    signal.setitimer(signal.ITIMER_PROF, _INTERVAL, _INTERVAL)
    game.step(DEFAULT_FRAMES)
    signal.setitimer(signal.ITIMER_PROF, 0)
    signal.signal(signal.SIGPROF, usual)
    return samples


def _part_at(frame: FrameType | None) -> str:
    names = [each.f_code.co_name for each, _ in traceback.walk_stack(frame)]
    parts = [_PARTS[name] for name in names if name in _PARTS]
    return parts[0] if parts else _KERNELS if names[0] == "call" else _LOOP
