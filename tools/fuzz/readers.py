"""The targets that read one kind of file."""

import contextlib
from pathlib import Path

from openrts.formats import packs
from openrts.formats.csf import read_csf, text_of
from openrts.formats.directives import Directive, JoinedFile, with_directives
from openrts.formats.gamefolder import GameFolder
from openrts.formats.ini import Dialect, IniFile
from openrts.formats.misreadings import find_misreadings
from openrts.formats.mix import Extent
from openrts.formats.text import decode
from openrts.formats.tiles import read_tile
from openrts.report.info import info_text, summarise
from openrts.scenario import MovementZone, Scenario, load_scenario
from openrts.scenario.passability import regions
from openrts.scenario.profile import load_profile
from tools.fuzz.harness import target, written
from tools.fuzz.samples import MANUAL_MAPS, MAPS
from tools.pack_archive import mix_archive, string_table, tile_file
from tools.pack_terrain import encode_lcw, encode_lzo, pack

_CELLS = bytes(range(40)) * 30 + bytes(9000)
_STRINGS = string_table({f"Label:{number}": "Text" * number for number in range(5)})
_INNER = mix_archive({"rules.ini": b"[General]\nName=x\n"}, encrypted=True)


@target(*MANUAL_MAPS)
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
    written(folder, "tibsun.mix", data)
    if member := GameFolder(folder, load_profile("ts").layout).find("rules.ini"):
        member.read()


@target(tile_file([(0, 15, 0), None, (4, 11, 2)]))
def fuzz_tiles(data: bytes, folder: Path) -> None:
    read_tile(Extent.whole(written(folder, "tile.tem", data)))


@target(string_table({"Name:GI": "Soldier", "Mission:Go": "  Go  north\n"}).replace(b" RTS", b"WRTS", 1), _STRINGS)
def fuzz_csf(data: bytes, folder: Path) -> None:
    for stored in read_csf(folder, data).texts.values():
        text_of(stored)


@target(b"[#include]\n1=a\n+=b\n[A]\nX=1\n$Inherits=C,B\n[B]:[A]\n+=2\n[C]:[B]\n$Inherits=A\n[$Include]\n0=c\n")
def fuzz_directives(data: bytes, folder: Path) -> None:
    def read(name: str) -> IniFile:
        return IniFile(Path(name), decode(data, folder), Dialect(directives=frozenset(Directive)))

    file = with_directives(read("top"), read)
    for name in file.blocks:
        assert file.values(name) == {row.key: row.value for row in file.section(name)}
    if isinstance(file, JoinedFile):
        list(file.missing_parents())


@target(*MAPS)
def fuzz_map(data: bytes, folder: Path) -> None:
    scenario = load_scenario(written(folder, "fuzzed.map", data))
    for name in vars(Scenario):
        getattr(scenario, name)
    for placed in scenario.objects:
        scenario.type_of(placed)
    info_text(summarise(scenario))
    regions(scenario, MovementZone.CRUSHER, mend_bridges=True, visible_only=True)
