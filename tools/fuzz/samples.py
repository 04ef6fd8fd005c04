"""The maps and play files that are mutated."""

from pathlib import Path

from openrts.formats.playfile import read_play
from tools.pack_terrain import terrain_sections

MAPS_FOLDER = Path(__file__).resolve().parents[2] / "maps"
MANUAL = MAPS_FOLDER / "manual"

_WORLD = """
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
)
MANUAL_MAPS = [path.read_bytes() for path in sorted(MANUAL.glob("*.map"))]
MAPS = (*(text + _WORLD.encode() for text in MANUAL_MAPS), *(text + _TERRAIN.encode() for text in MANUAL_MAPS[::8]))
PLAYS = [path.read_bytes() for path in sorted(MAPS_FOLDER.rglob("*.play.toml"))]


def _whole_case(path: Path) -> bytes:
    """A case with its base map and its rules in one file, so that all of them get mutated."""
    play = read_play(path)
    parts = [*play.rules, *[MANUAL / "base.ini"] * (b"BasedOn" in play.map.read_bytes()), play.map]
    return b"\n".join(part.read_bytes().replace(b"BasedOn", b"Was") for part in parts)


WHOLE_CASES = [_whole_case(path) for path in sorted(MAPS_FOLDER.rglob("*.play.toml"))]
