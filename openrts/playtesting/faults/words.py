"""The phrases that the stories of many faults need."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from openrts.checks.findings import Problem
from openrts.checks.wording import named
from openrts.english import listed
from openrts.formats.ini import Row
from openrts.playtesting.mishaps import Mishap
from openrts.playtesting.testbed import Testbed
from openrts.scenario import Trigger
from openrts.triggers.trace import FRAMES_PER_SECOND, Record, game_time
from openrts.triggers.words import describe, duration

_FATES = {"destroyed": "destroyed", "captured": "captured", "sold": "sold", "left": "taken off the map"}
LOSS_KINDS = tuple(_FATES)


def at(frame: int, clause: str) -> str:
    return f"At {game_time(frame)}, {clause}."


def told(mishap: Mishap | None) -> str:
    return at(mishap.frame, mishap.words) if mishap else ""


def story(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def span(frames: int) -> str:
    seconds = frames // FRAMES_PER_SECOND
    return duration(seconds if seconds < 120 else seconds // 60 * 60)


def no_row(bed: Testbed) -> Row:
    """Return the header that stands for the whole map, for a fault that no one row is to blame for."""
    header = bed.scenario.ini.section("Map").header
    assert header is not None
    return header


def trigger_of(bed: Testbed, firing: Record) -> Trigger:
    return bed.scenario.triggers[firing["trigger"]]


def fires(bed: Testbed, firing: Record) -> str:
    """Return a clause such as `trigger "Alarm" (01000004) fires (GDI enters)`."""
    why = "it is forced" if firing["forced_by"] else ", and ".join(firing["events"])
    return f"{named(trigger_of(bed, firing))} fires{f' when {why}' if why else ''}"


def stall(bed: Testbed, mishap: Mishap) -> Problem | None:
    """Tell of the team that is stuck at the step which needed what was lost, if it is."""
    if mishap.cue is None:
        return None
    team, step = mishap.cue.team, mishap.cue.step.item
    if not any(each.definition is team and each.line == step.position for each in bed.world.teams.values()):
        return None
    words = f"Later {named(team)} is to {describe(bed.scenario, step)}, and with nothing there that step never ends."
    return Problem(step.row, words, fix="Take that step out, or put its target where nothing else can hit it.")


def lost(records: Sequence[Record]) -> str:
    """Return a clause on some objects that have gone."""
    first = records[0]
    if len(records) == 1:
        by = f" by {by}" if (by := first.fields.get("by")) else ""
        return f"{first['label']} ({first['object']}) is {_FATES[first.kind]}{by}"
    labels = Counter(record["label"] for record in records)
    return f"{listed(f'{number} {label}' for label, number in labels.items())} are {_FATES[first.kind]}"
