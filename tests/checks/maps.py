"""A small mission with nothing wrong, which the rules' examples are laid over, and a game for it."""

import re
from pathlib import Path

from tools.pack_archive import string_table, tile_file

RULES = Path(__file__).resolve().parents[2] / "maps" / "manual" / "rules.ini"
CLEAR, ROCK, CORNER_RAMP = range(3)
SOUND = """
[Basic]
Name=Sound
NewINIFormat=4
Player=GDI
[Map]
Theater=TEMPERATE
Size=0,0,50,44
LocalSize=2,4,46,34
[Houses]
0=GDI
1=Nod
2=Neutral
3=Special
[GDI]
PlayerControl=yes
[Nod]
ActsLike=1
[VariableNames]
0=Alarm,0
[Waypoints]
0=47045
1=47052
98=47047
[Units]
0=GDI,CART,256,45,47,64,Guard,None,0,-1,0,-1,1,1
9=Nod,CART,256,60,47,64,Guard,None,0,-1,0,-1,1,1
[Triggers]
Victory=GDI,<none>,Victory,0,1,1,1,0
Defeat=GDI,<none>,Defeat,0,1,1,1,0
Ambush=Nod,<none>,Ambush,0,1,1,1,0
[Events]
Victory=1,11,0,1
Defeat=1,11,0,0
Ambush=1,13,0,30
[Actions]
Victory=1,1,0,0,0,0,0,0,A
Defeat=1,2,0,0,0,0,0,0,A
Ambush=1,7,1,Raiders,0,0,0,0,A
[Tags]
VictoryTag=0,Victory,Victory
DefeatTag=0,Defeat,Defeat
AmbushTag=0,Ambush,Ambush
[TeamTypes]
0=Raiders
[Raiders]
House=Nod
TaskForce=Carts
Script=Raid
Waypoint=B
Max=1
[TaskForces]
0=Carts
[Carts]
0=2,CART
[ScriptTypes]
0=Raid
[Raid]
0=3,0
[Cannon]
Damage=50
Projectile=Shell
Warhead=THUMP
[Shell]
Arcing=yes
"""


# What the mission needs besides on the engines of Red Alert 2.
COUNTRIES = "[GDI]\nCountry=GDI\n[Nod]\nCountry=Nod\n[Neutral]\nCountry=Neutral\n[Special]\nCountry=Special\n"


def _blocks(text):
    return [block.strip("\n").split("\n") for block in re.split(r"^(?=\[)", text, flags=re.MULTILINE) if block.strip()]


def mission(rows=""):
    return laid_over(SOUND, rows)


def laid_over(text, rows):
    """A row replaces the one with its key. A section that `rows` has twice stays repeated."""
    blocks = _blocks(text)
    unmet = {block[0]: block for block in blocks}
    for header, *lines in _blocks(re.sub(r"^[ \t]+", "", rows, flags=re.MULTILINE)):
        if block := unmet.pop(header, None):
            keys = {line.partition("=")[0] for line in lines}
            block[1:] = [line for line in block[1:] if line.partition("=")[0] not in keys] + lines
        else:
            blocks.append([header, *lines])
    return "".join(f"{line}\n" for block in blocks for line in block)


def make_game(folder):
    variables = "".join(f"{index}=Global {index}\n" for index in range(8)) + "8=Difficulty Easy\n9=Difficulty Hard\n"
    (folder / "Rules.ini").write_text(f"[VariableNames]\n{variables}{RULES.read_text()}")
    (folder / "rulesmd.ini").write_text((folder / "Rules.ini").read_text().replace("[Houses]", "[Countries]"))
    (folder / "ra2md.csf").write_bytes(string_table({"Mission:Hello": "Hello"}))
    (folder / "soundmd.ini").write_text("[SoundList]\n0=Klaxon\n")
    (folder / "Tutorial.ini").write_text("[Tutorial]\n1=Hello\n")
    (folder / "AI.ini").write_text(
        "[TeamTypes]\n0=Stock-G\n[Stock-G]\nTaskForce=Few-G\nScript=Rest-G\nMax=1\n[TaskForces]\n0=Few-G\n"
        "[Few-G]\n0=1,CART\n[ScriptTypes]\n0=Rest-G\n[Rest-G]\n0=5,10\n"
        "[AITriggerTypes]\nStock-G=Stock,Stock-G,GDI,0,-1,<none>,0,50,10,70,1,0,0,0,<none>,1,1,1\n"
    )
    (folder / "Temperat.ini").write_text("[TileSet0000]\nTilesInSet=3\nFileName=tile\n")
    for number, (terrain, ramp) in enumerate([(0, 0), (15, 0), (0, 5)], 1):
        (folder / f"tile{number:02}.tem").write_bytes(tile_file([(0, terrain, ramp)]))
    return folder
