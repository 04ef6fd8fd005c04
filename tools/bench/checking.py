"""`openrts check`, each time as a whole process."""

from collections.abc import Sequence
from pathlib import Path

from openrts.formats.mapfile import find_maps
from tools.bench.campaigns import Campaign
from tools.bench.maps import large_map
from tools.bench.measuring import Board, openrts, side_by_side

_CONFIGPARSER = """
import configparser, sys
for path in sys.argv[1:]:
    try:
        configparser.ConfigParser(strict=False, interpolation=None).read(path, encoding="latin-1")
    except configparser.Error:
        pass
"""


def bench(campaigns: Sequence[Campaign], scratch: Path, board: Board) -> None:
    game = campaigns[0].folder
    board.heading(f"Checking {campaigns[0].title}")
    check, maps = openrts("check", "--game", game), find_maps(game)
    ours, theirs = side_by_side([*check, *maps], ["-c", _CONFIGPARSER, *maps])
    board.note_time(f"check of {len(maps)} maps, times configparser's reading", ours, theirs, most=1)
    board.note("  peak memory of a process (MB)", ours.megabytes, most=200)

    mission = max((each.path for each in campaigns[0].missions), key=lambda path: path.stat().st_size)
    costs = side_by_side([*check, mission], ["-c", "import numpy, click, construct"])
    board.note_time(f"check of {mission.name}, times the imports", *costs, most=3)

    tenfold, once = ([*check, large_map(scratch / f"{scale}.map", scale)] for scale in (10, 1))
    board.note_growth("check", *side_by_side(tenfold, once, rounds=2))
