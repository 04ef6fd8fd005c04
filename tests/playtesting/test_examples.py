"""Every rule's documented example is playtested: as written with the fault, and mended."""

import re

import pytest

from openrts.checks.catalog import rules_of
from tests.checks.test_examples import side

RULES = rules_of("playtest")


def test_the_mission_under_the_examples_is_sound(played):
    report = played()
    assert report.findings == ()
    assert report.coverage.is_won
    assert not report.coverage.ran_out_of_time


@pytest.mark.parametrize("name", RULES)
def test_a_rule_fires_on_its_example(played, name):
    (finding,) = played(side(RULES[name].example, "-")[0], select=[name]).findings
    assert (finding.rule, finding.severity) == (name, RULES[name].severity)
    assert finding.path.read_text().split("\n")[finding.line - 1] == finding.text
    assert re.fullmatch(r"[^a-z].*\.", finding.message)


@pytest.mark.parametrize("name", RULES)
def test_a_mended_example_has_no_fault_at_all(played, name):
    assert played(side(RULES[name].example, "+")[0]).findings == ()
