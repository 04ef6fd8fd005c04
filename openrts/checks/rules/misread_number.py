"""The game will read a field as another number than it seems to be.

A field is read up to its first character that is not a digit, so a word is 0 and 1.5 is 1. The light's step and rate
are a float's bits written as a whole number. A few actions take their waypoint from the first field, not the letters.
In a map's own rules and lighting, a decimal comma ends the number, and a word where a number, a flag, an armor or a way
of moving belongs is lost, as is a misspelt key or owner. A house's numbers are judged too. In the game's rules, only
decimal commas, letters for digits, armors and `Verses` are.
"""

import re
from collections.abc import Iterator

import numpy as np

from openrts.checks.findings import Problem, Severity
from openrts.checks.modsurvey import ModSurvey
from openrts.checks.overrides import misread_in_game, misread_values
from openrts.checks.survey import Survey
from openrts.checks.wording import located, named
from openrts.formats.ini import Row
from openrts.formats.values import atoi, parse_float
from openrts.scenario import Action, Step
from openrts.scenario.parameters import Argument, Call
from openrts.triggers.tags import Persistence

SEVERITY = Severity.WARNING
JUDGES_AI = True
FIX = "Write the whole number that is meant."
EXAMPLE = """
 [Events]
-Ambush=1,13,0,1m30
+Ambush=1,13,0,90
"""
_WHOLE = re.compile(r"\s*[+-]?\d{1,10}(\.0*)?\s*", re.ASCII)
_NAMES = frozenset({"team", "trigger", "tag", "speech", "sound", "theme"})
_FLAGS = slice(3, 8)  # of a row of [Triggers]
_TINY = 1e-30  # the bits of any small whole number make a float below this


def find(survey: Survey) -> Iterator[Problem]:
    yield from _in_calls(survey)
    yield from _in_settings(survey)
    yield from _in_rules(misread_values(survey.scenario))


def find_in_mod(survey: ModSurvey) -> Iterator[Problem]:
    for rules in survey.rules:
        yield from _in_rules(misread_in_game(rules))


def _in_rules(misreadings: Iterator[tuple[Row, str, str]]) -> Iterator[Problem]:
    for row, misreading, fix in misreadings:
        yield Problem(row, f"in [{row.section}], {misreading}.", fix=fix, cause=f"{row.key}={row.value}")


def _in_calls(survey: Survey) -> Iterator[Problem]:
    for holder, call in survey.calls:
        for argument in call.arguments:
            if misreading := _misreading(call, argument):
                fix = _float_fix(argument.written) if argument.parameter.kind == "float" else None
                message = f"{located(call, holder)} {misreading}."
                yield Problem(call.item.row, message, survey.if_used(holder, SEVERITY), fix, cause=misreading)


def _in_settings(survey: Survey) -> Iterator[Problem]:
    for tag in survey.scenario.tags.values():
        written = (*tag.row.fields, "")[0]
        if not Persistence.VOLATILE <= tag.persistence <= Persistence.PERSISTENT:
            yield Problem(tag.row, f"{named(tag)} has persistence {written}, not 0, 1 or 2, so it never fires.")
        elif not _is_read_as_written(written):
            yield Problem(
                tag.row, f"{named(tag)} has {written!r} for its persistence, which is read as {tag.persistence}."
            )
    for trigger in survey.scenario.triggers.values():
        for written in trigger.row.fields[_FLAGS]:
            if written.strip().lower() in ("yes", "true"):
                yield Problem(
                    trigger.row, f"{named(trigger)} has {written!r} for a flag, which is read as 0.", fix="Write 1."
                )
    for team in survey.scenario.teams.values():
        row = team.section.row("Waypoint")
        if row and row.value.isdigit():
            message = f"{named(team)} has digits for its waypoint, where letters belong, so it has none."
            yield Problem(
                row, message, survey.if_used(team, SEVERITY), "Write it in letters: A is 0, B is 1 and AA is 26."
            )


def _is_read_as_written(written: str) -> bool:
    return bool(_WHOLE.fullmatch(written)) and atoi(written) == float(written)


def _misreading(call: Call, argument: Argument) -> str | None:
    written, parameter = argument.written, argument.parameter
    if (
        not written
        or argument.by_name
        or parameter.kind in _NAMES
        or (parameter.kind == "waypoint" and parameter.field == "6")
    ):
        return None
    if parameter.field == "6" and not _is_read_as_written(written):
        return f"has {written!r} where its length in frames belongs, so it lasts no time" if call.team else None
    if argument.miscoded:
        return None if written == "0" else f"has a parameter code that is not 0, so {written!r} is read as 0"
    if parameter.kind == "float":
        real = call.real(parameter.name)
        is_off = not _is_read_as_written(written) or 0 < abs(real) < _TINY
        return f"has {written}, whose bits the game takes for the number {real:.3g}" if is_off else None
    if (
        isinstance(action := call.item, Action)
        and parameter.kind == "waypoint"
        and not argument.value
        and action.waypoint
    ):
        return f"takes its waypoint from the first field, so it uses waypoint 0 and not {action.waypoint}"
    if isinstance(call.item, Step):
        written = call.item.row.value.partition(",")[2].partition(",")[0] or "0"
    return None if _is_read_as_written(written) else f"has {written!r}, which is read as {atoi(written)}"


def _float_fix(written: str) -> str:
    real = parse_float(written)
    return f"For {real:g}, write {np.float32(real).view(np.int32)}."
