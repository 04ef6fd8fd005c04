"""A campaign's list names a mission that the game folder lacks, or an entry of the list has no mission.

The game shows an error where that mission should load, and the campaign goes no further. If none of a campaign's
missions is there, it is taken to be shipped apart, and gets one warning. A stage that no campaign gets to is a warning
too, and so is a map of a co-op campaign.
"""

from collections.abc import Iterator

from openrts.analysis.campaign import Stop
from openrts.checks.findings import Problem, Severity
from openrts.checks.modsurvey import ModSurvey
from openrts.english import counted, listed

SEVERITY = Severity.ERROR
FIX = "Correct the name, or add the map."
EXAMPLE = """
 ; in MapSel.ini
 [Second]
-Scenario=secnod.map
+Scenario=second.map
"""
_FIX_OF_ALL = "Add the maps, or take the campaign off the list."


def find_in_mod(survey: ModSurvey) -> Iterator[Problem]:
    routes, mod = survey.routes, survey.mod
    for campaign in mod.campaigns:
        if not campaign.section.header:
            message = f"the campaign {campaign.id} has no section, so there is nothing to play."
            yield Problem(campaign.row, message, Severity.WARNING, "Correct the name, or add the section.")
    present = {stop.campaign for stop in routes.next_stops if stop.path}
    missing = [stop for stop in routes.next_stops if not stop.path]
    yield from map(_on_route, {stop.row: stop for stop in reversed(missing) if stop.campaign in present}.values())
    yield from _shipped_apart([stop for stop in missing if stop.campaign not in present])
    told = {stop.row.value.lower() for stop in missing}
    for row in mod.missions():
        if row.value.lower() not in told and not routes.path_of(row):
            message = f"{row.value} is not in the game folder, though no campaign gets to this stage."
            yield Problem(row, message, Severity.WARNING, cause=f"unused stages of {row.file.name}")
    yield from _in_cooperative_campaigns(survey)


def _on_route(stop: Stop) -> Problem:
    if stop.row.key != "Scenario":
        message = f"the stage {stop.row.value} has no Scenario, so campaign {stop.campaign} can't go on to it."
        return Problem(stop.row, message, fix="Give it a section with the mission's file as its Scenario.")
    message = f"the mission {stop.row.value} is not in the game folder, so campaign {stop.campaign} breaks off there."
    return Problem(stop.row, message, cause=f"missing {stop.row.value.lower()}")


def _shipped_apart(stops: list[Stop]) -> Iterator[Problem]:
    """An entry that begins part of the way through a campaign is not told of again."""
    told: set[str] = set()
    for campaign in dict.fromkeys(stop.campaign for stop in stops):
        own = [stop for stop in stops if stop.campaign == campaign]
        names = {stop.file_name.lower(): stop.file_name for stop in own}
        if not told.issuperset(names):
            told.update(names)
            lack = f"none of its {len(names)} missions is" if len(names) > 1 else "its mission is not"
            message = f"campaign {campaign} can't be played, as {lack} in the game folder: {listed(names.values())}."
            yield Problem(own[0].row, message, Severity.WARNING, _FIX_OF_ALL)


def _in_cooperative_campaigns(survey: ModSurvey) -> Iterator[Problem]:
    for campaign in survey.mod.cooperative_campaigns:
        names = {name.strip(): row for row in campaign.maps for name in row.fields}
        lacking = {name: row for name, row in names.items() if not survey.has_map_named(name)}
        lead = f"the co-op campaign {campaign.id}"
        if lacking and len(lacking) == len(names):
            message = f"{lead} can't be played, as none of its maps is in the game folder: {listed(names)}."
            yield Problem(campaign.maps[0], message, Severity.WARNING, _FIX_OF_ALL)
        else:
            for name, row in lacking.items():
                yield Problem(row, f"{lead} breaks off at {name}, which is not in the game folder.", Severity.WARNING)
        if len(campaign.maps) < campaign.length:
            message = f"{lead} is to have {counted(campaign.length, 'map')}, but names only {len(campaign.maps)}."
            row = campaign.section.row("NumberOfCampaignMaps") or campaign.row
            yield Problem(row, message, Severity.WARNING, "Correct the count, or name the rest.")
