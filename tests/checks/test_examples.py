"""Every rule's documented example is run: as written with the fault, and mended."""

import re

import pytest

from openrts.checks import check
from openrts.checks.catalog import check_rules
from tests.checks.maps import CLEAR, ROCK
from tests.checks.mods import findings_in, make_mod
from tools.pack_terrain import terrain_sections

TIBERIUM = (102, 0)
RING = {(x, y): (ROCK, 0, 0) for x in range(27, 38) for y in range(35, 46) if x in (27, 37) or y in (35, 45)}
# What an example's comment says of the terrain.
TERRAIN = {
    "; tiberium painted on a cliff": ({(40, 44): (ROCK, 0, 0)}, {(40, 44): TIBERIUM}),
    "; tiberium painted on clear ground": ({(40, 44): (CLEAR, 0, 0)}, {(40, 44): TIBERIUM}),
    "; 40,44 is a cliff": ({(40, 44): (ROCK, 0, 0)}, {}),
    "; 32,40 is ringed by cliffs": (RING, {}),
}


def side(example, mark):
    lines = [line[1:] for line in example.split("\n") if line[0] in (" ", mark)]
    packs = [terrain_sections(50, 44, *TERRAIN[line]) for line in lines if line in TERRAIN]
    engine = re.search(r"--engine (\w+)", example)
    return "\n".join([*(line for line in lines if line[0] != ";"), *packs]), engine and engine[1]


def test_the_mission_under_the_examples_is_sound(load):
    assert check(load()) == []


@pytest.fixture
def on_example(found, tmp_path):
    def on_example(name, mark):
        example = check_rules()[name].example
        if not re.search(r"^.; .*\bin \S+\.(ini|map)$", example, re.MULTILINE):
            rows, engine = side(example, mark)
            return found(name, rows, engine=engine)
        changes = "\n".join(line[1:] for line in example.split("\n") if line[0] in (" ", mark))
        return findings_in(make_mod(tmp_path / "mod", changes, yuri="--engine yr" in example), name)

    return on_example


@pytest.mark.parametrize("name", check_rules())
def test_a_rule_fires_on_its_example(on_example, name):
    findings = on_example(name, "-")
    assert check_rules()[name].severity in {finding.severity for finding in findings}
    for finding in findings:
        assert finding.path.read_text().split("\n")[finding.line - 1].startswith(finding.text)
        assert re.fullmatch(r"[^a-z].*\.", finding.message)


@pytest.mark.parametrize("name", check_rules())
def test_a_rule_is_silent_on_its_mended_example(on_example, name):
    assert on_example(name, "+") == []


@pytest.mark.parametrize("rule", check_rules().values(), ids=check_rules())
def test_a_rule_is_documented(rule):
    assert "\n" not in rule.summary
    assert all(text.endswith(".") for text in (rule.summary, rule.explanation, rule.fix))
    assert {line[0] for line in rule.example.split("\n")} <= set(" +-")
