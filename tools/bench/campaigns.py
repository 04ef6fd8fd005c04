"""The real missions that are measured."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import click

from openrts import Scenario, load_scenario
from openrts.formats.mapfile import is_map_file


class Campaign(NamedTuple):
    """The missions of one game folder. The largest is the one that places the most objects."""

    folder: Path
    missions: list[Scenario]

    @classmethod
    def at(cls, folder: Path) -> "Campaign":
        home = next(each for each in (folder / "Maps" / "Missions", folder) if each.is_dir())
        paths = sorted(filter(is_map_file, home.iterdir()))
        if not paths:
            raise click.UsageError(f"{home} has no missions.")
        return cls(folder, [load_scenario(path, game=folder, verify_packs=False) for path in paths])

    @property
    def title(self) -> str:
        return self.missions[0].profile.title

    @property
    def family(self) -> str:
        return self.missions[0].profile.name

    @property
    def largest(self) -> Scenario:
        return max(self.missions, key=lambda mission: len(mission.objects))


def families(campaigns: Iterable[Campaign]) -> dict[str, list[Campaign]]:
    """Group the games that share a profile, under their titles."""
    groups: dict[str, list[Campaign]] = {}
    for campaign in campaigns:
        groups.setdefault(campaign.family, []).append(campaign)
    return {" and ".join(each.title for each in games): games for games in groups.values()}
