"""This module puts into words why a goal can't be reached."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum, auto

from openrts.analysis.causes.goals import Goal
from openrts.formats.ini import Row
from openrts.scenario import Scenario, Script, Tag, Team, Trigger
from openrts.scenario.meanings import Condition
from openrts.scenario.parameters import Call
from openrts.triggers.words import argument_words, describe, label

Subject = Trigger | Tag | Team | Script | None


class Cause(StrEnum):
    """This is the kind of goal that a reason is about."""

    WIN = auto()
    LOSE = auto()
    HOLD = auto()
    FIRES = auto()
    NO_TAG = auto()
    DIFFICULTY = auto()
    DISABLED = auto()
    UNATTACHED = auto()
    IMPOSSIBLE_EVENT = auto()
    FORCED = auto()
    TWO_MOMENTS = auto()
    ABSENT_HOUSE = auto()
    VARIABLE = auto()
    TIMER = auto()
    TEAM_LEAVES = auto()
    TEAM = auto()
    SCRIPT = auto()
    STEP = auto()
    UNKNOWN = auto()
    # These arise only in a game in progress.
    SPENT = auto()
    SWITCHED_OFF = auto()
    HOLDERS_GONE = auto()
    HOUSE_GONE = auto()
    NO_RECRUITS = auto()
    HOLD_KEPT = auto()
    LOST = auto()


@dataclass(frozen=True, slots=True)
class Reason:
    """`text` is a clause that holds the map's names as they are. `is_first` says that nothing lies behind it."""

    cause: Cause
    text: str
    subject: Subject
    call: Call | None
    row: Row | None
    is_first: bool

    def __str__(self) -> str:
        return self.text


# The words when nothing is written that could help, and those when what is written can't happen.
_WORDS: dict[Cause, tuple[str, ...]] = {
    Cause.WIN: ("no action or script step wins the mission", "nothing that wins the mission can happen"),
    Cause.LOSE: ("no action or script step loses the mission", "nothing that loses the mission can happen"),
    Cause.HOLD: (
        "Allow Win holds back the victory until tag {it} is destroyed, and no Destroy Tag names it",
        "Allow Win holds back the victory until tag {it} is destroyed, and what destroys it never fires",
    ),
    Cause.FIRES: ("trigger {it} never fires",),
    Cause.NO_TAG: ("trigger {it} has no tag, and no tag's chain leads to it",),
    Cause.DIFFICULTY: ("trigger {it} is switched off by its difficulty flags",),
    Cause.DISABLED: (
        "trigger {it} starts disabled, and no other trigger enables it",
        "trigger {it} starts disabled, and what enables it never fires",
    ),
    Cause.UNATTACHED: (
        "trigger {it} waits until {event}, but its tag {lacks}",
        "trigger {it} waits until {event}, but its tag rides only on teams that are never raised",
    ),
    Cause.IMPOSSIBLE_EVENT: ("trigger {it} waits for {name}, an event that never happens",),
    Cause.FORCED: ("trigger {it} has to be forced, and what forces it never fires",),
    Cause.TWO_MOMENTS: ("trigger {it} needs {name} and another moment at once, and can remember neither",),
    Cause.ABSENT_HOUSE: ("trigger {it} waits until {event}, and that house has nothing to move",),
    Cause.VARIABLE: (
        "trigger {it} waits for {variable}, which nothing {changes}",
        "trigger {it} waits for {variable}, and what {changes} that variable never runs",
    ),
    Cause.TIMER: (
        "trigger {it} waits for the mission timer, which nothing starts",
        "trigger {it} waits for the mission timer, and what starts it never fires",
    ),
    Cause.TEAM_LEAVES: ("trigger {it} waits until {event}",),
    Cause.TEAM: ("no action, script or AI trigger raises team {it}", "what raises team {it} never happens"),
    Cause.SCRIPT: ("no team runs script {it}", "no team that runs script {it} is ever raised"),
    Cause.STEP: ("script {it} never gets as far as its step to {event}",),
    Cause.UNKNOWN: ("no unknown action or step is reached",),
    Cause.SPENT: (
        "trigger {it} has been used up or destroyed",
        "trigger {it} has been used up or destroyed, and no team can bring another copy",
    ),
    Cause.SWITCHED_OFF: (
        "trigger {it} has been disabled, and no other trigger enables it",
        "trigger {it} has been disabled, and nothing that can still happen enables it",
    ),
    Cause.HOLDERS_GONE: (
        "the objects that could set off trigger {it} are gone",
        "the objects that could set off trigger {it} are gone, and no team can bring more",
    ),
    Cause.HOUSE_GONE: ("trigger {it} waits until {event}, but that house has nothing left, and gets nothing more",),
    Cause.NO_RECRUITS: ("team {it} can't be filled, as its house lacks some of its members and can get no more",),
    Cause.HOLD_KEPT: ("a tag with Allow Win has gone without giving back its hold on the victory",),
    Cause.LOST: ("the player has been flagged to lose, which overrules a win",),
}
_PLACES = {"cell": "cell", "object": "object or team"}


def reason_for(scenario: Scenario, goal: Goal, *, in_circle: bool) -> Reason:
    assert goal.cause is not None
    subject, call = goal.subject, goal.call
    words = {"it": label(subject) if subject else "", "event": "its tag is offered something", "lacks": _lack(call)}
    if call:
        words |= {"event": describe(scenario, call.item), "name": call.spec.name.strip("-")}
    if call and goal.cause is Cause.VARIABLE:
        words["variable"] = argument_words(scenario, call["variable"])
        words["changes"] = "sets" if call.spec.condition is Condition.VARIABLE_SET else "clears"
    text = _WORDS[goal.cause][-1 if goal.needs else 0].format(**words)
    if in_circle:
        text += " (they wait for each other)"
    row = call.item.row if call else subject.row if subject else None
    return Reason(goal.cause, text, subject, call, row, is_first=not goal.needs)


def _lack(call: Call | None) -> str:
    places = [words for place, words in _PLACES.items() if call and place in call.spec.offered_at]
    return f"is on no {', '.join(places)}" if places else "is on nothing that gets offers"
