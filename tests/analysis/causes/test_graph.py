import pytest

from openrts.analysis.causes import LOSE, WIN, CauseGraph, Node, NodeKind, Relation, node_of
from openrts.scenario import load_scenario
from openrts.scenario.specs import all_specs
from tests.builders import load_text
from tests.mission import MISSION, edited


def edges(graph):
    return {(edge.cause.id, edge.relation.name, edge.effect.id) for edge in graph.edges}


def test_every_edge_runs_from_cause_to_effect(tmp_path):
    assert edges(CauseGraph(load_text(tmp_path, MISSION))) == {
        ("TAG1", "HOLDS", "AAA"),
        ("TAG2", "HOLDS", "BBB"),
        ("TAG3", "HOLDS", "CCC"),
        ("TAG4", "HOLDS", "EEE"),
        ("TAG3", "RIDES_ON", "TAG3"),
        ("TAG4", "RIDES_ON", "TAG4"),
        ("AAA", "RAISES", "TEAM"),
        ("AAA", "ENABLES", "BBB"),
        ("TEAM", "RUNS", "SCRIPT"),
        ("SCRIPT", "SETS", "0"),
        ("0", "AWAITS", "BBB"),
        ("BBB", "DECIDES", "win"),
        ("CCC", "DECIDES", "lose"),
        ("CCC", "LINKS", "DDD"),
        ("DDD", "DISABLES", "BBB"),
        ("EEE", "CLEARS", "1"),
    }


def test_causes_are_followed_back_through_a_script(tmp_path):
    graph = CauseGraph(load_text(tmp_path, MISSION))
    assert graph.upstream(WIN)[Node(NodeKind.TEAM, "TEAM")] == 4
    assert list(graph.upstream(WIN, 1)) == [WIN, Node(NodeKind.TRIGGER, "BBB")]
    assert LOSE not in graph.downstream(Node(NodeKind.TRIGGER, "AAA"))
    (edge,) = graph.causes(Node(NodeKind.LOCAL, "0"), Relation.SETS)
    assert edge.item.position == 1


def test_a_loop_of_links_is_held_by_its_tag(tmp_path):
    scenario = load_text(tmp_path, edited(("DDD=Nod,<none>", "DDD=Nod,CCC")))
    assert [tag.id for tag in CauseGraph(scenario).tags_of(scenario.trigger("DDD"))] == ["TAG3"]


def test_what_is_missing_makes_no_edge(tmp_path):
    graph = CauseGraph(load_text(tmp_path, edited(("80,1,TEAM", "80,1,GONE"), ("53,2,BBB", "999,2,BBB"))))
    assert graph.effects(Node(NodeKind.TRIGGER, "AAA")) == []


def test_arithmetic_changes_one_variable_and_reads_the_other(tmp_path):
    text = "[Triggers]\nAAA=GDI,<none>,a\n[Actions]\nAAA=1,126,0,3,1,4,0,0,A\n"
    assert edges(CauseGraph(load_text(tmp_path, text, engine="vinifera"))) == {
        ("AAA", "CHANGES", "3"),
        ("4", "READS", "AAA"),
    }


WRITERS = [spec for spec in all_specs("action") if spec.writes & {"local", "global", "timer", "triggers"}]


@pytest.mark.parametrize("spec", WRITERS, ids=lambda spec: spec.slug)
def test_each_action_on_the_logic_has_a_relation_of_its_own(tmp_path, spec):
    kind = spec.parameters[0].kind if spec.parameters else None
    argument = {"trigger": "2,BBB", "tag": "3,TAG2"}.get(kind, "0,0")
    text = edited(("EEE=1,57,0,1", f"EEE=1,{spec.number},{argument}"))
    graph = CauseGraph(load_text(tmp_path, text, engine=spec.engines[0]))
    (edge,) = graph.effects(Node(NodeKind.TRIGGER, "EEE"))
    assert edge.relation is not Relation.MENTIONS


def test_gdi1a_unlocks_input_by_a_script(corpus):
    scenario = load_scenario(corpus / "ts/Maps/Missions/gdi1a.map")
    assert Node(NodeKind.SCRIPT, "091926A0") in CauseGraph(scenario).upstream(node_of(scenario.trigger("09209380")))
