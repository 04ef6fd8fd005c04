"""The ways in which a mission can start, and the playtest of one map from all of them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from time import monotonic

from openrts.analysis.campaign import starts_of
from openrts.analysis.causes import CauseGraph, NodeKind, Relation
from openrts.analysis.solve.attempts import compile_kernels
from openrts.formats.play import DIFFICULTIES, Play
from openrts.playtesting.agenda import Agenda
from openrts.playtesting.casebook import Case, Casebook, start_words
from openrts.playtesting.coverage import Attempt, Coverage
from openrts.playtesting.explorer import Explorer, Ledger
from openrts.playtesting.testbed import Sightings, Testbed
from openrts.scenario import Scenario
from openrts.triggers.words import label

_OTHER_STARTS = 4  # The trials from any start but the first come so much later on the agenda.
_MOST_GLOBALS = 8  # Each start has a game of its own in memory.


def explore(
    scenario: Scenario, rules: frozenset[str], seconds: float, progress: Callable[[float], object] | None
) -> tuple[list[Case], Coverage]:
    agenda, sightings = Agenda(seconds, progress), Sightings()
    ledger = Ledger(agenda, Casebook(rules))
    played: list[tuple[Testbed, Explorer]] = []

    def begin(settings: Play, later: float, *, is_certain: bool) -> None:
        bed = Testbed(scenario, settings, agenda.tick, sightings)
        agenda.started += compile_kernels(bed.pilot)
        played.append((bed, explorer := Explorer(bed, ledger, later)))
        explorer.begin(is_certain=is_certain)

    for number, (settings, is_certain) in enumerate(_starts(scenario)):
        later = _OTHER_STARTS if number else 0
        agenda.add(Attempt.START, number, partial(begin, settings, later, is_certain=is_certain), later=later)
    agenda.work()

    own = scenario.triggers.values()
    unfired = (each for each in own if each.id not in sightings.fired)
    coverage = Coverage(
        seconds=monotonic() - agenda.started,
        starts=tuple(start_words(bed) for bed, _ in played),
        is_mission=scenario.is_mission,
        is_won=any(explorer.is_won for _, explorer in played),
        stages=len(ledger.stages),
        tried={str(kind): agenda.tried[kind] for kind in Attempt if agenda.tried[kind]},
        untried={str(kind): agenda.untried[kind] for kind in Attempt if agenda.untried[kind]},
        ran_out_of_time=agenda.ran_out,
        fired=tuple(each.id for each in own if each.id in sightings.fired),
        unfired={
            each.id: label(each) for each in unfired if not played or any(bed.flow.may(each) for bed, _ in played)
        },
        unsupported=tuple(sorted(sightings.unsupported)),
    )
    return list(ledger.casebook.cases.values()), coverage


def _starts(scenario: Scenario) -> Iterator[tuple[Play, bool]]:
    """Yield the settings of each, and whether it is sure that a game can start so.

    Of a mission in no campaign, there is no telling what an earlier one leaves, so each global that it tests is tried.
    """
    files = scenario.loaded_with
    usual = Play(map=scenario.path, game=files.game, rules=files.rules, engine=files.engine, encoding=files.encoding)
    carried = [start.globals for start in starts_of(scenario)] if scenario.is_mission else [()]
    is_certain = bool(carried)
    if not is_certain:
        carried = [(), *((index,) for index in _globals_left_to_others(scenario))]
        is_certain = len(carried) == 1
    for indexes in carried[:_MOST_GLOBALS]:
        yield replace(usual, globals=tuple(indexes)), is_certain
    for difficulty in (each for each in DIFFICULTIES if each != usual.difficulty):
        yield replace(usual, difficulty=difficulty, globals=tuple(carried[0])), is_certain


def _globals_left_to_others(scenario: Scenario) -> list[int]:
    """Return those that the mission tests, and doesn't set itself on any difficulty."""
    graphs = [CauseGraph(each) for each in dict.fromkeys(map(scenario.launched, DIFFICULTIES))]
    tested = (node for node in graphs[0].nodes if graphs[0].effects(node, Relation.AWAITS, Relation.AWAITS_CLEAR))
    unset = (node for node in tested if not any(graph.causes(node, Relation.SETS) for graph in graphs))
    return sorted(int(node.id) for node in unset if node.kind is NodeKind.GLOBAL)
