import json
import shutil
import subprocess

import pytest

from tests.builders import write_map
from tests.mission import MISSION, edited, openrts

AWKWARD = 'a"] <b>\\N &lt `x` %%{$$'


def graph(folder, *arguments, text=MISSION):
    return openrts("graph", write_map(folder, text), *arguments)


def test_a_focus_draws_only_its_causes_and_effects(tmp_path):
    assert graph(tmp_path, "Sappers", "--depth", "1", "--format", "mermaid").stdout.splitlines()[:6] == [
        "flowchart LR",
        '  n0["Start<br>trigger AAA"]:::TRIGGER',
        '  n1[["Sappers<br>team TEAM"]]:::TEAM',
        '  n2("Open the gate<br>script SCRIPT"):::SCRIPT',
        "  n0 -->|raises| n1",
        "  n1 -->|runs| n2",
    ]


def test_only_tags_that_ride_on_something_are_drawn(tmp_path):
    drawn = graph(tmp_path).stdout
    assert [tag for tag in ("TAG1", "TAG2", "TAG3", "TAG4") if tag in drawn] == ["TAG3", "TAG4"]


def test_a_name_stays_text_in_mermaid(tmp_path):
    drawn = graph(tmp_path, "--format", "mermaid", text=edited(("Crossing", AWKWARD))).stdout
    assert '["a#34;#93; #60;b#62;#92;N #38;lt #96;x#96; #37;#37;#123;#36;#8203;#36;#8203;<br>trigger EEE"]' in drawn


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz's dot on the PATH")
def test_graphviz_draws_a_name_as_it_is_written(tmp_path):
    source = graph(tmp_path, text=edited(("Crossing", AWKWARD))).stdout_bytes
    layout = json.loads(subprocess.run(["dot", "-Tjson"], input=source, capture_output=True, check=True).stdout)
    assert AWKWARD in [step.get("text") for node in layout["objects"] for step in node["_ldraw_"]]


def test_out_writes_a_file_but_never_over_a_map(tmp_path):
    graph(tmp_path, "--out", tmp_path / "logic.dot")
    assert (tmp_path / "logic.dot").read_text() == graph(tmp_path).stdout
    assert graph(tmp_path, "--out", tmp_path / "test.map").exit_code == 2
    assert (tmp_path / "test.map").read_text().startswith(MISSION)


def test_depth_needs_a_focus(tmp_path):
    assert graph(tmp_path, "--depth", "2").exit_code == 2
