"""`openrts check`, each time as a whole process."""

from pathlib import Path

from openrts.formats.mapfile import find_maps
from tools.bench.maps import large_map
from tools.bench.measuring import Board, side_by_side

_CONFIGPARSER = """
import configparser, sys
for path in sys.argv[1:]:
    try:
        configparser.ConfigParser(strict=False, interpolation=None).read(path, encoding="latin-1")
    except configparser.Error:
        pass
"""


def bench(game: Path, scratch: Path, board: Board) -> None:
    check: list[object] = ["-m", "openrts", "check", "--game", game]
    maps = find_maps(game / "Maps")
    ours, theirs = side_by_side([*check, game / "Maps"], ["-c", _CONFIGPARSER, *maps])
    board.note_time(f"check of {len(maps)} maps, times configparser's reading", ours, theirs, most=1)
    board.note("  peak memory of a process (MB)", ours.megabytes, most=200)

    mission = max(find_maps(game / "Maps" / "Missions"), key=lambda path: path.stat().st_size)
    costs = side_by_side([*check, mission], ["-c", "import numpy, click, construct"])
    board.note_time(f"check of {mission.name}, times the imports", *costs, most=3)

    tenfold, once = ([*check, large_map(scratch / f"{scale}.map", scale)] for scale in (10, 1))
    board.note_growth("check", *side_by_side(tenfold, once, rounds=2))
