"""The command as a process of its own: what it imports, and how it meets consoles, pipes and Ctrl-C."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from openrts import __version__
from openrts.cli import COMMANDS, main
from tests.builders import write

MAPS = Path(__file__).resolve().parents[2] / "maps"
MAP, PLAY = MAPS / "river-watch.map", MAPS / "river-watch-win.play.toml"
OPENRTS = (sys.executable, "-m", "openrts")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


def run(*command, **environment):
    return subprocess.run(command, capture_output=True, env=os.environ | environment, timeout=300)


def with_opening_named(folder, name):
    return write(folder / "named.map", MAP.read_text("utf-8").replace("Opening", name).replace("80,1,03", "80,1,09"))


def test_the_version():
    assert run(*OPENRTS, "--version").stdout.decode().strip() == f"openrts, version {__version__}"


@pytest.mark.parametrize("name", COMMANDS)
def test_each_commands_help_has_an_example(name):
    assert f"openrts {name}" in CliRunner().invoke(main, [name, "--help"]).stdout.partition("Example")[2]


def test_a_misspelt_command_gets_a_suggestion():
    assert "Did you mean 'check'?" in CliRunner().invoke(main, ["chekc"]).stderr


@pytest.mark.parametrize("arguments", [["--help"], ["info", MAP], ["check", MAP], ["show", MAP], ["manual"]])
def test_reading_never_imports_numba(arguments):
    done = run(*OPENRTS, *arguments, PYTHONPROFILEIMPORTTIME="1")
    imported = {line.rpartition(b"|")[2].strip() for line in done.stderr.splitlines()}
    assert (done.returncode, b"click" in imported, b"numba" in imported) == (0, True, False)


@pytest.mark.parametrize(("words", "offer"), [("openrts che", "check"), ("openrts run --engine v", "vinifera")])
def test_completion(words, offer):
    asking = {"_OPENRTS_COMPLETE": "bash_complete", "COMP_WORDS": words, "COMP_CWORD": str(words.count(" "))}
    assert run(*OPENRTS, **asking).stdout.decode().split() == [f"plain,{offer}"]


@pytest.mark.parametrize("command", ["run", "show"])
def test_a_console_that_lacks_a_maps_letters(tmp_path, command):
    done = run(*OPENRTS, command, with_opening_named(tmp_path, "Début Я"), PYTHONIOENCODING="cp437")
    assert done.returncode == 0
    assert r"Début \u042f" in done.stdout.decode("cp437")


@pytest.mark.parametrize(
    "call", ["run", "run --format jsonl", "show", "graph", "why 01000000", "solve --goal 01000000"]
)
def test_a_name_cannot_drive_the_terminal(tmp_path, call):
    command, *rest = call.split()
    path = with_opening_named(tmp_path, "Evil\x1b[2J\x07\x9b\u2028\u202ename")
    output = CliRunner().invoke(main, [command, str(path), *rest], color=True).output
    assert "Evil" in output
    assert [each for each in ("\x1b[2J", "\x07", "\x9b", "\u2028", "\u202e") if each in output] == []


@pytest.mark.parametrize(("setting", "coloured"), [("", True), ("1", False)])
def test_no_color(tmp_path, monkeypatch, setting, coloured):
    monkeypatch.setenv("NO_COLOR", setting)
    path = with_opening_named(tmp_path, "Another name")
    for arguments in (["check", path], ["diff", MAP, path]):
        assert ("\x1b[" in CliRunner().invoke(main, list(map(str, arguments)), color=True).stdout) == coloured


def test_spawned_workers_give_what_one_process_gives():
    spawning = "import multiprocessing as m, openrts.cli as c; m.set_start_method('spawn'); c.main()"
    for arguments in (
        ["check", MAP, MAPS / "manual" / "only-cell-tags-draw-lines.map"],
        ["test", PLAY, "--seeds", "2"],
    ):
        alone, spawned = (run(sys.executable, "-c", spawning, *arguments, "-j", jobs) for jobs in "12")
        assert alone.returncode < 2
        assert (spawned.returncode, spawned.stdout) == (alone.returncode, alone.stdout)


@pytest.mark.parametrize("arguments", [["show", MAP], ["graph", MAP], ["run", MAP, "--format", "jsonl"]])
def test_a_closed_pipe_ends_it_quietly(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*OPENRTS, *arguments], stdout=writer, stderr=subprocess.PIPE, text=True, timeout=300)
    os.close(writer)
    assert done.returncode == 141
    assert all(line.startswith("note: ") for line in done.stderr.splitlines())


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("call", ["manual", "--help", "--version", "check --help"])
def test_a_full_disk_is_one_line(call):
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*OPENRTS, *call.split()], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "Error: No space left on device\n")


@posix_only
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_output_that_is_cut_short_is_an_error(tmp_path, unbuffered):
    import resource

    with (tmp_path / "manual.txt").open("wb") as file:
        done = subprocess.run(
            [*OPENRTS, "manual"],
            stdout=file,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered, "PYTHONDONTWRITEBYTECODE": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        )
    assert (done.returncode, done.stderr) == (2, b"Error: File too large\n")


@posix_only
def test_ctrl_c_ends_it_in_one_line():
    endless = [*OPENRTS, "run", MAP, "--frames", str(2**31), "--no-skipping"]
    with subprocess.Popen(
        endless,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a shell's background job ignores it
    ) as process:
        try:
            next(line for line in process.stdout if "Player takes over" in line)
            process.send_signal(signal.SIGINT)
            errors = process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert process.returncode == 130
    assert [line for line in errors.splitlines() if not line.startswith("note: ")] == ["Interrupted."]


def test_a_bug_is_one_line_unless_the_traceback_is_asked_for(monkeypatch):
    monkeypatch.setattr(main.get_command(click.Context(main), "rule"), "callback", lambda name: {}[name])
    result = CliRunner().invoke(main, ["rule", "x"], env={"OPENRTS_TRACEBACK": None})
    assert result.exit_code == 2
    assert result.stderr.startswith("Error: a bug in openrts stopped it (KeyError: 'x').")
    assert isinstance(CliRunner().invoke(main, ["rule", "x"], env={"OPENRTS_TRACEBACK": "1"}).exception, KeyError)
