"""Whatever is wrong with a file, every command says so in one line, exits with 2, and changes nothing."""

import os
import re
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from openrts import InputError, load_scenario
from openrts.cli import COMMANDS, main
from tests.builders import write

MAPS = Path(__file__).resolve().parents[2] / "maps"
GOOD = (MAPS / "river-watch.map").read_bytes()
PLAY = 'map = "good.map"\nframes = 10\n'


def damaged(section):
    """The map with the first row of a pack overwritten by base64 that is no pack."""
    return re.sub(rb"(\[%s\]\n1=).*" % section, rb"\g<1>" + b"/" * 68, GOOD)


BAD_MAPS = {
    "missing": (None, "no such file"),
    "empty": (b"", "is empty"),
    "blank": (b"\r\n \r\n", "is empty"),
    "binary": (bytes(range(256)) * 8, "binary"),
    "prose": (b"Dear mapper,\nthis is no map.\n", "not a map"),
    "rules": (b"[General]\nName=Rules\n", "[Map]"),
    "utf-16": (GOOD.decode().encode("utf-16"), "UTF-16"),
    "cut before its size": (GOOD[: GOOD.index(b"Size=")], "Size"),
    "cut in a pack": (GOOD[: GOOD.index(b"[IsoMapPack5]") + 900], "IsoMapPack5"),
    "damaged terrain": (damaged(b"IsoMapPack5"), "IsoMapPack5"),
    "damaged overlays": (damaged(b"OverlayPack"), "OverlayPack"),
    "damaged overlay data": (damaged(b"OverlayDataPack"), "OverlayDataPack"),
    "huge": (GOOD.replace(b"Size=0,0,44,40", b"Size=0,0,90000,90000"), "512"),
    "based on itself": (GOOD + b"\n[INISystem]\nBasedOn=bad.map\n", "loop"),
}
BAD_PLAYS = {
    "missing": (None, "no such file"),
    "empty": ("", "is empty"),
    "binary": (bytes(range(256)), "TOML"),
    "a map": (GOOD, "TOML"),
    "cut off": (PLAY + "orders = [{ frame = 1, do =", "TOML"),
    "unknown key": (PLAY + "order = []", "did you mean orders"),
    "unknown verb": (PLAY + 'orders = [{ frame = 1, do = "mvoe" }]', "did you mean move"),
    "another map's": (PLAY + 'orders = [{ after = "Ambush", do = "set", local = 0 }]', "Ambush"),
    "off the map": (PLAY + 'orders = [{ frame = 1, do = "move", who = "Units:0", to = [-5, 99999] }]', "99999"),
    "no such engine": (PLAY + 'engine = "dune"', "dune"),
    "no such rules": (PLAY + 'rules = ["absent.ini"]', "no such file"),
    "backslashes that are no escapes": (PLAY + r'game = "C:\Games"', "single quotes"),
    "backslashes that are escapes": (PLAY + r'game = "mods\new"', "single quotes"),
}
READERS = {
    "check": "check {}",
    "run": "run {} --frames 1",
    "test": "test of-the-bad.play.toml",
    "why": "why {} win --frames 1",
    "solve": "solve {} --seconds 0",
    "playtest": "playtest {} --seconds 0",
    "objects": "objects {}",
    "show": "show {}",
    "view": "view {} --frames 1",
    "view --no-replay": "view {} --no-replay",
    "watch": "watch {} --no-open",
    "graph": "graph {}",
    "diff old": "diff {} good.map",
    "diff new": "diff good.map {}",
    "info": "info {}",
}
PLAYERS = ("run good.map --play {}", "why good.map win --play {}", "view good.map --play {}", "test {}")
WRITERS = (
    "view good.map --play good.play.toml --out {}",
    "graph good.map --out {}",
    "solve good.map --goal Opening --out {}",
    "test good.play.toml --junit {}",
    "check good.map --write-baseline {}",
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "good.map", GOOD)
    write(tmp_path / "good.play.toml", PLAY)
    write(tmp_path / "of-the-bad.play.toml", PLAY.replace("good", "bad"))
    return tmp_path


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def refusal(call, name):
    before = contents()
    result = CliRunner().invoke(main, [word.format(name) for word in call.split()], catch_exceptions=False)
    lines = [line for line in result.stderr.splitlines() if not line.startswith("note: ")]
    assert (result.exit_code, len(lines)) == (2, 1), result.output
    assert lines[0].startswith("Error: ")
    assert not re.search(r"\w+Error\b|a bug in", lines[0])
    assert contents() == before
    return lines[0]


def test_every_command_that_reads_a_map_is_tried():
    assert {name.split()[0] for name in READERS} == set(COMMANDS) - {"manual", "rule", "example"}


@pytest.mark.parametrize("command", READERS)
@pytest.mark.parametrize("fault", BAD_MAPS)
def test_a_bad_map(folder, fault, command):
    content, cause = BAD_MAPS[fault]
    if content is not None:
        write(folder / "bad.map", content)
    line = refusal(READERS[command], "bad.map")
    assert "bad.map" in line
    assert cause in line


@pytest.mark.parametrize("fault", [fault for fault in BAD_MAPS if fault != "missing"])
def test_the_api_refuses_a_bad_map_as_it_loads_it(folder, fault):
    content, cause = BAD_MAPS[fault]
    with pytest.raises(InputError, match=re.escape(cause)):
        load_scenario(write(folder / "bad.map", content))


@pytest.mark.parametrize("command", READERS)
def test_an_empty_folder_for_a_map(folder, command):
    (folder / "bad.map").mkdir()
    assert "bad.map" in refusal(READERS[command], "bad.map")


@pytest.mark.parametrize("command", [name for name in READERS if name != "test"])
def test_a_name_too_long_for_the_system(command):
    assert "x" * 300 in refusal(READERS[command], "x" * 300 + ".map")


@pytest.mark.parametrize("option", ["--game absent", "--game good.map", "--rules absent", "--encoding absent"])
@pytest.mark.parametrize("command", READERS)
def test_a_bad_option(folder, command, option):
    write(folder / "bad.map", GOOD)
    assert option.split()[1] in refusal(f"{READERS[command]} {option}", "good.map")


@pytest.mark.parametrize("call", PLAYERS)
@pytest.mark.parametrize("fault", BAD_PLAYS)
def test_a_bad_play_file(folder, fault, call):
    content, cause = BAD_PLAYS[fault]
    if content is not None:
        write(folder / "bad.play.toml", content)
    assert cause in refusal(call, "bad.play.toml")


@pytest.mark.parametrize("call", WRITERS)
@pytest.mark.parametrize("out", ["absent/out", "good.map/out", "taken", "x" * 300], ids=lambda out: out[:12])
def test_an_output_that_cannot_be_written(folder, out, call):
    (folder / "taken").mkdir()
    assert str(Path(out)) in refusal(call, out)


@pytest.mark.parametrize("call", WRITERS)
@pytest.mark.parametrize("out", ["good.map", "other.MPR", "backup.txt", "Extra.ini", "openrts.toml", "good.play.toml"])
def test_an_output_never_replaces_a_persons_work(folder, out, call):
    if call.startswith("solve") and out == "good.play.toml":
        out = "taken/../good.map"  # replacing a play file is what it is asked to do
    (folder / "taken").mkdir()
    sources = {"other.MPR": GOOD, "backup.txt": GOOD, "Extra.ini": "[General]\n", "openrts.toml": "# None yet.\n"}
    for name, content in sources.items():
        write(folder / name, content)
    assert str(Path(out)) in refusal(call, out)


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and named pipes")
def test_an_output_is_written_through_a_link_or_a_pipe_and_does_not_replace_it(folder):
    (folder / "link").symlink_to(write(folder / "graph.dot", "old"))
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    for out in ("link", "pipe"):
        assert CliRunner().invoke(main, ["graph", "good.map", "win", "--out", out]).exit_code == 0
    assert ((folder / "link").is_symlink(), (folder / "pipe").is_fifo()) == (True, True)
    assert os.read(reader, 65536) == (folder / "graph.dot").read_bytes() != b"old"
    os.close(reader)

    (folder / "disguised.dot").symlink_to("good.map")
    assert "is a map" in refusal("graph good.map --out {}", "disguised.dot")


def test_a_page_that_quotes_a_map_is_no_map(folder):
    page = write(folder / "notes.md", b"# Notes\n" + GOOD)
    assert CliRunner().invoke(main, ["graph", "good.map", "--out", "notes.md"]).exit_code == 0
    assert page.read_bytes().startswith(b"digraph")


def test_the_examples_are_copied_once(folder):
    assert CliRunner().invoke(main, ["example", "a/demo"]).exit_code == 0
    assert (folder / "a/demo/river-watch.map").read_bytes() == GOOD
    assert "is there already" in refusal("example {}", "a/demo")
    assert "can't be made a folder" in refusal("example {}", "good.map")
