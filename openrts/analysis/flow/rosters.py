"""Which teams bear on a map's logic. AI.ini has hundreds that don't, and it is sifted once for a whole batch."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from openrts.scenario import AITrigger, Scenario, Script, Team
from openrts.scenario.engines import Engine
from openrts.scenario.teams import Roster


def bears_on_logic(engine: Engine, script: Script) -> bool:
    specs = (engine.steps.get(step.number) for step in script.steps)
    return any(
        spec is None or spec.writes & {"local", "outcome"} or spec.slug in ("change_team", "change_script")
        for spec in specs
    )


def names_drawn_by_ai(scenario: Scenario) -> frozenset[str]:
    """The teams that some AI trigger may raise, by ID or name, in lower case."""
    own = _team_names(trigger for trigger in scenario.ai_triggers.values() if trigger.enabled)
    return own if scenario.basic.ignore_global_ai_triggers else own | _sift(scenario.global_ai, scenario.engine).drawn


def global_teams_that_matter(scenario: Scenario) -> list[Team]:
    """Those that have a tag or a script that bears on the logic, and those whose script the map replaces."""
    sifted = _sift(scenario.global_ai, scenario.engine)
    borrowed = (team for key in scenario.scripts for team in sifted.by_script.get(key.lower(), ()))
    return [team for team in (*sifted.eventful, *borrowed) if team.id not in scenario.teams]


class _Sifted(NamedTuple):
    drawn: frozenset[str]
    eventful: list[Team]
    by_script: dict[str, list[Team]]


@lru_cache(maxsize=8)
def _sift(roster: Roster, engine: Engine) -> _Sifted:
    eventful = []
    by_script: dict[str, list[Team]] = {}
    for team in roster.teams.values():
        name = (team.script or "").lower()
        by_script.setdefault(name, []).append(team)
        if team.tag or (name in roster.script_names and bears_on_logic(engine, roster.script_names[name])):
            eventful.append(team)
    return _Sifted(_team_names(roster.ai_triggers.values()), eventful, by_script)


def _team_names(triggers: Iterable[AITrigger]) -> frozenset[str]:
    return frozenset(name.lower() for each in triggers for name in (each.team, each.second_team) if name)
