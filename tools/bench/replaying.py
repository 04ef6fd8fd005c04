"""How fast the simulator plays, saves and starts."""

from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from openrts import Game, Scenario, load_scenario
from openrts.formats.play import DEFAULT_FRAMES
from openrts.triggers.trace import FRAMES_PER_SECOND
from tools.bench.campaigns import Campaign, families
from tools.bench.maps import battle_map
from tools.bench.measuring import Board, cpu_seconds, measure, openrts, side_by_side

_ARMY = 200
_TRIES = 3


class Replay(NamedTuple):
    frames: int
    seconds: float

    @property
    def speed(self) -> float:
        """This is how many times faster than the game's clock it ran."""
        return self.frames / FRAMES_PER_SECOND / self.seconds


def bench(campaigns: Sequence[Campaign], scratch: Path, board: Board) -> None:
    for title, games in families(campaigns).items():
        board.heading(f"Replaying {title}")
        _missions(games, board)
        for game in games:
            _battle(load_scenario(battle_map(scratch / "battle.map", game, _ARMY), game=game.folder), board)
            _snapshots(game.largest, board)

    board.heading("Starting")
    first = campaigns[0].missions[0].path
    one_frame = openrts("run", first, "--frames", 1)
    measure(*one_frame)  # so that what follows is the compile alone, with no bytecode to write
    cost = measure(*openrts("run", first, "--frames", 3000), NUMBA_CACHE_DIR=str(scratch))
    board.note("the first run, which compiles (CPU s)", cost.cpu_seconds, most=20, aside=f"{cost.seconds:.1f} s")
    costs = side_by_side(one_frame, ["-c", "import numba"], rounds=3)
    board.note_time("run of one frame, times `import numba`", *costs, most=3.5)


def _missions(games: Sequence[Campaign], board: Board) -> None:
    """A mission's first replay also decodes its rows and surveys its ground, which the later ones share."""
    tries = {each: [_replay(each).speed for _ in range(_TRIES)] for game in games for each in game.missions}
    best = {mission: max(speeds) for mission, speeds in tries.items()}
    asides = [f"first replays {median(speeds[0] for speeds in tries.values()):,.0f}"]
    asides += (f"{game.title} {median(map(best.__getitem__, game.missions)):,.0f}" for game in games if len(games) > 1)
    work = f"the median of {len(best)} missions, times the game's clock"
    board.note(work, median(best.values()), least=6000, aside="; ".join(asides))
    slowest = min(best, key=best.__getitem__)
    board.note("the slowest mission", best[slowest], least=1500, aside=slowest.path.name)


def _replay(scenario: Scenario) -> Replay:
    game = _game(scenario)
    seconds = cpu_seconds(lambda: game.step(DEFAULT_FRAMES))
    return Replay(game.frame, seconds)


def _game(scenario: Scenario) -> Game:
    game = Game(scenario)
    game.subscribe(lambda record: None)
    return game


def _battle(scenario: Scenario, board: Board) -> None:
    """The time is taken up to the last death, so the quiet after the battle doesn't count."""
    game, deaths = _game(scenario), []
    start = game.snapshot()
    stop_counting = game.subscribe(lambda record: deaths.append(record.frame), "destroyed")
    game.step(DEFAULT_FRAMES)
    stop_counting()
    frames = deaths[-1] + 1
    seconds = cpu_seconds(lambda: game.step(frames), before=lambda: game.restore(start), tries=_TRIES)
    aside = f"{scenario.profile.title}: {len(deaths)} die in {frames:,} frames"
    board.note(f"a battle of {_ARMY} against {_ARMY}", Replay(frames, seconds).speed, least=500, aside=aside)


def _snapshots(scenario: Scenario, board: Board) -> None:
    """The snapshot is taken at the end of the replay, when the most objects have been made."""
    game = _game(scenario)
    a_frame = cpu_seconds(lambda: game.step(DEFAULT_FRAMES)) / game.frame
    seconds = cpu_seconds(lambda: game.restore(game.snapshot()), tries=10)
    aside = f"{scenario.path.name}, {1000 * seconds:.1f} ms"
    board.note("snapshot and restore of the largest mission, in frames", seconds / a_frame, most=300, aside=aside)
