"""The game crashes or hangs."""

from __future__ import annotations

from openrts.checks.findings import Problem
from openrts.checks.wording import named
from openrts.formats.play import Mark
from openrts.playtesting.faults import Fault
from openrts.playtesting.faults.words import at, fires, no_row, story, told
from openrts.playtesting.mishaps import Mishap
from openrts.playtesting.testbed import Testbed

RULE = "reachable-crash"


def find(bed: Testbed, mishap: Mishap | None) -> Fault:
    """Tell of the crash that has ended the game."""
    crash, scenario = bed.log[-1], bed.scenario
    trigger = scenario.trigger(crash["trigger"])
    firing = next((each for each in reversed(bed.records("fired")) if each["trigger"] == crash["trigger"]), None)
    is_firing = firing is not None and firing.frame == crash.frame
    teams = (scenario.team(each["team"]) for each in reversed(bed.records("team", "step")))
    team = next((each for each in teams if each and each.id in crash["reason"] and not each.is_global), None)
    if trigger:
        row = (trigger.actions_row if is_firing else trigger.events_row) or trigger.row
    else:
        row = team.row if team else no_row(bed)
    where = f" in {named(trigger)}" if trigger and not is_firing else ""
    message = story(
        told(mishap) or ("" if bed.given else "The player does nothing."),
        at(firing.frame, fires(bed, firing)) if firing and is_firing else "",
        at(crash.frame, f"the game crashes{where}: {crash['reason']}"),
    )
    cause = crash["trigger"] or crash["reason"]
    return Fault(RULE, cause, Problem(row, message), Mark(crash.frame, "The game crashes."), proved=True)
