"""Bugs that mappers really made. Each in reports/ is rebuilt as a small bad map and its good twin (model-written)."""

from pathlib import Path

import pytest

from openrts.checks import Severity, check
from openrts.scenario import load_scenario

TWINS = Path(__file__).with_name("reports")
# The twins, the rule and row that tell them apart, and where the bug was fixed or reported.
REPORTS = [
    ("briefing-glyph-not-in-font", "undrawable-text", "Briefing", "1"),  # cncnet-ts-client-package c43d615
    ("campaign-house-owns-multiplayer-trigger", "side-owns-trigger", "Triggers", "Chime"),  # ts-patches 4d614de
    ("chain-runs-through-in-one-offer", "chain-runs-through", "Actions", "CallA"),  # cncnet-ts-client-package 53b03e6
    ("cloaked-unit-misses-cell", "cloaked-entry", "Events", "Victory"),  # Vinifera 249
    ("cutscene-fires-at-empty-ground", "endless-step", "ShowScript", "0"),  # cncnet-ts-client-package bed22bf
    ("decimal-comma-in-override", "misread-number", "General", "CloseEnough"),  # cncnet-ts-client-package dcb62ed
    ("decimal-comma-in-override", "misread-number", "LAMP", "LightRedTint"),
    ("defeat-disabled-for-good", "ending-switched-off", "Actions", "Alarm"),  # cncnet-ts-client-package bed22bf
    ("defeat-on-a-scratch", "attacked-for-destroyed", "Events", "GuideDies"),  # cncnet-ts-client-package 9eb550f
    ("defences-start-unpowered", "short-of-power", "Structures", "1"),  # cncnet-ts-client-package 395f7d2
    ("destroys-last-trigger", "destroys-last-trigger", "Actions", "Cancel"),  # Vinifera 33
    ("forced-past-its-event", "forced-past-event", "Actions", "Finale"),  # cncnet-ts-client-package bed22bf
    ("one-way-alliance", "one-way-alliance", "GDI", "Allies"),  # cncnet-ts-client-package 65d7344
    ("opening-view-far-from-player", "opening-view", "Basic", "AltHomeCell"),  # cncnet-ts-client-package bed22bf
    ("persistent-health-event-sticks", "event-stays-marked", "Events", "Hurt"),  # Vinifera 962
    ("reinforcement-outside-playable-area", "outside-playable-area", "Actions", "Send"),  # Vinifera 887
    ("straggler-outside-playable-area", "outside-playable-area", "Units", "1"),  # cncnet-ts-client-package f6f9f8b
    ("test-trigger-left-on", "debug-trigger", "Triggers", "DEBUGskip"),  # TS-Rubicon 7b1bbd8
    ("waits-for-unbuildable-type", "unbuildable-type", "Events", "Recruited"),  # cncnet-ts-client-package 12ab617
    ("wakes-missing-group", "wakes-empty-group", "Actions", "Wake"),  # Vinifera 674
]


@pytest.mark.parametrize(("name", "rule", "section", "key"), REPORTS)
def test_the_bad_twin_is_told_from_the_good(name, rule, section, key):
    bad, good = (
        check(load_scenario(TWINS / f"{name}-{side}.map", rules=[TWINS / "rules.ini"], engine="ts"))
        for side in ("bad", "good")
    )
    assert (rule, section, key) in [(each.rule, each.section, each.key) for each in bad]
    assert [each for each in good if each.rule == rule or each.severity is not Severity.NOTE] == []


@pytest.mark.parametrize(
    ("mission", "game", "rule"),
    [
        ("fixed-bugs/nod5a-12ab617", "ts", "unbuildable-type"),
        ("fixed-bugs/nod4a-bed22bf", "ts", "forced-past-event"),
        ("fixed-bugs/gdi2a-65d7344", "ts", "allied-target"),
        ("red-alert/fixed-bugs/all08u", "red-alert/ra2", "wrong-entrant"),
        ("red-alert/fixed-bugs/all11t", "red-alert/ra2", "event-stays-marked"),
    ],
)
def test_a_real_mission_is_told_from_its_fix(corpus, mission, game, rule):
    before, after = (
        check(load_scenario(corpus / f"{mission}-{side}.map", game=corpus / game), select=[rule])
        for side in ("before", "after")
    )
    assert before
    assert after == []
