import json
import statistics
from collections import Counter
from pathlib import Path

import pytest

from openrts.checks import Severity, check, check_paths
from openrts.scenario import load_scenario

SNAPSHOT = Path(__file__).with_name("real_findings.json")


@pytest.fixture(scope="module")
def reports(corpus):
    found = check_paths([corpus / "ts" / "Maps", corpus / "dta" / "Maps", corpus / "custom"], jobs=1)
    return {report.path.relative_to(corpus).as_posix(): report for report in found}


def test_every_known_defect_is_reported_on_its_row(corpus, reports):
    reported = {(name, each.section, each.key, each.line) for name in reports for each in reports[name].findings}
    defects = map(json.loads, (corpus / "known-defects.jsonl").read_text().splitlines())
    assert [
        each for each in defects if (each["file"], each["section"], each["key"], each["line"]) not in reported
    ] == []


@pytest.mark.parametrize(
    ("mission", "rule"),
    [("nod7a", "stray-event-value"), ("gdi6a", "win-routes-differ"), ("nod10a", "repeated-section")],
)
def test_a_fixed_bug_is_found_before_and_not_after(corpus, mission, rule):
    def grave(side):
        findings = check(load_scenario(corpus / "fixed-bugs" / f"{mission}-{side}.map", game=corpus / "ts"))
        return {finding.identity for finding in findings if finding.severity is not Severity.NOTE}

    before, after = grave("before"), grave("after")
    assert ([name for name, *_ in before - after], after - before) == ([rule], set())


def test_the_first_mission_has_three_dead_triggers_and_nothing_else(reports):
    findings = reports["ts/Maps/Missions/gdi1a.map"].findings
    assert sorted(finding.trigger for finding in findings) == ["02C78F74", "02C79254", "02C793C4"]
    assert all("never fires" in finding.message for finding in findings)


def test_shipped_missions_have_no_errors_and_few_warnings(reports):
    counts = [Counter(each.severity for each in reports[name].findings) for name in reports if "/Missions/" in name]
    assert (len(counts), sum(count[Severity.ERROR] for count in counts)) == (42, 0)
    assert statistics.median(count[Severity.WARNING] for count in counts) <= 3


def test_the_findings_are_those_of_the_snapshot(reports):
    """A change to a rule shows here as a change in its counts. Read the new findings before updating the file."""
    counts = Counter(f"{each.rule} {each.severity}" for report in reports.values() for each in report.findings)
    assert counts == json.loads(SNAPSHOT.read_text())
