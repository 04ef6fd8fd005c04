"""The meaning of an entry lives in its row: the analyses understand rows that they have never heard of."""

import ast
from pathlib import Path

import pytest

import openrts
from openrts.analysis.causes import LOSE, WIN, CauseGraph, Relation
from openrts.analysis.solve import solve
from openrts.analysis.why import Inquiry
from openrts.checks import check
from openrts.formats.ini import IniFile
from openrts.formats.play import Play
from openrts.report.graph import draw, picture_of
from openrts.report.picture import dot_of
from openrts.report.why import answer_text
from openrts.scenario.engines import load_engine
from openrts.scenario.specs import CATEGORIES, all_specs, read_spec

# The first two borrow a handler, so that they can be replayed as well. The simulator can't carry out the rest.
ROWS = """
[paradrop]
Number=200
Name=Paradrop
Family=reinforce
Takes=team
Effects=delivers_team
Phrase=drop team {team}

[surrender]
Number=201
Name=Surrender
Family=lose
Takes=house
Effects=loses
Phrase={house} surrenders

[teleport]
Number=202
Name=Teleport
Takes=team
Effects=delivers_team
Phrase=teleport team {team}

[truce]
Number=203
Name=Truce
Effects=wins
Phrase=call a truce

[mystery]
Number=204
Name=Mystery
Writes=timer
Phrase=do something

[fanfare]
Number=205
Name=Fanfare
Effects=none
Phrase=sound a fanfare
"""
# The mission is won only if the raiders come and set the alarm.
BY_THE_RAIDERS = "[Events]\nVictory=1,36,0,0\nAmbush=1,13,0,5\n[Raid]\n0=39,0\n"
NO_VICTORY = "[Events]\nAmbush=1,13,0,5\n[Actions]\nVictory=1,0,0,0,0,0,0,0,A\n"


@pytest.fixture(autouse=True)
def made_up_rows():
    engine, table = load_engine("ts"), IniFile(Path("actions.ini"), ROWS)
    shipped, specs = engine.actions, [read_spec("action", table.section(slug)) for slug in table.blocks]
    object.__setattr__(engine, "actions", {**shipped, **{spec.number: spec for spec in specs}})
    yield
    object.__setattr__(engine, "actions", shipped)


def ambush(load, rows, action, engine="ts"):
    """Load the mission with this as the one action of its trigger Ambush."""
    header = "" if "[Actions]" in rows else "[Actions]\n"
    return load(f"{rows}{header}Ambush=1,{action},0,0,0,0,A", engine=engine)


def rules(scenario):
    return {finding.rule for finding in check(scenario) if finding.severity != "note"}


def drawn(scenario):
    graph = CauseGraph(scenario)
    assert dot_of(picture_of(draw(graph)))
    return {(edge.relation.forwards, edge.effect.id) for edge in graph.edges if edge.cause.id == "Ambush"}


def why(scenario, subject, frames):
    return answer_text(Inquiry(scenario, Play(frames=frames)).why(subject), verbose=True)


def verdict(scenario):
    return solve(scenario.path, game=scenario.game, engine=scenario.engine.name).verdict


@pytest.mark.parametrize(
    ("rows", "action", "edge", "pending"),
    [
        (BY_THE_RAIDERS, "200,1,Raiders", ("raises", "Raiders"), "would raise it, but has not fired"),
        (NO_VICTORY, "201,0,1", ("brings", "win"), "would win the mission, but has not fired"),
    ],
)
def test_a_new_action_is_understood_by_all(load, rows, action, edge, pending):
    scenario = ambush(load, rows, action)
    assert rules(scenario) == set()
    assert drawn(scenario) == {edge}
    assert f"trigger Ambush {pending}" in why(scenario, "win", 30)
    assert why(scenario, "win", 300).startswith("The mission was won")
    assert verdict(scenario) == "witnessed"


@pytest.mark.parametrize(
    ("rows", "action", "edge", "words"),
    [
        (BY_THE_RAIDERS, "202,1,Raiders", ("raises", "Raiders"), "would raise it"),
        (NO_VICTORY, "203,0,0", ("brings", "win"), "would win the mission"),
        (NO_VICTORY, "204,0,0", ("may bring", "anything"), "may win the mission, as the tables declare no effect"),
        (BY_THE_RAIDERS, "204,0,0", ("may bring", "anything"), "may set it, as the tables declare no effect"),
    ],
)
def test_what_cannot_be_replayed_is_neither_ruled_out_nor_witnessed(load, rows, action, edge, words):
    scenario = ambush(load, rows, action)
    assert rules(scenario) == set()
    assert drawn(scenario) == {edge}
    assert words in why(scenario, "win", 30)
    assert f"but the simulator could not carry out action {action[:3]}" in why(scenario, "win", 300)
    assert verdict(scenario) == "unknown"


def test_an_action_that_is_declared_to_do_nothing_saves_no_mission(load):
    scenario = ambush(load, BY_THE_RAIDERS, "205,0,0")
    assert "cannot-win" in rules(scenario)
    assert why(scenario, "win", 300).startswith("The mission can never be won")
    assert verdict(scenario) == "impossible"


def test_an_undeclared_effect_that_is_never_reached_saves_no_mission(load):
    scenario = ambush(load, "[Triggers]\nAmbush=Nod,<none>,Ambush,1,1,1,1,0\n" + NO_VICTORY, "204,0,0")
    assert "cannot-win" in rules(scenario)
    assert verdict(scenario) == "impossible"


def test_the_trigger_that_destroys_the_enemy_is_named_as_the_win(load):
    scenario = ambush(load, NO_VICTORY, "110,0,1", engine="cncnet")
    assert rules(scenario) == set()
    assert "trigger Ambush may win the mission, but has not fired" in why(scenario, "win", 30)
    assert "trigger Ambush flagged the player to win at 0:05" in why(scenario, "win", 300)
    assert verdict(scenario) == "witnessed"


def test_destroying_a_house_that_is_not_the_last_enemy_is_explained(load):
    scenario = ambush(load, NO_VICTORY, "110,0,2", engine="cncnet")
    assert "at 0:05, which did not win the mission: a house's defeat ends" in why(scenario, "win", 300)


@pytest.mark.parametrize(
    ("rows", "house", "endings"),
    [
        ("", 1, {(Relation.MAY_BRING, WIN)}),
        ("", 0, {(Relation.DECIDES, LOSE)}),
        ("[Neutral]\nPlayerControl=yes\n", 0, {(Relation.MAY_BRING, WIN), (Relation.MAY_BRING, LOSE)}),
    ],
)
def test_what_a_defeat_brings_depends_on_whose_it_is(load, rows, house, endings):
    graph = CauseGraph(ambush(load, rows, f"110,0,{house}", engine="cncnet"))
    assert {(edge.relation, edge.effect) for edge in graph.edges if edge.cause.id == "Ambush"} == endings


def test_the_analyses_spell_few_slugs():
    slugs = {word for category in CATEGORIES for spec in all_specs(category) for word in (spec.slug, spec.family)}
    slugs -= {"attack", "deploy", "guard", "patrol", "scatter", "unload"}  # an order of a play file is not the step
    package = Path(openrts.__file__).parent
    files = [file for folder in ("analysis", "report") for file in (package / folder).rglob("*.py")]
    spelt = [
        f"{file.name}:{node.lineno} {node.value}"
        for file in files
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.Constant) and node.value in slugs
    ]
    assert len(files) > 50
    assert len(spelt) <= 40, "ask for a Condition, an Effect or an Outcome instead"
