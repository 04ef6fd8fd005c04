"""The game's crossings are made by the stepping kernel and the trigger lookup of `generic.cells`, and by no copy."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from openrts.generic.cells import stepping
from openrts.generic.cells.lookup import TriggerLookup
from openrts.scenario.cases import cases_of
from openrts.sim.play.expectations import run_play
from openrts.triggers.springing import Springs
from tests.test_cases import load

EVENTS = {"crosses_row": "row", "crosses_column": "column", "zone_entry": "zone"}
CROSSING_CASES = sorted({case for event in EVENTS for case in cases_of(f"event:{event}")})


@pytest.mark.parametrize("case", CROSSING_CASES)
def test_every_crossing_that_a_tag_is_offered_comes_from_the_generic_lookup(case, monkeypatch):
    found, offered = [], []
    reached, offer = TriggerLookup.reached, Springs.offer

    def noting(scope, cell, listeners):
        for listener in listeners:
            found.append((scope, cell, listener.tag))
            yield listener

    def spy_on_lookup(lookup, cell, in_zone):
        return ((scope, noting(scope, cell, each)) for scope, each in reached(lookup, cell, in_zone))

    def spy_on_offer(springs, tag, made):
        if made.event in EVENTS:
            assert found[-1] == (EVENTS[made.event], made.cell, tag)
            offered.append(made)
        return offer(springs, tag, made)

    monkeypatch.setattr(TriggerLookup, "reached", spy_on_lookup)
    monkeypatch.setattr(Springs, "offer", spy_on_offer)
    assert run_play(*load(case)).passed
    assert offered


def cases_that_pass_when_steps_go_nowhere():
    stepping.glide.__code__ = (lambda *_: (False, False)).__code__
    return [case for case in CROSSING_CASES if run_play(*load(case)).passed]


def test_no_crossing_case_passes_without_the_generic_stepping():
    """A compiled kernel cannot be replaced, so this runs in a process that interprets them."""
    code = f"import {__name__} as test; print(test.cases_that_pass_when_steps_go_nowhere())"
    settings = {"cwd": Path(__file__).parents[2], "env": os.environ | {"NUMBA_DISABLE_JIT": "1"}}
    assert len(CROSSING_CASES) >= 20
    assert subprocess.check_output([sys.executable, "-c", code], text=True, **settings).strip() == "[]"
