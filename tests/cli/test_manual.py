import pytest
from click.testing import CliRunner

from openrts.cli import main
from openrts.report.manual import entry_text, row_layout
from openrts.scenario import cases
from openrts.scenario.engines import ENGINE_NAMES, load_engine
from openrts.scenario.specs import CATEGORIES


def manual(*words):
    return CliRunner().invoke(main, ["manual", *words])


@pytest.mark.parametrize("name", [["26"], ["crosses_column"], ["Crosses Vertical Line..."], ["vertical", "line"]])
def test_an_entry_is_found_by_number_slug_or_name(name):
    result = manual("event", *name)
    assert result.exit_code == 0
    assert result.stdout.startswith("Event 26: Crosses Vertical Line")
    assert "26,0,<house>" in result.stdout


def test_the_engine_decides_the_meaning_and_the_quirks():
    assert "Print Difficulty" in manual("action", "109", "--engine", "cncnet").stdout
    assert "Create Building At" in manual("action", "109", "--engine", "opents").stdout
    assert "restarts its countdown: yes under ts" in manual("action", "53").stdout
    assert "restarts its countdown: no under opents" in manual("action", "53", "--engine", "opents").stdout


def test_a_number_that_another_game_uses_otherwise_says_so():
    assert "101 is Reshroud" in manual("action", "101").stdout
    assert "under ts, cncnet" in manual("action", "101", "--engine", "ra2").stdout


def test_the_folder_gives_the_engine(tmp_path, monkeypatch):
    (tmp_path / "rulesmd.ini").write_text("[Countries]\n0=Americans\n")
    monkeypatch.chdir(tmp_path)
    result = manual("action", "11")
    assert "<text> is a label of ra2md.csf" in result.stdout
    assert "--engine yr" in result.stderr


def test_with_no_entry_it_lists_them():
    assert len(manual("step").stdout.splitlines()) == 1 + 53
    assert [line for line in manual().stdout.splitlines() if line[:1].isalpha()] == [
        "Events of ts",
        "Actions of ts",
        "Steps of ts",
    ]


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (["action", "119"], "ts has no action '119'; try --engine vinifera or --engine yr"),
        (["action", "999"], "ts has no action '999'\n"),
        (["action", "forse trigger"], "did you mean force_trigger?"),
        (["event", "line"], "could be event 25 (Crosses Horizontal Line), 26 (Crosses Vertical Line)"),
        (["event", "\x1b["], "ts has no event '\\x1b['"),
    ],
)
def test_an_entry_that_is_not_found_gets_advice(words, advice):
    result = manual(*words)
    assert result.exit_code == 2
    assert advice in result.stderr


def test_row_layouts():
    engine = load_engine("vinifera")
    assert row_layout(engine.profile, engine.actions[80]) == "80,1,<team>,0,0,0,0,<waypoint>"
    assert row_layout(engine.profile, engine.actions[17]) == "17,0,<waypoint>,0,0,0,0,A"
    assert row_layout(engine.profile, engine.events[56]) == "56,4,<left>,<comparison>,<right>"
    assert row_layout(engine.profile, engine.events[59]) == "59,3,<left>,<right>"
    assert row_layout(engine.profile, engine.steps[46]) == "46,<type> + 65536 * <choice>"


def test_every_entry_fits_a_terminal():
    for engine in map(load_engine, ENGINE_NAMES):
        for spec in (spec for category in CATEGORIES for spec in engine.table(category).values()):
            assert max(map(len, entry_text(engine, spec).splitlines())) <= 100


def test_verify_replays_the_cases_of_the_entry_and_of_its_quirks():
    result = manual("step", "go berzerk", "--verify")
    assert result.exit_code == 0
    assert "2 passed" in result.stdout


def test_verify_fails_with_a_case(tmp_path, monkeypatch):
    wrong = tmp_path / "wrong.play.toml"
    example = cases.cases_folder().parent / "river-watch.map"
    wrong.write_text(f"map = '{example}'\nframes = 1\noutcome = 'win'\n")
    monkeypatch.setattr(cases, "play_file", lambda case: wrong)
    assert manual("step", "7", "--verify").exit_code == 1


def test_verify_says_when_there_is_nothing_to_replay():
    result = manual("action", "39", "--verify")
    assert result.exit_code == 0
    assert "no case to replay" in result.stdout
