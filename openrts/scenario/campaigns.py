"""A game's campaigns stand in two lists: one says where each begins, and the other which stage leads to which."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from openrts.formats.ini import Ini, IniFile, Row, Section

_MOST_STAGES = 100
_KEYS_OF_A_STAGE = ("Scenario", "MapVQ", "ClickMap")
_KEYS_OF_A_HOUSE = ("Anims", "Sounds")


class CampaignStyle(NamedTuple):
    """This is how one game gets from a mission to the next. The comments of ini_specs/ts/game.ini explain it."""

    stages_of_side: bool
    has_map_screen: bool
    home_global: int
    next_global: int

    @classmethod
    def read(cls, section: Section) -> "CampaignStyle":
        return cls(
            section.get_str("StagesOf") == "side",
            section.get_bool("MapScreen"),
            section.get_int("HomeGlobal"),
            section.get_int("NextGlobal"),
        )


class Campaign(NamedTuple):
    """A campaign is an entry of `[Battles]`. One with no scenario is only a heading in the menu."""

    id: str
    name: str
    scenario: Row | None  # its value names the first mission's file
    needs_expansion: bool
    section: Section
    row: Row  # the one that lists it


class Stage(NamedTuple):
    """A stage is a mission at one point of a campaign. Several stages may play the same mission."""

    id: str
    scenario: Row | None  # its value names the mission's file
    choices: tuple[Row, ...]  # the value of each names a stage that may come next
    section: Section
    row: Row  # the one that lists it


class Progression(NamedTuple):
    """These are the stages for missions whose `Player` is `house`. A campaign starts at the first of them."""

    house: str
    for_expansion: bool  # the game reads it after a mission with RequiredAddOn=1
    stages: tuple[Stage, ...]
    section: Section

    def stage(self, name: str) -> Stage | None:
        """Return the stage that a choice names, if this house lists it."""
        return next((stage for stage in self.stages if stage.id.lower() == name.lower()), None)


class CooperativeCampaign(NamedTuple):
    """This is a row of multiplayer maps that the game itself offers to two players."""

    id: str
    length: int
    maps: tuple[Row, ...]  # the value of each names a map for each difficulty, without its folder and suffix
    section: Section
    row: Row  # the one that lists it


def read_cooperative_campaigns(file: IniFile) -> Iterator[CooperativeCampaign]:
    for row in file.section("Campaigns"):
        section = file.section(row.value)
        length = section.get_int("NumberOfCampaignMaps")
        maps = (section.row(f"Map{number + 1}") for number in range(min(length, len(section))))
        yield CooperativeCampaign(row.value, length, tuple(filter(None, maps)), section, row)


@lru_cache(maxsize=8)
def read_campaigns(files: tuple[IniFile, ...]) -> tuple[Campaign, ...]:
    """Each file adds to the list, whatever its keys."""
    ini = Ini(files)
    campaigns: dict[str, Campaign] = {}
    for row in (row for file in files for row in file.section("Battles")):
        section = ini.section(row.value)
        name, needs_expansion = section.get_str("Description"), section.get_bool("RequiredAddon")
        campaign = Campaign(row.value, name, section.row("Scenario"), needs_expansion, section, row)
        campaigns.setdefault(row.value.lower(), campaign)
    return tuple(campaigns.values())


@lru_cache(maxsize=8)
def read_progressions(file: IniFile, *, for_expansion: bool) -> tuple[Progression, ...]:
    """Nothing lists the houses, so one's section is known by its own keys, or by a first row that names a section."""
    progressions = []
    for section in map(file.section, file.blocks):
        is_marked = section.get_str("1") in file.blocks or any(key in section for key in _KEYS_OF_A_HOUSE)
        if is_marked and "1" in section and not any(key in section for key in _KEYS_OF_A_STAGE):
            rows = takewhile(bool, (section.row(str(number + 1)) for number in range(_MOST_STAGES)))
            stages = tuple(_read_stage(file.section(row.value), row) for row in rows if row)
            progressions.append(Progression(section.name, for_expansion, stages, section))
    return tuple(progressions)


def _read_stage(section: Section, row: Row) -> Stage:
    choices = tuple(choice for choice in section if choice.key.isdecimal())
    return Stage(row.value, section.row("Scenario"), choices, section, row)
