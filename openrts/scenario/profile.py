"""A profile holds what differs from one game to another. It is read from that game's folder in ini_specs/."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Literal, NamedTuple

from openrts.formats.gamefolder import FolderLayout
from openrts.formats.ini import IniFile, Section
from openrts.scenario.bridges import BridgeOverlays
from openrts.scenario.codec import RowCodec
from openrts.scenario.specs import DEFAULT_GAME, spec_text
from openrts.scenario.starts import StartPositions

FileRole = Literal["Rules", "Art", "AI", "Strings"]
_PROFILE = "game.ini"


class TheaterFiles(NamedTuple):
    root: str  # the stem of the theater's INI
    suffix: str  # of its tile files
    occupation_key: str  # the key of the rules that says how much of its cell a tree blocks


class MediaList(NamedTuple):
    section: str
    files: tuple[str, ...]


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class GameProfile:
    """The comments of ini_specs/ts/game.ini explain the fields."""

    name: str
    title: str
    layout: FolderLayout
    files: Mapping[str, str]  # by `FileRole`
    expansion_files: Mapping[str, str]
    media_lists: Mapping[str, MediaList]
    string_format: str
    codec: RowCodec
    country_list: str
    country_key: str | None
    starts: StartPositions
    armors: tuple[str, ...]
    theaters: Mapping[str, TheaterFiles]
    bridge_overlays: BridgeOverlays

    def __repr__(self) -> str:
        return f"<GameProfile {self.name}>"

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return load_profile, (self.name,)  # worker processes and deep copies share the tables

    def table(self, name: str) -> IniFile:
        """Return one of the INI files in this game's folder of tables."""
        return _table(name, self.name)

    @property
    def stand_in_rules(self) -> IniFile:
        return self.table("stand_in_rules.ini")

    @property
    def default_theater(self) -> str:
        return next(iter(self.theaters))

    def theater(self, name: str) -> TheaterFiles:
        """Return a theater's files. Those of a theater that the stock game lacks are named after it."""
        return self.theaters.get(name) or self.theaters[self.default_theater]._replace(root=name[:8], suffix=name[:3])

    def choices(self, kind: str) -> tuple[str, ...]:
        """Return the words of a list that is built into the game, such as its unit missions, in the game's order."""
        section = self.table("choices.ini").section(kind)
        return tuple(word for row in section for word in section.get_list(row.key))


@cache
def all_profiles() -> tuple[GameProfile, ...]:
    """Return the profile of every game that has a folder of tables, with the default game first."""
    names = (folder.name for folder in files("openrts.specs").iterdir() if (folder / _PROFILE).is_file())
    return tuple(map(load_profile, sorted(names, key=lambda name: (name != DEFAULT_GAME, name))))


@cache
def load_profile(name: str) -> GameProfile:
    table = _table(_PROFILE, name)
    game, countries, file_names = table.section("Game"), table.section("Countries"), table.values("Files")
    return GameProfile(
        name=name,
        title=game.get_str("Title"),
        layout=_read_layout(table.section("Folder"), file_names["Rules"]),
        files=file_names,
        expansion_files=table.values("ExpansionFiles"),
        media_lists={kind: MediaList(words[0], words[1:]) for kind, words in _lists(table.section("MediaLists"))},
        string_format=table.section("Strings").get_str("Format"),
        codec=RowCodec.read(table),
        country_list=countries.get_str("List"),
        country_key=countries.get_str("Key") or None,
        starts=StartPositions.read(table.section("StartPositions")),
        armors=game.get_list("Armors"),
        theaters={theater: TheaterFiles(*words) for theater, words in _lists(table.section("Theaters"))},
        bridge_overlays=BridgeOverlays.read(table.section("BridgeOverlays")),
    )


@cache
def _table(name: str, game: str) -> IniFile:
    return IniFile(Path(name), spec_text(name, game))


def _lists(section: Section) -> list[tuple[str, tuple[str, ...]]]:
    return [(row.key, section.get_list(row.key)) for row in section]


def _read_layout(section: Section, rules: str) -> FolderLayout:
    numbers = [f"{number:02}" for number in range(99, -1, -1)]
    archives = (name.replace("##", number) for name in section.get_list("Archives") for number in numbers)
    return FolderLayout((rules,), section.get_list("Subfolders"), tuple(dict.fromkeys(archives)))
