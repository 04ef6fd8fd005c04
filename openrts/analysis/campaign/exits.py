"""This module says where the game goes once a mission is won, or why it can't go on."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from openrts.english import listed
from openrts.formats.ini import Row
from openrts.scenario import Scenario
from openrts.scenario.campaigns import Progression, Stage
from openrts.scenario.mod import Mod


class Exit(NamedTuple):
    """This is what a mission's `[Basic]` says of what comes after it. A key that it lacks has the header's row."""

    house: str  # whose list of stages the game reads
    for_expansion: bool
    ends_campaign: bool
    player: Row
    skips_map: Row | None  # with this, the mission names the next one itself
    next: Row
    other_next: Row

    @property
    def is_fixed(self) -> bool:
        """This says whether the mission decides what follows, so that the player picks nothing."""
        return self.ends_campaign or self.skips_map is not None


class Stall(NamedTuple):
    """The campaign can't go on. `why` is a sentence without its capital and full stop."""

    row: Row
    why: str
    fix: str


def exit_of(scenario: Scenario) -> Exit:
    basic, player, mod = scenario.basic.section, scenario.player, scenario.data.mod
    top = basic.header or Row(scenario.path, "Basic", "", "", 1, "")
    house = ""
    if player:
        house = player.country.side if scenario.profile.campaign_style.stages_of_side else player.country.name
    # A mod that lays its own files over every map has no second list of stages for that.
    has_second_list = mod is not None and any(each.for_expansion for each in mod.progressions)
    return Exit(
        house=house,
        for_expansion=scenario.basic.firestorm and has_second_list,
        ends_campaign=basic.get_bool("OneTimeOnly") or basic.get_bool("EndOfGame"),
        player=basic.row("Player") or top,
        skips_map=basic.row("SkipMapSelect") if basic.get_bool("SkipMapSelect") else None,
        next=basic.row("NextScenario") or top,
        other_next=basic.row("AltNextScenario") or top,
    )


def progression_of(mod: Mod, exit: Exit) -> Progression | None:
    wanted = exit.house, exit.for_expansion
    return next((each for each in mod.progressions if (each.house, each.for_expansion) == wanted), None)


def positions_of(mod: Mod, path: Path) -> list[int]:
    """Return the places in a list of stages at which the game may be as it plays this map, or none if it never does.

    A campaign begins at the first place. A menu's entry for a later mission is taken to begin at that mission's stage.
    """
    stages = (pair for progression in mod.progressions for pair in enumerate(progression.stages))
    found = sorted({position for position, stage in stages if mod.names_map(stage.scenario, path)})
    return found or ([0] if mod.campaign_begun_by(path) else [])


def ways_on(mod: Mod, path: Path, exit: Exit, position: int, *, alternate: bool) -> Iterator[Stage | Stall]:
    """Yield each stage that may follow a win at a position, and what is amiss on the way.

    `alternate` says that the global is set which makes the game take `AltNextScenario`.
    """
    if exit.ends_campaign or not mod.progressions:
        return
    file = mod.file_name("Stages", expansion=exit.for_expansion)
    progression, ending = progression_of(mod, exit), "or give the mission EndOfGame=yes or OneTimeOnly=yes"
    if progression is None:
        why = f"{file} lists no stages for {exit.house or 'the player'}, so a win starts this mission again"
        yield Stall(exit.player, why, f"List its stages there, {ending}.")
    elif (stage := _stage_at(mod, progression, path, position)) is None:
        why = f"this mission has no stage among those of [{exit.house}] in {file}, so the campaign can't go on from it"
        yield Stall(exit.player, why, f"Give it a stage there, {ending}.")
    elif exit.skips_map:
        yield _named_stage(progression, stage, exit.other_next if alternate else exit.next, alternate)
    elif not stage.choices:
        why = f"stage {stage.id} offers no next stage, and {path.name} doesn't end the campaign, so it can't go on"
        yield Stall(stage.section.header or stage.row, why, f"Add a choice such as 1=<stage>, {ending}.")
    else:
        if "MapVQ" not in stage.section and any("MapVQ" in each.section for each in progression.stages):
            why = f"stage {stage.id} has no MapVQ, so nothing is chosen and a win starts {path.name} again"
            yield Stall(stage.section.header or stage.row, why, "Give it the MapVQ of a stage like it.")
        yield from offered_by(mod, progression, stage)


def offered_by(mod: Mod, progression: Progression, stage: Stage) -> Iterator[Stage]:
    """Yield the stages that may be picked after a stage whose mission doesn't name the next itself."""
    choices = stage.choices if mod.profile.campaign_style.has_map_screen else stage.choices[:1]
    return filter(None, (progression.stage(choice.value) for choice in choices))


def _stage_at(mod: Mod, progression: Progression, path: Path, position: int) -> Stage | None:
    if not mod.profile.campaign_style.has_map_screen:
        return next((stage for stage in progression.stages if mod.names_map(stage.scenario, path)), None)
    return progression.stages[position] if position < len(progression.stages) else None


def _named_stage(progression: Progression, stage: Stage, row: Row, alternate: bool) -> Stage | Stall:
    """The game compares the two names as they are written, but for their case."""
    offered = [each for choice in stage.choices if (each := progression.stage(choice.value)) and each.scenario]
    names = [each.section.get_str("Scenario") for each in offered]
    for each, name in zip(offered, names, strict=True):
        if name.lower() == row.value.lower():
            return each
    key, file = "AltNextScenario" if alternate else "NextScenario", stage.row.file.name
    lead = f"{key} is {row.value}" if row.key else f"the mission has SkipMapSelect=yes and no {key}"
    offer = f"offers only {listed(names)}" if names else "offers nothing"
    why = f"{lead}, but stage {stage.id} of {file} {offer}, so a win sends the player back to the first mission"
    return Stall(row, why, f"Write the name exactly as the Scenario of a stage that {stage.id} offers, or add one.")
