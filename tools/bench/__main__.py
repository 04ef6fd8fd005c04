"""Print each figure of docs/performance.md beside its target, and exit with 1 if one misses it.

Each GAME_FOLDER has its missions in Maps/Missions/, or else at its top. With none, the three games in
../shared/corpus are measured. It needs a system with `os.wait4`.
"""

import os
import sys
import tempfile
from pathlib import Path

import click

from tools.bench import checking, profiling, replaying, scaling, searching
from tools.bench.campaigns import Campaign
from tools.bench.measuring import Board

PARTS = {
    "replay": replaying.bench,
    "profile": profiling.bench,
    "search": searching.bench,
    "check": checking.bench,
    "scale": scaling.bench,
}
_CORPUS = Path(__file__).resolve().parents[3] / "shared" / "corpus"
_GAMES = (_CORPUS / "ts", _CORPUS / "red-alert" / "ra2", _CORPUS / "red-alert" / "yr")


@click.command(help=__doc__)
@click.argument("folders", metavar="[GAME_FOLDER]...", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--only", "parts", multiple=True, type=click.Choice(tuple(PARTS)), help="Measure just this part.")
def main(folders: tuple[Path, ...], parts: tuple[str, ...]) -> None:
    if not folders and not _CORPUS.is_dir():
        raise click.UsageError(f"Name a game folder, as there is no {_CORPUS}.")
    campaigns, board = [Campaign.at(folder) for folder in folders or _GAMES], Board()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # as after an install, there is no bytecode to compile
        os.environ["PYTHONPYCACHEPREFIX"] = scratch
        for part in parts or PARTS:
            PARTS[part](campaigns, Path(scratch), board)
    print(f"\n{board.missed or 'None'} of the {board.lines} targets missed.")
    sys.exit(board.missed > 0)


if __name__ == "__main__":
    main()
