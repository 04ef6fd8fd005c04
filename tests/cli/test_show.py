import subprocess
import sys

import pytest

from tests.builders import write_map
from tests.mission import MISSION, edited, openrts


def show(folder, *arguments, text=MISSION):
    return openrts("show", write_map(folder, text), *arguments)


def test_a_trigger_with_the_script_that_sets_its_variable(tmp_path):
    assert show(tmp_path, "finish").stdout.splitlines() == [
        'trigger "Finish" (BBB): GDI, starts disabled',
        '  when         local 0 "Gate open" is set',
        '                 set by script "Open the gate" (SCRIPT), run by team "Sappers" (TEAM)',
        "  and          a countdown of 1 minute runs out",
        "  do 1         GDI wins",
        '  tag          "finish" (TAG2): fires once',
        '  enabled by   trigger "Start" (AAA)',
        '  disabled by  trigger "Linked" (DDD)',
        "",
        'script "Open the gate" (SCRIPT)',
        "  step 1       move to waypoint 1 (25,20)",
        '  step 2       set local 0 "Gate open"',
        '  run by       team "Sappers" (TEAM)',
    ]


def test_the_whole_map_has_every_trigger_team_script_and_variable(tmp_path):
    titles = [block.splitlines()[0].split(":")[0] for block in show(tmp_path).stdout.split("\n\n")]
    assert [title.split()[0] for title in titles] == [
        *("Endings", "victory", "defeat"),
        *("Triggers", *["trigger"] * 5),
        *("Variables", "local", "local"),
        *("Teams", "team", "Scripts", "script"),
    ]


@pytest.mark.parametrize(
    ("name", "replacements", "words"),
    [
        ("DDD", (), "power plant of Nod"),
        ("EEE", (), "rides on cell 20,22"),
        ("EEE", [("22020=TAG4", "")], "rides on nothing"),
        ("AAA", [("TAG1=0,start,AAA", "")], "none, so the game never makes this trigger"),
        ("AAA", [("Start,0,1,1,1", "Start,0,0,1,1")], "normal and hard only, which ts ignores"),
        ("Sappers", [("Script=SCRIPT", "Script=GONE")], "script GONE (missing)"),
        ("local:1", (), 'local 1 "Spare": starts set'),
        ("lose", (), 'brought by   trigger "Plant lost" (CCC)'),
    ],
)
def test_what_is_said(tmp_path, name, replacements, words):
    assert words in show(tmp_path, name, text=edited(*replacements)).stdout


def test_a_name_that_repeats_shows_them_all(tmp_path):
    shown = show(tmp_path, "Linked", text=edited(("Crossing", "Linked"))).stdout
    assert '"Linked" (DDD)' in shown
    assert '"Linked" (EEE)' in shown


def test_a_mistyped_name_gets_suggestions(tmp_path):
    result = show(tmp_path, "Plant lots")
    assert result.exit_code == 2
    assert "did you mean Plant lost" in result.stderr


def test_a_name_cannot_drive_the_terminal(tmp_path):
    assert r"a\x1b[2Jb" in show(tmp_path, text=edited(("Crossing", "a\x1b[2Jb"))).stdout


def test_numba_is_not_imported(tmp_path):
    path = str(write_map(tmp_path, MISSION))
    calls = [["show", path], ["graph", path], ["diff", path, path]]
    code = f"import sys, openrts.cli\nfor call in {calls}: openrts.cli.main(call, standalone_mode=False)\n"
    subprocess.run([sys.executable, "-c", code + "assert 'numba' not in sys.modules"], check=True, capture_output=True)


def test_red_alerts_transports_and_ai_conditions_are_in_words(tmp_path):
    path = tmp_path / "a.yrm"
    path.write_text(
        "[Basic]\nName=A\n[Map]\nSize=0,0,20,20\n[Waypoints]\n1=20021\n[TeamTypes]\n0=Drop\n"
        "[Drop]\nHouse=Russians\nUseTransportOrigin=yes\nTransportWaypoint=B\n[AITriggerTypes]\n"
        "Grab=Grab,Drop,<all>,1,7,CAOILD,0100000003000000,50,10,70,1,0,0,0,<none>,1,1,1\n"
    )
    text = openrts("show", path).stdout
    assert "comes from   waypoint 1 (21,20)" in text
    assert "when the civilians own at least 1 CAOILD" in text
