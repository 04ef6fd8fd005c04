"""A profile holds what differs from one game to another. It is read from that game's folder in ini_specs/."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from openrts.formats.gamefolder import FolderLayout
from openrts.formats.ini import IniFile, Section
from openrts.formats.values import DIFFICULTIES, parse_bool
from openrts.scenario.bridges import BridgeOverlays
from openrts.scenario.campaigns import CampaignStyle
from openrts.scenario.codec import RowCodec
from openrts.scenario.specs import DEFAULT_GAME, SPECS_FOLDER, spec_text
from openrts.scenario.starts import StartPositions
from openrts.scenario.teams import TeamDefaults

FileRole = Literal[
    "Rules", "Art", "AI", "Strings", "Battle", "Stages", "Missions", "CoopCampaigns", "MultiplayerMaps", "Theaters"
]
_PROFILE = "game.ini"


class TheaterFiles(NamedTuple):
    root: str  # the stem of the theater's INI
    suffix: str  # of its tile files
    spare_suffix: str  # of the plain tiles that stand in for missing ones
    arctic: bool


class ClientFiles(NamedTuple):
    code_folder: str
    difficulty_code: Mapping[str, str]
    global_code: str
    network_code: str
    expansion_options: tuple[str, ...]


class MediaList(NamedTuple):
    section: str
    files: tuple[str, ...]


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class GameProfile:
    """The comments of ini_specs/ts/game.ini explain the fields."""

    name: str
    edition: str  # an expansion that is a program of its own, with its own files. It is empty for the game itself
    title: str
    resource: str
    layout: FolderLayout
    files: Mapping[str, str]  # by `FileRole`
    expansion_files: Mapping[str, str]
    other_names: Mapping[str, str]
    engine_marks: Mapping[str, str]
    campaign_style: CampaignStyle
    client: ClientFiles
    media_lists: Mapping[str, MediaList]
    string_format: str
    font: str
    codec: RowCodec
    country_list: str
    country_key: str | None
    starts: StartPositions
    reserved_waypoint: int | None
    team_defaults: TeamDefaults
    withholds_official_maps: bool
    armors: tuple[str, ...]
    theaters: Mapping[str, TheaterFiles]
    bridge_overlays: BridgeOverlays

    def __repr__(self) -> str:
        return f"<GameProfile {self.title}>"

    def __reduce__(self) -> tuple[object, tuple[str, str]]:
        return load_profile, (self.name, self.edition)  # worker processes and deep copies share the tables

    def table(self, name: str) -> IniFile:
        """Return one of the INI files in this game's folder of tables, with the edition's changes to it."""
        return _table(name, self.name, self.edition)

    @property
    def stand_in_rules(self) -> IniFile:
        return self.table("stand_in_rules.ini")

    @property
    def has_directives(self) -> bool:
        """Tell whether any engine of this game follows a directive of `formats.directives`."""
        engines = self.table("engines.ini")
        return any("Directives" in engines.section(name) for name in engines.blocks)

    @property
    def default_theater(self) -> str:
        return next(iter(self.theaters))

    def theater(self, name: str) -> TheaterFiles:
        """Return a theater's files. Those of a theater that the stock game lacks are named after it."""
        return self.theaters.get(name) or TheaterFiles(name[:8], name[:3], spare_suffix="", arctic=False)

    def choices(self, kind: str) -> tuple[str, ...]:
        """Return the words of a list that is built into the game, such as its unit missions, in the game's order."""
        section = self.table("choices.ini").section(kind)
        return tuple(word for row in section for word in section.get_list(row.key))


@cache
def all_profiles() -> tuple[GameProfile, ...]:
    """Return the profile of every game that has a folder of tables, with the default game first."""
    names = (folder.name for folder in SPECS_FOLDER.iterdir() if (folder / _PROFILE).is_file())
    return tuple(map(load_profile, sorted(names, key=lambda name: (name != DEFAULT_GAME, name))))


def load_profile(name: str, edition: str = "") -> GameProfile:
    return _profile(name, edition)


@cache
def _profile(name: str, edition: str) -> GameProfile:
    table = _table(_PROFILE, name, edition)
    game, countries = table.section("Game"), table.section("Countries")
    return GameProfile(
        name=name,
        edition=edition,
        title=game.get_str("Title"),
        resource=game.get_str("Resource"),
        layout=_read_layout(table),
        files=table.values("Files"),
        expansion_files=table.values("ExpansionFiles"),
        other_names=table.values("OtherNames"),
        engine_marks=table.values("EngineMarks"),
        campaign_style=CampaignStyle.read(table.section("Campaigns")),
        client=_read_client(table.section("Client")),
        media_lists={kind: MediaList(words[0], words[1:]) for kind, words in _lists(table.section("MediaLists"))},
        string_format=table.section("Strings").get_str("Format"),
        font=table.section("Strings").get_str("Font"),
        codec=RowCodec.read(table),
        country_list=countries.get_str("List"),
        country_key=countries.get_str("Key") or None,
        starts=StartPositions.read(table.section("StartPositions")),
        reserved_waypoint=next(iter(game.get_ints("ReservedWaypoint")), None),
        team_defaults=TeamDefaults(game.get_bool("CompletesTeams"), game.get_int("TeamMax")),
        withholds_official_maps=game.get_bool("WithholdsOfficialMaps"),
        armors=game.get_list("Armors"),
        theaters={theater: _read_theater(*words) for theater, words in _lists(table.section("Theaters"))},
        bridge_overlays=BridgeOverlays.read(table.section("BridgeOverlays")),
    )


def numbered_names(names: Iterable[str], numbers: range) -> tuple[str, ...]:
    """Return the names, with one for each of the numbers in place of a name that has `##` in it."""
    return tuple(
        name.replace("##", f"{number:02}") for name in names for number in (numbers if "##" in name else numbers[:1])
    )


@cache
def _table(name: str, game: str, edition: str) -> IniFile:
    changes = name.replace(".ini", f"-{edition}.ini")
    parts = (name, changes) if edition and (SPECS_FOLDER / game / changes).is_file() else (name,)
    return IniFile(Path(name), "\n".join(spec_text(part, game) for part in parts))


def _lists(section: Section) -> list[tuple[str, tuple[str, ...]]]:
    return [(row.key, section.get_list(row.key)) for row in section]


def _read_theater(root: str, suffix: str, spare_suffix: str, arctic: str) -> TheaterFiles:
    return TheaterFiles(root, suffix, spare_suffix, parse_bool(arctic))


def _read_client(section: Section) -> ClientFiles:
    return ClientFiles(
        code_folder=section.get_str("CodeFolder"),
        difficulty_code={name: section.get_str(name) for name in DIFFICULTIES},
        global_code=section.get_str("GlobalCode"),
        network_code=section.get_str("NetworkCode"),
        expansion_options=section.get_list("ExpansionOptions"),
    )


def _read_layout(table: IniFile) -> FolderLayout:
    folder = table.section("Folder")
    return FolderLayout(
        rules=table.section("Files").get_str("Rules"),
        subfolders=folder.get_list("Subfolders"),
        sources=folder.get_str("Sources"),
        settings=tuple(table.values("Settings").items()),
        archives=numbered_names(folder.get_list("Archives"), range(99, -1, -1)),
    )
