"""`openrts playtest` as a mapper calls it."""

import json
from pathlib import Path

import pytest

from openrts import load_scenario, playtest
from tests.builders import write
from tests.checks.maps import RULES, laid_over, mission
from tests.checks.mods import make_mod
from tests.cli.test_campaigns import DETOUR
from tests.mission import openrts
from tests.playtesting.conftest import PLENTY
from tests.playtesting.test_dead_ends import ESCORT, NO_DEFEAT

BLACKOUT = Path(__file__).resolve().parents[2] / "examples" / "blackout.map"
OPTIONS = ("--rules", RULES, "--seconds", PLENTY, "--jobs", 1)


@pytest.fixture
def broken(tmp_path):
    return write(tmp_path / "broken.map", laid_over(mission(ESCORT), NO_DEFEAT))


def test_a_finding_comes_with_a_play_file_that_runs_to_it(broken, tmp_path):
    result = openrts("playtest", broken, *OPTIONS, "--out", tmp_path / "out", "--format", "json")
    ((finding,),) = (each["findings"] for each in json.loads(result.stdout)["files"])
    assert (result.exit_code, finding["rule"], finding["proved"]) == (0, "dead-end", True)
    assert Path(finding["play"]) == tmp_path / "out" / "broken-dead-end-1.play.toml"
    trace = openrts("run", broken, "--play", finding["play"], "--format", "jsonl").stdout.splitlines()
    assert json.loads(trace[-1])["outcome"] == "running"
    assert any(json.loads(line)["kind"] == "destroyed" for line in trace)


def test_a_baseline_takes_a_finding_out_of_the_exit_status(broken, tmp_path):
    arguments, baseline = ("playtest", broken, *OPTIONS, "--fail-on", "warning"), tmp_path / "known.json"
    assert openrts(*arguments).exit_code == 1
    assert openrts(*arguments, "--write-baseline", baseline).exit_code == 0
    assert openrts(*arguments, "--baseline", baseline).exit_code == 0


def test_no_name_from_a_map_begins_a_workflow_command(tmp_path):
    name = " ".join(["::error::"] * 30)
    path = write(
        tmp_path / "a.map", mission(f"[Triggers]\nAmbush=Nod,<none>,{name},0,1,1,1,0\n[Events]\nAmbush=1,47,0,99999")
    )
    lines = openrts("playtest", path, *OPTIONS, "--format", "github").stdout.splitlines()
    assert "::error::" in lines[-1]
    assert [line.split()[0] for line in lines] == ["Playtested", "::notice"]


def test_silence_after_too_little_time_says_so(broken, steady_clock):
    text = openrts("playtest", broken, "--rules", RULES, "--seconds", 0.1, "--jobs", 1).stdout
    assert "nothing found" in text
    assert "Time ran out" in text
    assert "Left untried: start" in text


def test_a_mission_of_a_campaign_starts_with_the_globals_of_each_route(tmp_path):
    """The second mission can be won only after the detour that sets global 5."""
    report = playtest(load_scenario(make_mod(tmp_path / "mod", DETOUR) / "second.map"), seconds=PLENTY)
    assert {finding.rule: finding.replay.globals for finding in report.findings} == {
        "dead-end": (),
        "wins-by-itself": (5,),
    }


def test_the_example_has_its_one_fault():
    (finding,) = playtest(load_scenario(BLACKOUT), seconds=PLENTY, select=["dead-end"]).findings
    assert finding.proved
