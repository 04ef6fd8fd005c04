"""The index of maps/manual/ is complete and true. Running the cases is the simulator's test."""

from dataclasses import asdict

import pytest

from openrts.formats.playfile import read_play
from openrts.scenario import load_scenario
from openrts.scenario.cases import PLAY_SUFFIX, case_index, cases_folder, cases_of, engine_of, play_file
from openrts.scenario.engines import ENGINE_NAMES, load_engine
from openrts.scenario.explanations import quirk_notes, reference
from openrts.scenario.parameters import spec_of
from openrts.scenario.specs import CATEGORIES, all_specs


def test_every_event_and_all_that_changes_the_game_has_a_case():
    needing = [
        spec
        for category in CATEGORIES
        for spec in all_specs(category)
        if category == "event" or (spec.changes_game and spec.fidelity != "unsupported")
    ]
    assert [reference(spec) for spec in needing if not cases_of(reference(spec))] == []


@pytest.mark.parametrize("note", quirk_notes(), ids=lambda note: note.name)
def test_each_side_of_a_quirk_has_a_case(note):
    def sides(engines):
        return {asdict(load_engine(name).quirks)[note.name] for name in engines}

    assert sides(map(engine_of, cases_of(reference(note)))) == sides(ENGINE_NAMES)


def test_the_index_lists_exactly_the_cases_in_the_folder():
    assert set(case_index()) == {path.name.removesuffix(PLAY_SUFFIX) for path in cases_folder().glob(f"*{PLAY_SUFFIX}")}


def test_a_case_uses_the_entries_that_it_is_listed_for():
    quirks = set(map(reference, quirk_notes()))
    for case, references in case_index().items():
        play = read_play(play_file(case))
        scenario = load_scenario(play.map, rules=play.rules, engine=play.engine)
        items = [item for trigger in scenario.triggers.values() for item in (*trigger.events, *trigger.actions)]
        items += [step for script in scenario.scripts.values() for step in script.steps]
        used = {reference(spec) for item in items if (spec := spec_of(scenario, item))}
        assert references, case
        assert set(references) <= used | quirks, case
        assert scenario.engine.name == engine_of(case), case
