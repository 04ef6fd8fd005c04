"""The client's list of multiplayer maps names one that the game folder lacks, or one that has no section in the list.

Nobody can play it. The name is the map's path from the game folder, without its suffix. If none of the maps of
one folder is there, they are taken to be shipped apart, and get one finding.
"""

from collections.abc import Iterator
from pathlib import PureWindowsPath

from openrts.checks.findings import Problem, Severity
from openrts.checks.modsurvey import ModSurvey
from openrts.formats.ini import Row
from openrts.scenario.lobby import Lobby

SEVERITY = Severity.WARNING
FIX = "Correct the name, add the map, or take it off the list."
EXAMPLE = """
 ; in MPMaps.ini
 [MultiMaps]
-0=Maps/dual
+0=Maps/duel
"""


def find_in_mod(survey: ModSurvey) -> Iterator[Problem]:
    by_folder: dict[PureWindowsPath, list[tuple[Lobby, Row]]] = {}
    for lobby in survey.mod.lobbies:
        if lobby.row:
            by_folder.setdefault(PureWindowsPath(lobby.row.value).parent, []).append((lobby, lobby.row))
    for folder, entries in by_folder.items():
        lacking = [row for _, row in entries if not survey.mod.find_lobby_map(row.value)]
        if len(lacking) == len(entries) > 1:
            place = folder.as_posix() if folder.parts else "the game folder"
            yield Problem(lacking[0], f"none of the {len(lacking)} maps that are listed in {place} is there.")
            continue
        for lobby, row in entries:
            if row in lacking:
                yield Problem(row, f"the map {row.value} is not in the game folder, so nobody can play it.")
            elif not lobby.section.header:
                message = f"{row.value} has no section in this list, so the client has no name, modes or seats for it."
                yield Problem(row, message, fix="Add its section, with the same name as in this row.")
