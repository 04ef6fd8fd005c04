import pickle
from dataclasses import fields
from pathlib import Path
from string import Formatter

import pytest

from openrts.scenario.engines import ENGINE_NAMES, Quirks, earliest_engine, load_engine
from openrts.scenario.explanations import differences, explain, quirk_notes, reference
from openrts.scenario.meanings import ENDS_GAME, RAISES_TEAM, WRITES_VARIABLE, Among, Condition, Effect
from openrts.scenario.profile import all_profiles
from openrts.scenario.specs import CATEGORIES, all_specs, spec_sections

GAMES = [profile.name for profile in all_profiles()]
SPECS = [spec for game in GAMES for category in CATEGORIES for spec in all_specs(category, game)]


def numbers(test):
    return {number for number, spec in load_engine("ts").events.items() if test(spec)}


@pytest.mark.parametrize(
    ("name", "last_event", "last_action", "last_step"),
    [
        *(("ts", 55, 105, 52), ("cncnet", 55, 117, 52), ("opents", 55, 118, 52), ("vinifera", 80, 139, 52)),
        *(("ra2", 57, 117, 58), ("yr", 61, 145, 64), ("ares", 88, 149, 70)),
    ],
)
def test_numbers_have_no_gaps(name, last_event, last_action, last_step):
    engine = load_engine(name)
    assert list(engine.events) == list(range(last_event + 1))
    assert list(engine.actions) == list(range(last_action + 1))
    assert list(engine.steps) == list(range(last_step + 1))


def test_one_number_can_mean_two_things():
    slugs = [load_engine(name).actions[109].slug for name in ("cncnet", "opents", "vinifera")]
    assert slugs == ["print_difficulty", "create_building", "create_building"]


def test_events_are_sorted_as_the_manual_sorts_them():
    assert numbers(lambda spec: spec.temporal and not spec.needs_own_offer) == {19, 20, 21, 22}
    assert numbers(lambda spec: spec.temporal and not spec.can_be_remembered) == {1, 6, 44, 53, 54}
    assert numbers(lambda spec: spec.starts_remembering) == {1, 19, 20, 21, 22, 23, 24, 25, 26, 32}
    assert numbers(lambda spec: spec.never_offered) == {2, 3, 18}
    assert numbers(lambda spec: not spec.temporal and not spec.attaches & {"house", "general"}) == {0}


def test_yuris_revenge_sorts_its_events_as_its_source_does():
    events = load_engine("yr").events
    never_remembered = {number for number, spec in events.items() if spec.temporal and not spec.can_be_remembered}
    starting = {number for number, spec in events.items() if spec.starts_remembering}
    assert never_remembered == {1, 6, 31, 44, 59}
    assert starting == {1, 19, 20, 21, 22, 23, 24, 25, 26, 32, 53, 54, 57, 59}


def test_a_game_takes_over_what_is_the_same_and_replaces_the_rest():
    ts, ra2, ares = map(load_engine, ("ts", "ra2", "ares"))
    assert ra2.actions[53] == ts.actions[53]
    assert ra2.events[44] != ts.events[44]
    assert ts.actions[101].slug == ra2.actions[104].slug
    assert (ra2.actions[92].changes_game, ares.actions[92].changes_game) == (False, True)


def test_a_row_with_variants_is_a_run_of_numbers():
    events, steps = load_engine("phobos").events, load_engine("phobos").steps
    assert set(range(500, 536)) <= events.keys()
    assert set(range(18000, 18072)) <= steps.keys()
    assert (events[521].name, events[521].parameters[1].fixed) == ("Global >= Local", 3)


def test_every_entry_declares_its_meaning():
    assert [spec.slug for spec in SPECS if spec.has(Effect.ANYTHING)] == ["pick_script", "resume_script"]
    assert all(spec.never_offered for spec in all_specs("event") if spec.condition is Condition.OTHER)
    assert all(spec.effects == (Effect.NONE,) for spec in SPECS if spec.effects and not spec.writes)
    assert {spec.endless for spec in SPECS} - {True, False} <= {field.name for field in fields(Quirks)}


@pytest.mark.parametrize(
    ("parts", "effects"),
    [
        ({"local", "global"}, WRITES_VARIABLE),
        ({"timer"}, (Effect.STARTS_TIMER, Effect.ADJUSTS_TIMER, Effect.STOPS_TIMER)),
        ({"triggers"}, [effect for effect in Effect if effect.endswith(("_trigger", "_tag"))]),
    ],
)
def test_what_writes_a_part_of_the_logic_says_how(parts, effects):
    assert {spec for spec in SPECS if spec.writes & parts} == {spec for spec in SPECS if spec.has(*effects)}


def test_an_effect_has_the_parameter_that_it_works_on():
    for spec in SPECS:
        names = {parameter.name for parameter in spec.parameters}
        assert "variable" in names or not spec.has(*WRITES_VARIABLE)
        assert "team" in names or not spec.has(*RAISES_TEAM)
        assert "outcome" in spec.writes or not spec.has(*ENDS_GAME)


def test_the_docs_define_each_condition_and_effect():
    page = (Path(__file__).parents[2] / "docs" / "engines.md").read_text(encoding="utf-8")
    assert [word for word in (*Condition, *Among, *Effect) if f"`{word}`" not in page] == []


def test_an_engine_inherits_quirks_and_overrides_them():
    assert [load_engine(name).quirks.waypoint_count for name in ENGINE_NAMES[:4]] == [101, 702, 101, 32767]
    assert [load_engine(name).quirks.spawn_houses for name in ENGINE_NAMES[:4]] == [False, True, True, True]
    assert load_engine("opents").dialect.longest_line is None


@pytest.mark.parametrize(
    ("uses", "name"),
    [
        ({}, "ts"),
        ({"events": [55], "actions": [105]}, "ts"),
        ({"spawn_houses": True}, "cncnet"),
        ({"actions": [117]}, "cncnet"),
        ({"actions": [106, 118]}, "opents"),
        ({"events": [56]}, "vinifera"),
        ({"events": [999], "actions": [-1, 106]}, "cncnet"),
    ],
)
def test_earliest_engine(uses, name):
    assert earliest_engine(load_engine().profile, **uses).name == name


def test_an_engine_survives_pickling_as_itself():
    assert pickle.loads(pickle.dumps(load_engine("vinifera"))) is load_engine("vinifera")


def test_an_unknown_engine_is_refused_with_the_choices():
    with pytest.raises(ValueError, match="ts, cncnet, opents, vinifera"):
        load_engine("generals")


def test_every_entry_is_well_formed():
    assert len({(spec.category, spec.engines, spec.number) for spec in SPECS}) == len(SPECS)
    for spec in SPECS:
        blanks = {name for _, name, _, _ in Formatter().parse(spec.phrase) if name}
        assert blanks <= {"owner", *(parameter.name for parameter in spec.parameters)}, spec.slug
        assert spec.attaches <= {"cell", "object", "house", "general", "zone"}, spec.slug
        assert spec.fidelity in ("exact", "modelled", "trace", "unsupported"), spec.slug
        assert set(spec.engines) <= set(ENGINE_NAMES), spec.slug
        assert explain(spec).endswith("."), spec.slug


def test_every_quirk_is_explained_and_names_only_engines():
    assert {note.name for note in quirk_notes()} == {field.name for field in fields(Quirks)}
    sections = [section for game in GAMES for section in spec_sections("quirks.ini", game)]
    assert {row.key for section in sections for row in section} <= set(ENGINE_NAMES)


def test_notes_refer_only_to_entries_that_exist():
    named = {name for note in [*quirk_notes(), *differences()] for name in note.affects}
    assert named <= set(map(reference, SPECS))


def test_each_row_of_choices_starts_at_the_number_of_its_key():
    for section in spec_sections("choices.ini"):
        for row in section:
            words = section.get_list(row.key)
            assert load_engine().profile.choices(section.name)[int(row.key) :][: len(words)] == words
