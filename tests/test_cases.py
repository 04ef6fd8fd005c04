"""The cases of maps/manual/ pass, cover every entry and quirk, and notice a handler that is broken."""

from dataclasses import asdict
from itertools import groupby

import pytest

from openrts.formats.playfile import read_play
from openrts.scenario import load_scenario
from openrts.scenario.cases import PLAY_SUFFIX, case_index, cases_folder, cases_of, cases_of_entry, engine_of, play_file
from openrts.scenario.engines import ENGINE_NAMES, load_engine, profile_of
from openrts.scenario.explanations import quirk_notes, reference
from openrts.scenario.parameters import spec_of
from openrts.scenario.profile import all_profiles
from openrts.scenario.specs import CATEGORIES, all_specs
from openrts.sim.play.expectations import run_play
from openrts.sim.systems.actions import HANDLERS as WORLD_ACTIONS
from openrts.sim.systems.teams.steps import HANDLERS as STEPS
from openrts.triggers.actions import HANDLERS as LOGIC_ACTIONS
from openrts.triggers.events import TESTS

# Their handlers do nothing: Allow Win is counted as the map loads, and veins and ice don't grow in a replay.
INERT = {"allow_win", "vein_growth", "ice_growth"}
# One number stands for each run of variants, and an entry that two games share is there once.
SPECS = list(
    dict.fromkeys(
        next(run)
        for game in all_profiles()
        for category in CATEGORIES
        for _, run in groupby(all_specs(category, game.name), key=lambda spec: (spec.slug, spec.engines))
    )
)
CARRIED_OUT = [spec for spec in SPECS if spec.fidelity != "unsupported"]


def name_of(spec):
    return f"{spec.engines[0]}:{reference(spec)}"


def load(case):
    play = read_play(play_file(case))
    return load_scenario(play.map, game=play.game, rules=play.rules, engine=play.engine), play


@pytest.mark.parametrize("case", case_index())
def test_a_case_passes(case):
    assert run_play(*load(case)).failures == ()


def test_every_event_and_all_that_changes_the_game_has_a_case():
    needing = [spec for spec in CARRIED_OUT if spec.category == "event" or spec.changes_game]
    assert [name_of(spec) for spec in needing if not cases_of_entry(spec)] == []


@pytest.mark.parametrize("note", quirk_notes(), ids=lambda note: note.name)
def test_each_side_of_a_quirk_has_a_case(note):
    def sides(engines):
        return {asdict(load_engine(name).quirks)[note.name] for name in engines}

    noted = [name for name in ENGINE_NAMES if note.name in [each.name for each in quirk_notes(profile_of(name).name)]]
    assert sides(map(engine_of, cases_of(reference(note)))) >= sides(noted)


def test_the_index_lists_exactly_the_cases_in_the_folder():
    assert set(map(play_file, case_index())) == set(cases_folder().rglob(f"*{PLAY_SUFFIX}"))


def test_a_case_uses_the_entries_that_it_is_listed_for():
    quirks = set(map(reference, quirk_notes()))
    for case, references in case_index().items():
        scenario, _ = load(case)
        items = [item for trigger in scenario.triggers.values() for item in (*trigger.events, *trigger.actions)]
        items += [step for script in scenario.scripts.values() for step in script.steps]
        used = {reference(spec) for item in items if (spec := spec_of(scenario, item))}
        assert references, case
        assert set(references) <= used | quirks, case
        assert scenario.engine.name == engine_of(case), case


def test_every_entry_that_does_something_has_a_handler():
    for category, handlers in {"event": TESTS, "action": LOGIC_ACTIONS | WORLD_ACTIONS, "step": STEPS}.items():
        specs = [spec for spec in CARRIED_OUT if spec.category == category]
        # A moment with no parameters is satisfied by its own offer, and has nothing more to test.
        tested = {spec.family for spec in specs if category == "event" and (spec.parameters or not spec.temporal)}
        acting = {spec.family for spec in specs if spec.changes_game}
        never_offered = {spec.family for spec in specs if spec.never_offered}
        assert (tested | acting) - never_offered - handlers.keys() == set()
        assert handlers.keys() - {spec.family for spec in specs} == set()


@pytest.mark.parametrize(
    "spec",
    [spec for spec in CARRIED_OUT if spec.category != "event" and spec.changes_game and spec.slug not in INERT],
    ids=name_of,
)
def test_a_case_fails_if_its_entry_does_nothing(spec, monkeypatch):
    handlers = STEPS if spec.category == "step" else LOGIC_ACTIONS if spec.family in LOGIC_ACTIONS else WORLD_ACTIONS
    monkeypatch.setitem(handlers, spec.family, lambda *_: True)
    assert not all(run_play(*load(case)).passed for case in cases_of_entry(spec))
