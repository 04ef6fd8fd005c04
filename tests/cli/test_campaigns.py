"""`graph` and `solve` on a campaign."""

import json
import shutil
import subprocess

import pytest

from openrts.analysis.campaign import Start, starts_of
from openrts.scenario import load_scenario
from tests.checks.mods import make_mod
from tests.mission import openrts

# The second mission is won at once if global 5 is set, which only the detour through secret.map does.
DETOUR = """
; in MapSel.ini
[GDI]
3=Secret
[First]
2=Secret
[Secret]
Scenario=secret.map
1=Second
; in first.map
[Events]
Victory=1,13,0,1
; in secret.map
[Basic]
Name=<b>"Hid"
EndOfGame=no
[Events]
Victory=1,13,0,1
[Actions]
Victory=3,28,0,5,0,0,0,0,A,28,0,6,0,0,0,0,A,1,0,0,0,0,0,0,A
; in second.map
[Events]
Victory=1,27,0,5
"""


@pytest.fixture
def mod(tmp_path):
    folder = make_mod(tmp_path / "mod", DETOUR)
    (folder / "Maps" / "duel.map").unlink()
    return folder


def test_a_mission_starts_with_what_it_tests_of_each_route(mod):
    assert starts_of(load_scenario(mod / "second.map")) == (
        Start((), ("first.map",)),
        Start((5,), ("first.map", "secret.map")),
    )


def test_a_global_that_a_mission_clears_as_it_opens_is_not_handed_on(tmp_path):
    resets = "\n; in first.map\n[Actions]\nVictory=2,28,0,4,0,0,0,0,A,1,0,0,0,0,0,0,A\n; in secret.map\n"
    resets += (
        "[Events]\nAmbush=1,8,0,0\n[Actions]\nAmbush=1,29,0,4,0,0,0,0,A\n; in second.map\n[Events]\nAmbush=1,27,0,4"
    )
    starts = starts_of(load_scenario(make_mod(tmp_path, DETOUR + resets) / "second.map"))
    assert [start.globals for start in starts] == [(4,), (5,)]


def test_the_stock_campaign_brings_the_c4_only_with_the_prisoners(corpus):
    starts = starts_of(load_scenario(corpus / "ts" / "Maps" / "Missions" / "gdi9d.map"))
    assert [start.globals for start in starts] == [(), (9,), (11,), (9, 11), (7, 9, 11)]


def test_graph_draws_the_ways_with_the_globals_that_are_still_to_be_tested(mod):
    assert openrts("graph", mod, "story", "--format", "mermaid").stdout.splitlines()[:9] == [
        "flowchart TB",
        '  n0(["The story<br>campaign Story"]):::CAMPAIGN',
        '  n1["Sound<br>first.map"]:::MISSION',
        '  n2["Sound<br>second.map<br>tests 5 Global 5<br>the end"]:::CARRIER',
        '  n3["#60;b#62;#34;Hid#34;<br>secret.map<br>sets 5 Global 5<br>sets 6 Global 6 #40;never read#41;"]:::CARRIER',
        "  n0 --> n1",
        "  n1 --> n2",
        "  n1 --> n3",
        "  n3 -->| 5 Global 5| n2",
    ]


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_graphviz_takes_a_campaign_with_a_missing_mission(mod):
    (mod / "second.map").unlink()
    drawn = subprocess.run(
        ["dot", "-Tplain"], input=openrts("graph", mod).stdout_bytes, capture_output=True, check=True
    )
    assert rb'"second.map\nmissing"' in drawn.stdout


def test_graph_refuses_what_it_cannot_draw_and_keeps_its_inputs(mod, tmp_path):
    before = (mod / "MapSel.ini").read_text()
    assert "did you mean Story?" in openrts("graph", mod, "Stroy").stderr
    assert "not a game folder" in openrts("graph", tmp_path).stderr
    assert openrts("graph", mod, "--out", mod / "MapSel.ini").exit_code == 2
    assert (mod / "MapSel.ini").read_text() == before


def test_solve_tries_each_start_and_its_witness_carries_the_globals(mod, tmp_path):
    result = openrts("solve", mod, "--out", tmp_path / "out", "--format", "json", "-j", 1)
    (second,) = [each for each in json.loads(result.stdout)["files"] if each["path"].endswith("second.map")]
    assert (result.exit_code, second["verdict"], second["globals"]) == (1, "witnessed", [5])
    assert [(each["verdict"], each["route"]) for each in second["other_starts"]] == [("impossible", ["first.map"])]
    assert "3 passed" in openrts("test", tmp_path / "out").stdout


def test_each_start_has_a_row_and_a_witness_unless_the_globals_are_given(tmp_path):
    mod = make_mod(tmp_path / "mod", DETOUR + "; in second.map\n[Events]\nVictory=1,13,0,1\nAmbush=1,27,0,5")
    (mod / "Maps" / "duel.map").unlink()
    result = openrts("solve", mod, "--out", tmp_path / "out", "-j", 1)
    assert (result.exit_code, result.stdout.count("second.map with global 5 ")) == (0, 1)
    assert {"second.play.toml", "second.5.play.toml"} < {path.name for path in (tmp_path / "out").iterdir()}
    assert openrts("solve", mod, "--global", 5, "-j", 1).stdout.endswith("3 witnessed, 0 impossible, 0 unknown.\n")
