"""python -m tools.bench GAME_FOLDER [check|run]

The folder has the game's maps in Maps/, and its missions in Maps/Missions/. It needs a system with `os.wait4`.
"""

import os
import sys
import tempfile
from pathlib import Path

from tools.bench import checking, running
from tools.bench.measuring import Board

PARTS = {"check": checking.bench, "run": running.bench}


def main(game: Path, parts: list[str]) -> int:
    board = Board()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # as after an install, there is no bytecode to compile
        os.environ["PYTHONPYCACHEPREFIX"] = scratch
        for part in parts:
            PARTS[part](game, Path(scratch), board)
    return int(board.missed > 0)


if __name__ == "__main__":
    if len(sys.argv) < 2 or not PARTS.keys() >= set(sys.argv[2:]):
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:] or list(PARTS)))
