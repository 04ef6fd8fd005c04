"""The playtest of one map, from all its starts."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from openrts.analysis.solve.attempts import compile_kernels
from openrts.formats.play import Play
from openrts.playtesting.agenda import Agenda
from openrts.playtesting.casebook import Case, Casebook, start_words
from openrts.playtesting.coverage import Attempt, Coverage
from openrts.playtesting.explorer import Explorer, Ledger
from openrts.playtesting.starts import starts_to_play
from openrts.playtesting.testbed import Sightings, Testbed
from openrts.scenario import Scenario
from openrts.triggers.words import label

_OTHER_STARTS = 4  # The trials from any start but the first come so much later on the agenda.


def explore(
    scenario: Scenario, rules: frozenset[str], seconds: float, progress: Callable[[float], object] | None
) -> tuple[list[Case], Coverage]:
    agenda, sightings = Agenda(seconds, progress), Sightings()
    ledger = Ledger(agenda, Casebook(rules))
    starts = starts_to_play(scenario)
    played: list[tuple[Testbed, Explorer]] = []

    def begin(settings: Play, later: float) -> None:
        bed = Testbed(scenario, settings, agenda.tick, sightings)
        agenda.started += compile_kernels(bed.pilot)
        played.append((bed, explorer := Explorer(bed, ledger, later)))
        explorer.begin(is_certain=starts.are_certain)

    for number, settings in enumerate(starts.settings):
        later = _OTHER_STARTS if number else 0
        agenda.add(Attempt.START, number, partial(begin, settings, later), later=later)
    agenda.work()

    own = scenario.triggers.values()
    unfired = (each for each in own if each.id not in sightings.fired)
    coverage = Coverage(
        seconds=agenda.spent,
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
        starts_left_out=starts.left_out,
        unreplayed=ledger.casebook.unreplayed,
    )
    return ledger.casebook.cases, coverage
