"""A repeating trigger restarts another's countdown before it can run out.

A countdown restarts when a variable that its trigger watches changes, and when the trigger is enabled: in the original
game, even if it is enabled already.
"""

from collections import defaultdict
from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.pacing import countdowns, repeats_for_good
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.scenario import Trigger
from openrts.scenario.meanings import VARIABLE_TESTS, Effect
from openrts.scenario.parameters import Call
from openrts.triggers.variables import VariableKey, variable_of
from openrts.triggers.words import duration

SEVERITY = Severity.WARNING
FIX = "Make the repeating trigger slower or have it disable itself, or shorten the countdown."
EXAMPLE = """
 [Events]
-Ambush=1,13,0,30
+Ambush=1,13,0,900
 Defeat=1,13,0,600
 [Actions]
 Ambush=1,53,2,Defeat,0,0,0,0,A
 [Tags]
 AmbushTag=2,Ambush,Ambush
"""


def find(survey: Survey) -> Iterator[Problem]:
    watchers = defaultdict(list)
    for trigger, call in survey.events(*VARIABLE_TESTS):
        if countdowns(survey, trigger):
            watchers[variable_of(call["variable"])].append(trigger)
    pacers = [
        (period, each) for each in survey.scenario.triggers.values() if (period := _period(survey, each)) is not None
    ]
    for period, pacer in sorted(pacers, key=lambda pair: pair[0]):
        for trigger in _restarted_by(survey, pacer, watchers):
            delays = countdowns(survey, trigger)
            if trigger is not pacer and delays and period < _shortest(delays[0]):
                pace = f"every {duration(period)}" if period else "on every frame"
                message = (
                    f"{named(trigger)} waits until {survey.words(delays[0])}, but {named(pacer)} restarts that "
                    f"{pace} and nothing stops that, so from then on it never runs out."
                )
                yield Problem(delays[0].item.row, message)


def _shortest(delay: Call) -> int:
    """The result is in seconds. A Random Delay lasts from half of its figure to half as long again."""
    return delay.number("seconds") // 2 if delay.spec.slug == "random_delay" else delay.number("seconds")


def _longest(delay: Call) -> int:
    return delay.number("seconds") * 3 // 2 if delay.spec.slug == "random_delay" else delay.number("seconds")


def _period(survey: Survey, trigger: Trigger) -> int | None:
    """Return the most seconds between the firings of a trigger that repeats for good."""
    if not repeats_for_good(survey, trigger):
        return None
    delays = countdowns(survey, trigger)
    return _longest(delays[0]) if delays else 0


def _restarted_by(survey: Survey, pacer: Trigger, watchers: dict[VariableKey, list[Trigger]]) -> Iterator[Trigger]:
    disabled = set()
    written: dict[VariableKey, bool] = {}
    for call in survey.wiring.actions[pacer.id]:
        target, sets = call.trigger, call.spec.has(Effect.SETS_VARIABLE)
        if target and call.spec.has(Effect.DISABLES_TRIGGER):
            disabled.add(target.id)
        elif target and call.spec.has(Effect.ENABLES_TRIGGER):
            if survey.quirks.enabling_restarts_countdown or target.id in disabled:
                yield target
        elif sets or call.spec.has(Effect.CLEARS_VARIABLE):
            variable = variable_of(call["variable"])
            if written.setdefault(variable, sets) != sets:
                yield from watchers.pop(variable, ())  # slower triggers can add nothing
