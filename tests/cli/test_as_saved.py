"""However an editor saved a file, `run`, `check` and `test` give what they give for a clean one."""

import codecs
import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from openrts.cli import main
from tests.builders import write

MAPS = Path(__file__).resolve().parents[2] / "maps"
# With an accent in a name, and a mistake for `check` to find.
MAP = (MAPS / "river-watch.map").read_text("utf-8").replace("Opening", "Début").replace("4,1,03000001", "4,1,03000009")
PLAY = "# Déjà vu\n" + (MAPS / "river-watch-win.play.toml").read_text("utf-8")

ANY_FILE = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "mixed line ends": lambda text: text.replace("0\n", "0\r\n").encode(),
    "a BOM": lambda text: codecs.BOM_UTF8 + text.encode(),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "no last newline": lambda text: text.rstrip().encode(),
    "blanks": lambda text: re.sub(r"(?m)^(\w+) ?=(.*)", r" \t\1\t = \2 \t", text).encode(),
}
NOTEPAD = ANY_FILE | {"UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16")}


def openrts(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code < 2, result.output
    return result


def results(path, *options, play=MAPS / "river-watch-win.play.toml"):
    (report,) = json.loads(openrts("check", path.parent, "--format", "json", *options).stdout)["files"]
    findings = [[each[key] for key in ("rule", "section", "key", "line", "message")] for each in report["findings"]]
    return findings, openrts("run", path, "--play", play, "--format", "jsonl", *options).stdout


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    findings, trace = results(write(tmp_path_factory.mktemp("clean") / "clean.map", MAP))
    assert "missing-team" in [rule for rule, *_ in findings]
    assert json.loads(trace.splitlines()[0])["name"] == "Début"
    return findings, trace


@pytest.mark.parametrize("way", ANY_FILE)
def test_a_map(tmp_path, clean, way):
    assert results(write(tmp_path / "saved.map", ANY_FILE[way](MAP))) == clean


@pytest.mark.parametrize("name", ["SAVED.MAP", "saved.mpr", "saved.ini", "Mes cartes/[é] карта.map"])
def test_a_maps_name(tmp_path, clean, name):
    assert results(write(tmp_path / name, MAP)) == clean


def test_another_code_page(tmp_path):
    text = MAP.replace("Début", "Начало")
    saved = write(tmp_path / "saved" / "a.map", text.encode("cp1251"))
    assert results(saved, "--encoding", "cp1251") == results(write(tmp_path / "clean" / "a.map", text))


@pytest.mark.parametrize("way", NOTEPAD)
def test_a_play_file(tmp_path, way):
    path = write(tmp_path / "river-watch.map", MAP)
    saved, clean = write(tmp_path / "saved.play.toml", NOTEPAD[way](PLAY)), write(tmp_path / "clean.play.toml", PLAY)
    assert results(path, play=saved) == results(path, play=clean)


@pytest.mark.parametrize("way", NOTEPAD)
def test_a_settings_file(tmp_path, clean, way):
    write(tmp_path / "openrts.toml", NOTEPAD[way]('# Déjà vu\nselect = ["missing-team"]\n'))
    findings, _ = results(write(tmp_path / "a.map", MAP))
    assert findings == [each for each in clean[0] if each[0] == "missing-team"] != clean[0]


def test_paths_written_on_windows(tmp_path):
    write(tmp_path / "Maps" / "River.MAP", MAP)
    write(tmp_path / "INI" / "Rules.ini", (MAPS.parent / "ini_specs" / "ts" / "stand_in_rules.ini").read_bytes())
    write(tmp_path / "openrts.toml", r"rules = 'ini\RULES.INI'")
    play = write(tmp_path / "tests" / "a.play.toml", PLAY.replace('"river-watch.map"', r"'..\maps\river.map'"))
    assert openrts("test", play).exit_code == 0
    assert "missing-team" in openrts("check", tmp_path / "Maps").stdout


@pytest.mark.parametrize("command", ["run", "check"])
def test_a_section_that_the_game_would_miss_is_named(tmp_path, command):
    output = openrts(command, write(tmp_path / "a.map", MAP.replace("[Triggers]", "[triggers]"))).output
    assert "[triggers]" in output
    assert "[Triggers]" in output
