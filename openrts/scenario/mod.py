"""A mod is a game folder, read as its engine and CnCNet's client read it. The stock game is one too."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from pathlib import Path, PurePosixPath

from openrts.formats.directives import with_directives
from openrts.formats.errors import InputError
from openrts.formats.gamefolder import GameFolder, path_inside
from openrts.formats.inheritance import ProcessedFile, with_bases
from openrts.formats.ini import Dialect, IniFile, Row, parse_once
from openrts.formats.mapfile import MAP_SUFFIXES
from openrts.formats.mix import Extent
from openrts.formats.settings import relative_name
from openrts.formats.text import read_bytes
from openrts.scenario.campaigns import (
    Campaign,
    CooperativeCampaign,
    Progression,
    Stage,
    read_campaigns,
    read_cooperative_campaigns,
    read_progressions,
)
from openrts.scenario.lobby import Lobby, read_lobbies
from openrts.scenario.profile import FileRole, GameProfile

_processed = lru_cache(maxsize=16)(ProcessedFile)
_CLIENTS_DIALECT = Dialect()
_LOGIC: tuple[FileRole, ...] = ("Rules", "AI", "Battle", "Stages", "Missions", "CoopCampaigns", "MultiplayerMaps")
_SETTINGS_KEYS = {"Strings": "Tutorial"}  # where an engine's settings have another word for a file


class Mod:
    """This is a game folder as it was when each file was first read. To see later edits, make a new one.

    That is cheap, since each file is parsed once in a process, for as long as its bytes stay the same.

    Every entry of its lists keeps the rows that it was read from. A list that can't be read is left out, and its error
    is added to `unreadable`, so that the maps can still be used.
    """

    def __init__(self, profile: GameProfile, folder: GameFolder, encoding: str | None = None) -> None:
        self.profile = profile
        self.folder = folder
        self.path = folder.path
        self.unreadable: list[InputError] = []
        self._encoding = encoding
        self._extents: dict[str, Extent | None] = {}
        self._inis: dict[tuple[str, Dialect], IniFile | None] = {}
        self._folders: dict[Path, PurePosixPath] = {}  # of each map that was asked about, from this one

    def __repr__(self) -> str:
        return f"<Mod at {self.path}>"

    @cached_property
    def engine_mark(self) -> tuple[str, str] | None:
        """This is the first file that shows the folder's engine, and the name of that engine."""
        marks = self.profile.engine_marks.items()
        return next(((name, engine) for name, engine in marks if self.folder.has_loose(name)), None)

    @property
    def has_own_expansion(self) -> bool:
        """A mod that has its own files in place of the expansion's is played with them, unless a list says not."""
        return self.file_name("Rules", expansion=True) in self.profile.other_names.values()

    # Files

    def file_name(self, role: FileRole, *, expansion: bool = False) -> str | None:
        """Return the name that this folder gives to one of the game's files, or to the expansion's copy of it."""
        usual = (self.profile.expansion_files if expansion else self.profile.files).get(role)
        other = self.profile.other_names.get(usual or "")
        key = _SETTINGS_KEYS.get(role, role)
        renamed = self.folder.renamed.get(f"{key}Expansion" if expansion else key)
        return renamed or (other if other and self.folder.find(other) else usual)

    @cached_property
    def own_files(self) -> list[Path]:
        """These are its rules, AI files and lists of maps."""
        names = (self.file_name(role, expansion=expansion) for role in _LOGIC for expansion in (False, True))
        return [extent.path for name in names if name and (extent := self.find(name))]

    def find(self, name: str) -> Extent | None:
        if name not in self._extents:
            self._extents[name] = self.folder.find(name.lower())
        return self._extents[name]

    def ini(self, name: str, dialect: Dialect = _CLIENTS_DIALECT) -> IniFile | None:
        """Return a file as the game gets it. One in the folder of sources is first put together as the client does."""
        if (name, dialect) not in self._inis:
            self._inis[name, dialect] = self._read_ini(name, dialect)
        return self._inis[name, dialect]

    def _read_ini(self, name: str, dialect: Dialect) -> IniFile | None:
        extent = self.find(name)
        if extent and self.folder.is_source(extent):
            return self._put_together(extent.path)
        file = parse_once(extent.path, extent.read(), self._encoding, dialect) if extent else None
        return file and with_includes(file, self, self._encoding)

    def map_code(self, name: str) -> IniFile | None:
        """Return one of the files that the client lays over a map."""
        path = path_inside(self.path, f"{self.profile.client.code_folder}/{name}")
        return self._put_together(path) if path and path.is_file() else None

    def _put_together(self, path: Path) -> IniFile:
        def read(path: Path) -> IniFile:
            return parse_once(path, read_bytes(path), self._encoding, _CLIENTS_DIALECT)

        return _processed(tuple(with_bases(read(path), self.path, read)))

    def _list(self, role: FileRole, *, expansion: bool = False) -> IniFile | None:
        name = self.file_name(role, expansion=expansion)
        try:
            return self.ini(name) if name else None
        except InputError as error:
            self.unreadable.append(error)
            return None

    # Lists of maps

    @cached_property
    def campaigns(self) -> tuple[Campaign, ...]:
        return read_campaigns(tuple(filter(None, (self._list("Battle"), self._list("Battle", expansion=True)))))

    @cached_property
    def progressions(self) -> tuple[Progression, ...]:
        files = {expansion: self._list("Stages", expansion=expansion) for expansion in (False, True)}
        return tuple(each for key, file in files.items() if file for each in read_progressions(file, for_expansion=key))

    @cached_property
    def cooperative_campaigns(self) -> tuple[CooperativeCampaign, ...]:
        file = self._list("CoopCampaigns")
        return tuple(read_cooperative_campaigns(file)) if file else ()

    @cached_property
    def briefings(self) -> IniFile | None:
        """In a game that has this list, it gives each mission's texts in a section named after its file."""
        return self._list("Missions")

    @cached_property
    def multiplayer_list(self) -> IniFile | None:
        return self._list("MultiplayerMaps")

    @property
    def lobbies(self) -> tuple[Lobby, ...]:
        return read_lobbies(self.multiplayer_list) if self.multiplayer_list else ()

    def find_map(self, name: str) -> Extent | None:
        """Find the map that a list names: by its path from the folder, or else as the game finds any file."""
        path = path_inside(self.path, name)
        return Extent.whole(path) if path and path.is_file() else self.find(name)

    def find_lobby_map(self, name: str) -> Extent | None:
        """Find a multiplayer map, which a list names without its suffix."""
        return next(filter(None, (self.find_map(name + suffix) for suffix in MAP_SUFFIXES)), None)

    def missions(self) -> Iterator[Row]:
        """Yield each row of the campaign lists that names a mission."""
        stages = (stage for progression in self.progressions for stage in progression.stages)
        entries: Iterable[Campaign | Stage] = (*self.campaigns, *stages)
        return (entry.scenario for entry in entries if entry.scenario)

    def is_mission(self, path: Path) -> bool:
        """Tell whether a campaign list names this map."""
        return any(self.names_map(row, path) for row in self.missions())

    def campaign_begun_by(self, path: Path) -> Campaign | None:
        return next((each for each in self.campaigns if self.names_map(each.scenario, path)), None)

    def names_map(self, row: Row | None, path: Path) -> bool:
        """Tell whether a row of a campaign list names this map."""
        return self._names(row, path, path.name)

    def lobby_of(self, path: Path) -> Lobby | None:
        """Return the lobby of this map, if the client's list has it."""
        return next((each for each in self.lobbies if self._names(each.row, path, path.stem)), None)

    def _names(self, row: Row | None, path: Path, name: str) -> bool:
        """A row that gives no folder goes by the name alone. So does a copy of a map that is kept outside the mod."""
        name = name.lower()
        if row is None or not row.value.lower().endswith(name):
            return False
        listed = PurePosixPath(row.value.replace("\\", "/").lower())
        if path not in self._folders:
            self._folders[path] = PurePosixPath(relative_name(path, self.path).lower()).parent
        folder = self._folders[path]
        is_outside = folder.is_absolute() or folder.parts[:1] == ("..",) or ":" in folder.as_posix()
        return listed.name == name and (is_outside or not listed.parent.parts or listed.parent == folder)


def with_includes(file: IniFile, mod: Mod | None, encoding: str | None) -> IniFile:
    """Follow a file's directives. It names other files from the game folder, or with none from its own folder."""

    def read(name: str) -> IniFile | None:
        if mod:
            extent = mod.find_map(name)
        else:
            path = path_inside(file.path.parent, name)
            extent = Extent.whole(path) if path and path.is_file() else None
        return parse_once(extent.path, extent.read(), encoding, file.dialect) if extent else None

    return with_directives(file, read)
