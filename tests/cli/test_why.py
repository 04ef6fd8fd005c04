import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from openrts.cli import main
from tests.builders import write_map

ROOT = Path(__file__).resolve().parents[2]
TWINS = (
    "[Triggers]\nAAA=GDI,<none>,Ambush,0,1,1,1,0\nBBB=GDI,<none>,Ambush,0,1,1,1,0\nCCC=GDI,<none>,\x1b[2J,0,1,1,1,0\n"
)


def why(*arguments):
    return CliRunner().invoke(main, ["why", *map(str, arguments)], catch_exceptions=False)


def test_a_mistyped_name_gets_suggestions(tmp_path):
    result = why(write_map(tmp_path, TWINS), "ambsh")
    assert result.exit_code == 2
    assert "did you mean Ambush?" in result.stderr


def test_every_trigger_of_a_name_is_answered_for(tmp_path):
    result = why(write_map(tmp_path, TWINS), "AMBUSH")
    assert result.exit_code == 0
    assert re.findall(r"\((\w+)\) can never fire", result.stdout) == ["AAA", "BBB"]


def test_a_name_cannot_drive_the_terminal(tmp_path):
    result = CliRunner().invoke(main, ["why", str(write_map(tmp_path, TWINS)), "CCC"], color=True)
    assert "CCC" in result.stdout
    assert "\x1b" not in result.stdout


def test_a_crash_is_told_and_sets_the_exit_status():
    case = ROOT / "maps/manual/absent-house-crashes-when-the-column-is-offered"
    result = why(f"{case}.map", "after", "--play", f"{case}.play.toml")
    assert result.exit_code == 1
    assert "when the game crashed" in result.stdout


def test_the_examples_in_the_docs_are_what_it_prints(monkeypatch):
    monkeypatch.chdir(ROOT)
    examples = re.findall(r"\$ openrts why (.*?)\n(.*?)```", (ROOT / "docs/why.md").read_text("utf-8"), re.DOTALL)
    assert examples
    for arguments, output in examples:
        assert why(*shlex.split(arguments)).stdout == output


@pytest.mark.parametrize(
    ("arguments", "phrases"),
    [
        (["09209380"], ["fired at", "091926A0"]),
        (["09209380", "--frames", "300"], ["had not fired", "091926A0"]),
        (["02C78F74"], ["no tag"]),
        (["062EE710"], ["Refinery", "Barracks", "Nod still has", "Hand Of Nod", "brought by trigger"]),
    ],
)
def test_the_first_gdi_mission(corpus, arguments, phrases):
    text = why(corpus / "ts/Maps/Missions/gdi1a.map", *arguments).stdout
    assert [phrase for phrase in phrases if phrase not in text] == []
