"""Maps from strangers, each in a process with a cap on its memory and processor time: a hang would be killed."""

import os
import struct
import subprocess
import sys

import pytest

from openrts.formats import limits
from openrts.sim.systems.setup import MOST_HOUSES
from tests.builders import map_text, write
from tests.sim.arena import logic, rows, trigger, unit
from tools.pack_archive import mix_archive
from tools.pack_terrain import encode_lzo, pack, section

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="caps memory with setrlimit")

CAPPED = """
import resource
from openrts.cli import main
resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))
resource.setrlimit(resource.RLIMIT_CPU, (90, 90))  # with time for the one compile
main()
"""
WIN = "1,1,0,0,0,0,0,0,A"
LINKS = 10_000


def capped(*arguments):
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run([sys.executable, "-c", CAPPED, *arguments], capture_output=True, text=True, env=environment)
    return done.returncode, [line for line in done.stderr.splitlines() if not line.startswith("note: ")]


def link_loop(*, one_tag):
    chain = [trigger(f"t{n}", "1,13,0,1", "0" if n else WIN, link=f"t{(n + 1) % LINKS}") for n in range(LINKS)]
    return logic(chain[0], *(each | {"Tags": ""} if one_tag else each for each in chain[1:]))


def lying_block():
    packed = encode_lzo(bytes(8_000_000))
    return struct.pack("<HH", len(packed), 11) + packed


TOO_MUCH = {
    "tiles": (lambda: section("IsoMapPack5", pack(bytes(8192), encode_lzo) * 20_000), f"{limits.PACK_BYTES:,}"),
    "overlays": (lambda: section("OverlayPack", b"\4\0\xff\xff\xfe\xff\xff\0" * 100_000), f"{limits.PACK_BYTES:,}"),
    "a block that lies": (lambda: section("IsoMapPack5", lying_block()), "damaged"),
    "objects": (lambda: rows("Units", [unit(20, 20)] * 50_001), "50,000"),
    "houses": (lambda: rows("Houses", [f"H{n}" for n in range(MOST_HOUSES + 1)]), str(MOST_HOUSES)),
    "a tag on every link": (lambda: link_loop(one_tag=False), "200,000"),
}


@pytest.mark.parametrize("what", TOO_MUCH)
def test_too_much_is_refused(tmp_path, what):
    text, cause = TOO_MUCH[what]
    status, (line,) = capped("run", write(tmp_path / "a.map", map_text(text())))
    assert status == 2
    assert cause in line


def test_too_many_archives_are_refused(tmp_path):
    for number in range(limits.ARCHIVES + 1):
        write(tmp_path / f"{number}.mix", mix_archive({"a.ini": b"[A]"}))
    status, (line,) = capped("check", write(tmp_path / "a.map", map_text()), "--game", tmp_path)
    assert status == 2
    assert f"{limits.ARCHIVES} archives" in line


@pytest.mark.parametrize("call", ["check", "run", "show", "graph"])
def test_a_loop_of_ten_thousand_links_is_no_hang(tmp_path, call):
    status, errors = capped(call, write(tmp_path / "a.map", map_text(link_loop(one_tag=True))))
    assert (status in (0, 1), errors) == (True, [])
