"""The ways in which a mission can start: on each difficulty, and with the globals that earlier missions leave."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from openrts.analysis.campaign import Start, starts_of, worth_trying
from openrts.analysis.causes import CauseGraph, NodeKind, Relation
from openrts.formats.play import Play
from openrts.formats.values import DIFFICULTIES
from openrts.scenario import Scenario


class Starts(NamedTuple):
    settings: list[Play]  # The usual start comes first.
    are_certain: bool  # A game can really start with these globals, which are otherwise a guess.
    left_out: int


def starts_to_play(scenario: Scenario) -> Starts:
    """Outside a campaign there is no telling what an earlier mission leaves, so each global that is tested is tried."""
    files = scenario.loaded_with
    usual = Play(map=scenario.path, game=files.game, rules=files.rules, engine=files.engine, encoding=files.encoding)
    known = starts_of(scenario) if scenario.is_mission else (Start(),)
    possible = known or (Start(), *(Start((index,)) for index in _globals_left_to_others(scenario)))
    settings = [replace(usual, globals=start.globals) for start in worth_trying(possible)]
    left_out = len(possible) - len(settings)
    settings += [replace(settings[0], difficulty=each) for each in DIFFICULTIES if each != usual.difficulty]
    return Starts(settings, are_certain=bool(known) or len(possible) == 1, left_out=left_out)


def _globals_left_to_others(scenario: Scenario) -> list[int]:
    """Return those that the mission tests, and doesn't set itself on any difficulty."""
    graphs = [CauseGraph(each) for each in dict.fromkeys(map(scenario.launched, DIFFICULTIES))]
    tested = (node for node in graphs[0].nodes if graphs[0].effects(node, Relation.AWAITS, Relation.AWAITS_CLEAR))
    unset = (node for node in tested if not any(graph.causes(node, Relation.SETS) for graph in graphs))
    return sorted(int(node.id) for node in unset if node.kind is NodeKind.GLOBAL)
