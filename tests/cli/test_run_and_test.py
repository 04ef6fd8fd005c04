import json
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from openrts.cli import main
from tests.builders import write, write_map
from tests.sim.arena import MAPS, RULES, logic, rows, trigger, unit

MANUAL = MAPS / "manual"


def openrts(*arguments):
    return CliRunner().invoke(main, [str(each) for each in arguments], catch_exceptions=False)


def run_case(name, *flags):
    return openrts("run", MANUAL / f"{name}.map", "--play", MANUAL / f"{name}.play.toml", *flags)


@pytest.fixture
def play(tmp_path):
    """Writes a play file for a map with a cart, a trigger at 2 seconds and one after a random delay."""
    text = logic(trigger("timed", "1,13,0,2", "1,56,0,1,0,0,0,0,A"), trigger("random", "1,51,0,4"))
    write_map(tmp_path, text + rows("Units", [unit(40, 47)]), size=(50, 44))
    head = f"map = 'test.map'\nrules = ['{RULES[0]}']\nframes = 300\n"
    return lambda text: write(tmp_path / "a.play.toml", head + text)


def test_the_timeline_tells_a_crossing_in_words_and_names_the_quirk():
    text = run_case("crossing-cell-offers-only-the-row").stdout
    assert '01000001 "column": GDI Cart crossed column 47 at 47,47' in text
    assert "reached column 47 at 47,44, which is also on row 44" in text


def test_the_timeline_folds_a_trigger_that_keeps_firing():
    text = run_case("any-event-is-offered-twice-a-frame", "--frames", 100).stdout
    assert text.count('"any"') == 4
    assert "01000000 197 more" in text


def test_jsonl_ends_with_the_state_and_a_crash_is_status_1():
    result = run_case("absent-house-crashes-when-the-column-is-offered", "--format", "jsonl")
    *_, crash, end = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, crash["kind"], crash["trigger"]) == (1, "crash", "01000000")
    assert (end["kind"], end["outcome"], end["frame"], end["models"]) == ("end", "crash", crash["frame"], ["movement"])


def test_flags_override_the_play_file():
    result = run_case("absent-house-crashes-when-the-column-is-offered", "--engine", "opents", "--format", "jsonl")
    assert (result.exit_code, json.loads(result.stdout.splitlines()[-1])["outcome"]) == (0, "running")


def test_globals_can_be_carried_in(tmp_path):
    path = write_map(tmp_path, logic(trigger("carried", "1,27,0,7")))
    assert "carried" in openrts("run", path, "--frames", 2, "--global", 7).stdout
    assert "carried" not in openrts("run", path, "--frames", 2).stdout


def test_names_from_a_map_cannot_drive_the_terminal(tmp_path):
    path = write_map(tmp_path, logic(trigger("go", "1,13,0,0")).replace(",go,0,", ",a\x1b[2Jb,0,"))
    assert "a\\x1b[2Jb" in openrts("run", path, "--frames", 1).stdout


def test_every_kind_of_expectation_can_pass(play):
    path = play("""
        watch = [{ name = "box", box = [[44, 46], [45, 48]] }, { name = "lane", route = [[47, 40], [47, 50]] }]
        orders = [
          { frame = 0, do = "move", who = "Units:0", to = [50, 47] }, { after = "lane", do = "set", global = 2 },
        ]
        expect = [
          { trigger = "timed", between = [30, 30] }, { trigger = "timed", never = true, between = [31, 299] },
          { watch = "box", fires = 1 }, { watch = "lane", fires = 1 }, { global = 2, set = true },
          { local = 1, set = false, frame = 29 }, { local = 1, set = true, frame = 30 },
          { who = "Units:0", cell = [50, 47], strength = { min = 200 } }, { house = "GDI", vehicles = 1 },
          { cell = [50, 47], shrouded = false }, { game = { input_locked = false } },
        ]""")
    result = openrts("test", path)
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (0, "1 passed, 0 failed")


@pytest.mark.parametrize(
    ("expectation", "expected", "actual"),
    [
        ('trigger = "timed", fires = 2', "2", "1, at frames [30]"),
        ('trigger = "timed", frames = [31]', "at frames [31]", "1, at frames [30]"),
        ('trigger = "timed", never = true', "none", "1, at frames [30]"),
        ('trigger = "timed", between = [0, 29]', "at least 1 from frame 0 to 29", "1, at frames [30]"),
        ('sequence = ["timed", "timed"]', '["timed", "timed"]', '["timed"]'),
        ("local = 1, set = false", "false", "true"),
        ('who = "Units:0", strength = { max = 5 }', "at most 5", "200"),
        ('who = { house = "Nod" }, strength = 1', "at least 1", "0"),
        ("local = 1, set = true, frame = 300", "to reach frame 300", "its last was 299"),
    ],
)
def test_a_failure_shows_expected_beside_actual(play, expectation, expected, actual):
    result = openrts("test", play(f"expect = [\n{{ {expectation} }}]"))
    lines = [line.strip() for line in result.stdout.splitlines()]
    assert result.exit_code == 1
    assert lines[1].startswith("line 5: ")
    assert lines[2:4] == [f"expected  {expected}", f"actual    {actual}"]


@pytest.mark.parametrize("expectation", ['trigger = "timd", fires = 0', 'who = "Units:0", strenght = 1'])
def test_a_misspelt_name_is_an_error_and_not_a_pass(play, expectation):
    result = openrts("test", play(f"expect = [{{ {expectation} }}]"))
    assert (result.exit_code, result.stdout) == (2, "")
    assert "a.play.toml:4: " in result.stderr
    assert "did you mean" in result.stderr


def test_a_sweep_lists_the_runs_that_differ_and_each_repeats(play):
    path = play('expect = [{ trigger = "random", between = [0, 60] }]')
    swept = openrts("test", path, "--seeds", 12, "--difficulty", "all", "--jobs", 2)
    assert swept.stdout == openrts("test", path, "--seeds", 12, "--difficulty", "all", "--jobs", 1).stdout
    failed = [line.split()[2:] for line in swept.stdout.splitlines() if line.startswith("  FAIL")]
    assert 0 < len(failed) < 36
    assert openrts("test", path, *failed[0]).exit_code == 1


def test_junit_has_a_case_for_each_file_even_an_unreadable_one(play, tmp_path):
    play('outcome = "win"')
    write(tmp_path / "b.play.toml", "map = 'missing.map'")
    result = openrts("test", tmp_path, "--junit", tmp_path / "out.xml", "--jobs", 1)
    cases = ElementTree.parse(tmp_path / "out.xml").findall(".//testcase")
    assert (result.exit_code, [case[0].tag for case in cases]) == (2, ["failure", "error"])
