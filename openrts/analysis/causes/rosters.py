"""This module finds the teams of AI.ini that bear on a map's logic. The file is sifted once for a whole batch."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from openrts.analysis.causes.edges import EDGES
from openrts.scenario import AITrigger, Scenario, Script, Team
from openrts.scenario.engines import Engine
from openrts.scenario.meanings import ENDS_GAME
from openrts.scenario.teams import Roster


def _bears_on_logic(engine: Engine, script: Script) -> bool:
    specs = (engine.steps.get(step.number) for step in script.steps)
    return any(spec is None or spec.has(*ENDS_GAME) or not EDGES.keys().isdisjoint(spec.effects) for spec in specs)


def names_drawn_by_ai(scenario: Scenario) -> frozenset[str]:
    """Return the teams that some AI trigger may raise, by ID or name, in lower case."""
    own = _team_names(trigger for trigger in scenario.ai_triggers.values() if trigger.enabled)
    return own if scenario.basic.ignore_global_ai_triggers else own | _sift(scenario.global_ai, scenario.engine).drawn


def global_teams_that_matter(scenario: Scenario) -> list[Team]:
    """Return the teams of AI.ini that have a tag, or a script of that file or of the map that bears on the logic."""
    scripts = (script for script in scenario.scripts.values() if _bears_on_logic(scenario.engine, script))
    borrowers = (team for script in scripts for team in global_teams_running(scenario, script))
    eventful = _sift(scenario.global_ai, scenario.engine).eventful
    return [*(team for team in eventful if team.id not in scenario.teams), *borrowers]


def global_teams_running(scenario: Scenario, script: Script) -> list[Team]:
    """Return the teams of AI.ini that name a script. A map's script replaces the one of the same ID there."""
    teams = _sift(scenario.global_ai, scenario.engine).by_script.get(script.id.lower(), ())
    return [team for team in teams if team.id not in scenario.teams]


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
        if team.tag or (name in roster.script_names and _bears_on_logic(engine, roster.script_names[name])):
            eventful.append(team)
    return _Sifted(_team_names(roster.ai_triggers.values()), eventful, by_script)


def _team_names(triggers: Iterable[AITrigger]) -> frozenset[str]:
    return frozenset(name.lower() for each in triggers for name in (each.team, each.second_team) if name)
