"""Feed mutated files to the parsers, the checks and the simulator.

    python -m tools.fuzz [--runs N] [--seed N] [TARGET...]

Anything but success or a clear refusal is a fault, and so is a slow answer.
A target is a function of the bytes and a scratch folder. Add one with `@target(sample, ...)`.
"""

import argparse
import contextlib
import faulthandler
import random
import re
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from openrts.checks import check
from openrts.checks.running import RULE_FAILED
from openrts.formats import packs
from openrts.formats.errors import InputError
from openrts.formats.gamefolder import GameFolder
from openrts.formats.ini import Dialect, IniFile
from openrts.formats.misreadings import find_misreadings
from openrts.formats.mix import Extent
from openrts.formats.playfile import read_play
from openrts.formats.text import decode
from openrts.formats.tiles import read_tile
from openrts.report.info import info_text, summarise
from openrts.report.timeline import Timeline
from openrts.scenario import MovementZone, Scenario, load_scenario
from openrts.scenario.passability import regions
from openrts.scenario.profile import load_profile
from openrts.sim.play.expectations import run_play
from openrts.sim.play.game import Game
from tools.pack_archive import mix_archive, tile_file
from tools.pack_terrain import encode_lcw, encode_lzo, pack, terrain_sections

SLOW_SECONDS, HUNG_SECONDS = 5, 120
MAPS_FOLDER = Path(__file__).resolve().parents[1] / "maps"
MANUAL = MAPS_FOLDER / "manual"

Reader = Callable[[bytes, Path], object]


class Fault(NamedTuple):
    data: bytes
    report: str


TARGETS: dict[str, tuple[Reader, tuple[bytes, ...]]] = {}


def target(*samples: bytes) -> Callable[[Reader], Reader]:
    def register(reader: Reader) -> Reader:
        TARGETS[reader.__name__.removeprefix("fuzz_")] = reader, samples
        return reader

    return register


_TOKEN = re.compile(rb"[^,=\n\[\]]+")
_AWKWARD = (
    *(
        b"",
        b" ",
        b",",
        b";",
        b"=",
        b"[",
        b"]",
        b"\n",
        b"\r",
        b"\0",
        b"\xff",
        b"\x81",
        b"\x1b[2J",
        b"\xc2\xb2",
        b"<none>",
    ),
    *(b"-1", b"0", b"1", b"50", b"255", b"511", b"65535", b"2147483647", b"-2147483648", b"9" * 5000, b"1e999", b"ZZ"),
)


def mutate(data: bytes, rng: random.Random) -> bytes:
    """A few changes, some to bytes and some to whole fields."""
    for _ in range(rng.choice((1, 1, 2, 4, 8))):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice((1, 1, 2, 4, 40))
        choice = rng.random()
        if choice < 0.5 and (token := _TOKEN.search(data, start)):
            other = _TOKEN.search(data, rng.randrange(len(data)))
            (start, end), new = token.span(), other[0] if other and choice < 0.2 else rng.choice(_AWKWARD)
        elif choice < 0.8:
            new = rng.choice((rng.randbytes(end - start), b"\xff" * (end - start), bytes(end - start)))
        elif choice < 0.97:
            new = data[start:end] * rng.choice((0, 2, 20))
        else:
            new, end = b"", len(data)
        data = data[:start] + new + data[end:]
    return data


def _written(folder: Path, name: str, data: bytes) -> Path:
    (folder / name).write_bytes(data)
    return folder / name


_WORLD = """
[Terrain]
45045=TREE01
[Tubes]
0=40,40,2,43,40,2,2,2,-1
[Aircraft]
0=GDI,ORCA,256,44,44,64,Guard,None,0,-1,1,0
[VariableNames]
0=Alarm,1
[AITriggerTypes]
A=Raid,<none>,<all>,1,0,GAPOWR,0200000003000000,60.0,30.0,60.0,0,0,0,0,<none>,1,1,1
"""
_TERRAIN = terrain_sections(
    50, 44, {(44, 50): (0, 0, 4), (48, 50): (0, 0, 4)}, {(45, 50): (24, 0), (47, 50): (24, 0), (50, 45): (74, 0)}
)
_MANUAL_MAPS = [path.read_bytes() for path in sorted(MANUAL.glob("*.map"))]
MAPS = (*(text + _WORLD.encode() for text in _MANUAL_MAPS), *(text + _TERRAIN.encode() for text in _MANUAL_MAPS[::8]))
_CELLS = bytes(range(40)) * 30 + bytes(9000)
_INNER = mix_archive({"rules.ini": b"[General]\nName=x\n"}, encrypted=True)


@target(*_MANUAL_MAPS)
def fuzz_ini(data: bytes, folder: Path) -> None:
    for dialect in (Dialect(), Dialect(merges_repeated_sections=False, longest_line=511)):
        file = IniFile(folder, decode(data, folder), dialect)
        find_misreadings(file, ["Triggers"])
        for name in file.blocks:
            section = file.section(name)
            assert file.values(name) == {row.key: row.value for row in section}
            for row in section:
                section.get_int(row.key), section.get_float(row.key), section.get_bool(row.key)


@target(encode_lcw(_CELLS), b"\x83abc\x70\x03\xc5\x01\x00\xff\x00\x20\x00\x00\x80")
def fuzz_lcw(data: bytes, folder: Path) -> None:
    with contextlib.suppress(packs.DamagedError):
        assert len(packs.decode_lcw(data, packs.BLOCK_SIZE)) == packs.BLOCK_SIZE


@target(pack(_CELLS, encode_lzo), pack(_CELLS, encode_lcw))
def fuzz_packs(data: bytes, folder: Path) -> None:
    for decoder in (packs.decode_lzo, packs.decode_lcw):
        with contextlib.suppress(packs.DamagedError):
            packs.unpack(data, decoder)


@target(_INNER, mix_archive({"local.mix": _INNER}), mix_archive({"rules.ini": b"[A]"}, flags=False))
def fuzz_mix(data: bytes, folder: Path) -> None:
    _written(folder, "tibsun.mix", data)
    if member := GameFolder(folder, load_profile("ts").layout).find("rules.ini"):
        member.read()


@target(tile_file([(0, 15, 0), None, (4, 11, 2)]))
def fuzz_tiles(data: bytes, folder: Path) -> None:
    read_tile(Extent.whole(_written(folder, "tile.tem", data)))


@target(*MAPS)
def fuzz_map(data: bytes, folder: Path) -> None:
    scenario = load_scenario(_written(folder, "fuzzed.map", data))
    for name in vars(Scenario):
        getattr(scenario, name)
    for placed in scenario.objects:
        scenario.type_of(placed)
    info_text(summarise(scenario))
    regions(scenario, MovementZone.CRUSHER, mend_bridges=True, visible_only=True)


_PLAYS = [path.read_bytes() for path in sorted(MAPS_FOLDER.rglob("*.play.toml"))]
_PLAYED = load_scenario(MANUAL / "each-team-gets-a-tag-of-its-own.map", rules=[MANUAL / "rules.ini"])


@target(*_PLAYS)
def fuzz_play(data: bytes, folder: Path) -> None:
    play = read_play(_written(folder, "fuzzed.play.toml", data))
    run_play(_PLAYED, replace(play, frames=min(play.frames, 100)))


def _whole_case(path: Path) -> bytes:
    """A case with its base map and its rules in one file, so that all of them get mutated."""
    play = read_play(path)
    parts = [*play.rules, *[MANUAL / "base.ini"] * (b"BasedOn" in play.map.read_bytes()), play.map]
    return b"\n".join(part.read_bytes().replace(b"BasedOn", b"Was") for part in parts)


_WHOLE_CASES = [_whole_case(path) for path in sorted(MAPS_FOLDER.rglob("*.play.toml"))]


@target(*_WHOLE_CASES, *MAPS)
def fuzz_check(data: bytes, folder: Path) -> None:
    scenario = load_scenario(_written(folder, "fuzzed.map", data), engine=(None, "opents")[len(data) % 2])
    broken = [finding.message for finding in check(scenario) if finding.rule == RULE_FAILED]
    assert not broken, broken


@target(*_WHOLE_CASES)
def fuzz_run(data: bytes, folder: Path) -> None:
    """Under an engine that merges repeated sections, with everything sent hunting halfway."""
    scenario = load_scenario(_written(folder, "fuzzed.map", data), engine=("opents", "vinifera")[len(data) % 2])
    game = Game(scenario)
    game.subscribe(Timeline(scenario, lambda line: None, verbose=True))
    for kind in ("vehicle", "infantry", "aircraft"):
        game.order("hunt", frame=300, who={"kind": kind})
    game.step(600)
    game.finish()


def faults(name: str, runs: int, seed: int = 0, before_each: Callable[[], object] = lambda: None) -> Iterator[Fault]:
    reader, samples = TARGETS[name]
    rng = random.Random(f"{name} {seed}")
    with tempfile.TemporaryDirectory() as scratch:
        for _ in range(runs):
            data = mutate(rng.choice(samples), rng)
            before_each()
            started = time.process_time()
            try:
                reader(data, Path(scratch))
            except InputError:
                pass
            except Exception:
                yield Fault(data, traceback.format_exc(limit=-3))
            if time.process_time() - started > SLOW_SECONDS:
                yield Fault(data, f"took more than {SLOW_SECONDS} s\n")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"any of {', '.join(TARGETS)}; by default all")
    parser.add_argument("--runs", type=int, default=1000, help="inputs for each target")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if unknown := set(options.targets) - set(TARGETS):
        parser.error(f"no such target: {', '.join(sorted(unknown))}")
    faulthandler.enable()
    total = 0
    for name in options.targets or TARGETS:
        found = faults(
            name, options.runs, options.seed, lambda: faulthandler.dump_traceback_later(HUNG_SECONDS, exit=True)
        )
        kinds = {fault.report: fault.data for fault in found}
        for report, data in kinds.items():
            with tempfile.NamedTemporaryFile(prefix=f"fuzz-{name}-", delete=False) as kept:
                kept.write(data)
            print(f"{kept.name}:\n{report}")
        print(f"{name}: {options.runs:,} inputs, {len(kinds)} kinds of fault", flush=True)
        total += len(kinds)
    faulthandler.cancel_dump_traceback_later()
    return int(total > 0)


if __name__ == "__main__":
    sys.exit(main())
