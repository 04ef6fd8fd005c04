"""The maps, play files and game folders that are mutated. All but the game folders come from the package."""

import re
import tempfile
from pathlib import Path

from openrts.formats.playfile import read_play
from openrts.scenario.engines import DEFAULT_ENGINE
from tests.checks.mods import make_mod
from tools.fuzz.bundles import bundle
from tools.pack_terrain import terrain_sections

MAPS_FOLDER = Path(__file__).resolve().parents[2] / "maps"
MANUAL = MAPS_FOLDER / "manual"
CASE_MAP, CASE_PLAY = "case.map", "case.play.toml"

_WORLD = b"""
[Terrain]
45045=TREE01
[Tubes]
0=40,40,2,43,40,2,2,2,-1
[Aircraft]
0=GDI,ORCA,256,44,44,64,Guard,None,0,-1,1,0
[VariableNames]
0=Alarm,1
[AITriggerTypes]
A=Raid,<none>,<all>,1,0,GAPOWR,0200000003000000,60.0,30.0,60.0,0,0,0,0,<none>,1,1,1
"""
_TERRAIN = terrain_sections(
    50, 44, {(44, 50): (0, 0, 4), (48, 50): (0, 0, 4)}, {(45, 50): (24, 0), (47, 50): (24, 0), (50, 45): (74, 0)}
).encode()
_BASED_ON = re.compile(rb"^BasedOn=(\S+)", re.MULTILINE)


def _with_bases(path: Path) -> dict[str, bytes]:
    """Return a file and those that it is based on, by name."""
    data = path.read_bytes()
    base = _BASED_ON.search(data)
    return {path.name: data} | (_with_bases(path.with_name(base[1].decode())) if base else {})


def _standalone(path: Path) -> bytes:
    return b"\n".join(reversed(_with_bases(path).values())).replace(b"BasedOn", b"Was")


def _case(path: Path) -> bytes:
    """Bundle a play file with its map and its rules."""
    play = read_play(path)
    files = _with_bases(play.map)
    files[CASE_MAP] = files.pop(play.map.name)
    files[CASE_PLAY] = path.read_bytes().replace(play.map.name.encode(), CASE_MAP.encode())
    return bundle(files | {rules.name: rules.read_bytes() for rules in play.rules})


def _mod(*, yuri: bool) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        folder = make_mod(Path(scratch), yuri=yuri)
        paths = sorted(path for path in folder.rglob("*") if path.is_file())
        return bundle({path.relative_to(folder).as_posix(): path.read_bytes() for path in paths})


_PLAY_FILES = sorted(MAPS_FOLDER.rglob("*.play.toml"))
_EXAMPLES = sorted(MAPS_FOLDER.glob("*.play.toml"))
_OTHER_ENGINES = [path for path in _PLAY_FILES if read_play(path).engine not in (None, DEFAULT_ENGINE)]

MANUAL_MAPS = [_standalone(path) for path in sorted(MANUAL.rglob("*.map"))]
MAPS = (*(text + _WORLD for text in MANUAL_MAPS), *(text + _TERRAIN for text in MANUAL_MAPS[::8]))
PLAY_OF_MAP = {play.map.name: play for play in map(read_play, _PLAY_FILES)}
PLAYS = [path.read_bytes() for path in _PLAY_FILES]
# The example missions and the later engines have few cases for the code that they reach, so they are drawn more often.
CASES = [_case(path) for path in (*_PLAY_FILES, *_OTHER_ENGINES, *_EXAMPLES * 20)]
MODS = (_mod(yuri=False), _mod(yuri=True))
