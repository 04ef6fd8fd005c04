"""What is committed, installed into a clean environment outside the checkout. Run with `pytest -m install`."""

import os
import shutil
import stat
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path, PurePosixPath

import pytest

from openrts.cli import COMMANDS

pytestmark = pytest.mark.install

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = {"openrts": "openrts", "ini_specs": "openrts/specs", "maps": "openrts/maps"}
MAP, PLAY = "demo/river-watch.map", "demo/river-watch-win.play.toml"
NOT_INHERITED = ("PYTHON", "NUMBA", "XDG", "LOCALAPPDATA")
CALLS = {
    "example demo": "river-watch.map",
    f"info {MAP}": "River Watch",
    "check demo": "nothing found",
    "rule cannot-win": "cannot-win",
    f"run {MAP} --play {PLAY}": "The player wins",
    "test demo": "4 passed, 0 failed",
    f"why {MAP} Victory --play {PLAY}": "Plans recovered",
    f"solve {MAP} --out found.play.toml": "witnessed",
    f"playtest {MAP} --seconds 3": "Playtested 1 map",
    f"objects {MAP} GDI": "Titan",
    f"show {MAP}": "Courier escapes",
    f"graph {MAP}": "digraph",
    f"diff {MAP} {MAP}": "No differences",
    f"view {MAP} --play found.play.toml": "river-watch.html",
    "watch --help": "each time",  # It never ends by itself, so it has tests of its own.
    "manual event 26 --verify": "passed, 0 failed",
}


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=900, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


@pytest.fixture
def folder():
    """Removed at once, unlike pytest's own: an environment is large."""
    with tempfile.TemporaryDirectory(prefix="openrts é ") as name:
        yield Path(name)


def install(folder, source):
    """The folder of the new environment's programs."""
    run(sys.executable, "-m", "venv", folder / "venv")
    programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    run(programs / "python", "-m", "pip", "install", "--no-compile", source, cwd=folder)
    return programs


def use_every_command(folder, openrts, **environment):
    """What the commands said on stderr."""
    assert {call.split()[0] for call in CALLS} == set(COMMANDS)
    (folder / "work").mkdir()
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(NOT_INHERITED)}
    notes = ""
    for call, phrase in CALLS.items():
        done = run(*openrts, *call.split(), cwd=folder / "work", env=inherited | environment)
        assert phrase in done.stdout, call
        notes += done.stderr
    return notes


def bound_by_permissions():
    """What to put before a command so that even root can't write where the permissions forbid it."""
    if os.name == "nt" or os.geteuid() != 0:
        return []
    if not shutil.which("setpriv"):
        pytest.skip("needs setpriv, or a user other than root")
    return ["setpriv", "--bounding-set=-all", "--inh-caps=-all"]


def files_in(*folders):
    return {path for folder in folders for path in folder.rglob("*")}


def test_from_a_wheel_with_a_read_only_package_and_home(folder):
    prefix = bound_by_permissions()
    run("git", "clone", ROOT, folder / "clone")
    run(sys.executable, "-m", "build", "--outdir", folder, folder / "clone")  # by way of an sdist
    (wheel,) = folder.glob("*.whl")
    sources = map(PurePosixPath, run("git", "ls-files", *PACKAGES, cwd=folder / "clone").stdout.splitlines())
    with zipfile.ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert held == {"/".join((PACKAGES[path.parts[0]], *path.parts[1:])) for path in sources}
    assert "openrts/py.typed" in held

    programs, home, scratch = install(folder, wheel), folder / "home", folder / "scratch"
    home.mkdir()
    scratch.mkdir()
    before = files_in(programs.parent, home)
    for path in (path for path in (home, *before) if not path.is_symlink()):
        path.chmod(path.stat().st_mode & ~(stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH))
    notes = use_every_command(folder, [*prefix, programs / "openrts"], HOME=str(home), TMPDIR=str(scratch))
    assert notes.count("Compiling") == 1
    assert os.name == "nt" or files_in(programs.parent, home) == before


def test_from_a_git_url(folder):
    programs = install(folder, f"git+{ROOT.as_uri()}")
    use_every_command(folder, [programs / "python", "-m", "openrts"], NUMBA_CACHE_DIR=str(folder / "cache"))
