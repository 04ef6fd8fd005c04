"""A small game folder with nothing wrong: a campaign of two missions, a spare mission and a multiplayer map."""

import re

from openrts.checks import check_paths
from openrts.formats.settings import Settings
from tests.checks.maps import laid_over, make_game, mission

LAST = "[Basic]\nEndOfGame=yes"
DUEL = """
[Basic]
Name=Duel
NewINIFormat=4
MultiplayerOnly=1
[Map]
Theater=TEMPERATE
Size=0,0,50,44
LocalSize=2,4,46,34
[Waypoints]
0=47045
1=47052
"""
FILES = {
    "Battle.ini": "[Battles]\n0=Story\n[Story]\nDescription=The story\nScenario=first.map\n",
    "MapSel.ini": "[GDI]\n1=First\n2=Second\n[First]\nScenario=first.map\n1=Second\n[Second]\nScenario=second.map\n",
    "MPMaps.ini": "[MultiMaps]\n0=Maps/duel\n[Maps/duel]\nMaxPlayers=2\n",
    "first.map": mission(),
    "second.map": mission(LAST),
    "secret.map": mission(LAST),
    "Maps/duel.map": DUEL,
}
YURI_MISSION = "[Basic]\nPlayer=Americans\n[Map]\nSize=0,0,50,44\n[Houses]\n0=Americans\n"
YURI_FILES = {
    "rulesmd.ini": "[Countries]\n0=Americans\n[Americans]\nSide=GDI\n",
    "battlemd.ini": FILES["Battle.ini"],
    "mapselmd.ini": FILES["MapSel.ini"],
    "missionmd.ini": "[FIRST.MAP]\nLS800BkgdName=LS800A01.SHP\n",
    "first.map": YURI_MISSION,
    "second.map": laid_over(YURI_MISSION, LAST),
}
_IN_FILE = re.compile(r"^[ \t]*; (?:with --engine \w+, )?in (\S+)$", re.MULTILINE)


def make_mod(folder, changes="", *, yuri=False):
    """A comment such as `; in MapSel.ini` says which file the rows after it are laid over."""
    (folder / "Maps").mkdir(parents=True, exist_ok=True)
    if not yuri:
        make_game(folder)
    for name, text in (YURI_FILES if yuri else FILES).items():
        (folder / name).write_text(text)
    _, *parts = _IN_FILE.split(changes)
    for name, rows in zip(parts[::2], parts[1::2], strict=True):
        path = folder / name
        path.write_text(laid_over(path.read_text() if path.exists() else mission(), rows))
    return folder


def findings_in(folder, *rules):
    return [finding for report in check_paths([folder], Settings(select=rules), jobs=1) for finding in report.findings]
