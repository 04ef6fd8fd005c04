import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from openrts.cli import main
from openrts.cli.info import command
from openrts.scenario.engines import ENGINE_NAMES
from tests.builders import map_text, write, write_map

LINE = "[Triggers]\nA=GDI,<none>,é\n[Events]\nA=1,26,0,0\n[Tags]\nT=0,t,A\n[CellTags]\n21020=T\n21020=T\n21021=\n"
CLEAN = map_text(LINE).replace("Name=Test", "Name=Café")


def info(*arguments):
    return CliRunner().invoke(main, ["info", *map(str, arguments)], catch_exceptions=False)


def summary(*arguments):
    return json.loads(info(*arguments, "--format", "json").stdout)


def test_json(tmp_path):
    found = summary(write(tmp_path / "a.map", CLEAN))
    assert (found["name"], found["size"], found["marked_rows"], found["marked_columns"]) == ("Café", [20, 20], [], [20])
    assert {name: count for name, count in found["counts"].items() if count} == {
        "triggers": 1,
        "tags": 1,
        "cell_tags": 1,
    }


def test_text_goes_to_stdout_and_notices_once_to_stderr(tmp_path):
    result = info(write(tmp_path / "a.map", CLEAN))
    assert "1 trigger, 1 tag, 1 cell tag, 0 teams" in result.stdout
    assert "column 20" in result.stdout
    assert result.stderr.count("stand-in rules") == 1


SAVED = {
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "mixed": CLEAN.replace("\n", "\r\n", 5).encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "ansi": CLEAN.encode("cp1252"),
    "blanks": CLEAN.replace("=", " \t= ").replace("\n", " \n\t").encode(),
    "no last newline": CLEAN.rstrip().encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_however_it_was_saved(tmp_path, way):
    assert summary(write(tmp_path / "mes cartes" / "Été.MPR", SAVED[way])) == summary(write(tmp_path / "a.map", CLEAN))


def test_another_code_page(tmp_path):
    path = write(tmp_path / "a.map", map_text().replace("Test", "Кейн").encode("cp1251"))
    assert summary(path, "--encoding", "cp1251")["name"] == "Кейн"


def test_a_section_in_the_wrong_case_is_named(tmp_path):
    result = info(write_map(tmp_path, "[triggers]\nA=GDI"))
    assert "0 triggers" in result.stdout
    assert "test.map:1: the game reads only [Triggers], spelled so, not [triggers]" in result.stderr


def test_names_cannot_drive_the_terminal(tmp_path):
    result = info(write(tmp_path / "a.map", map_text().replace("Test", "a\x1b]0b\x07c\u2028d")))
    assert result.stdout.splitlines()[0] == r"a\x1b]0b\x07c\u2028d"


@pytest.mark.parametrize("content", [None, "", b"\0\1\2", map_text("[OverlayDataPack]\n1=CQAAIIH/")])
def test_bad_input_gets_one_line(tmp_path, content):
    path = tmp_path / "bad.map"
    result = info(path if content is None else write(path, content))
    assert (result.exit_code, result.stdout) == (2, "")
    (line,) = result.stderr.splitlines()
    assert "bad.map" in line


def test_every_engine_can_be_named():
    (option,) = (option for option in command.params if option.name == "engine")
    assert sorted(option.type.choices) == sorted(ENGINE_NAMES)


def test_numba_stays_out(tmp_path):
    arguments = [sys.executable, "-X", "importtime", "-m", "openrts", "info", write_map(tmp_path)]
    imported = subprocess.run(arguments, capture_output=True, text=True, check=True).stderr
    assert "numpy" in imported
    assert "numba" not in imported


def test_a_house_is_told_with_its_country_and_the_player_with_all_its_houses(tmp_path):
    houses = "[Basic]\nPlayer=Us\n[Map]\nSize=0,0,20,20\n[Countries]\n0=Blue\n[Houses]\n0=Us\n1=French\n"
    houses += "[Us]\nCountry=Blue\nPlayerControl=yes\n[French]\nCountry=French\nPlayerControl=yes\n"
    text = info(write(tmp_path / "a.map", houses), "--engine", "ra2").stdout
    assert "Us, who also commands French" in text
    assert "Us (Blue, 13), French (2)" in text


@pytest.mark.parametrize("folder", [".", "red-alert"])
def test_the_counts_of_real_maps(corpus, folder):
    expected = json.loads((corpus / folder / "counts.json").read_text())
    assert {name: summary(corpus / folder / name)["counts"] for name in expected} == expected


@pytest.mark.parametrize(("name", "rows", "columns"), [("nod1a", [42, 51, 72], []), ("nod8a", [119], [81])])
def test_the_lines_of_real_missions(corpus, name, rows, columns):
    found = summary(corpus / "ts/Maps/Missions" / f"{name}.map")
    assert (found["marked_rows"], found["marked_columns"]) == (rows, columns)


def test_a_guessed_game_is_said_to_be_a_guess(corpus):
    assert ["That is a guess" in info(path).stderr for path in (corpus / "yr").iterdir()] == [True, True]
