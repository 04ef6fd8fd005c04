import zlib

import pytest

from openrts.formats import limits
from openrts.formats.errors import InputError
from openrts.formats.gamefolder import GameFolder, find_game_folder
from openrts.formats.mix import Extent, blowfish_key, member_id
from openrts.formats.tiles import read_tile
from openrts.scenario.profile import load_profile
from tests.builders import write
from tools.pack_archive import mix_archive, tile_file

LAYOUT = load_profile("ts").layout


def test_names_are_padded_before_their_checksum():
    assert member_id("rules.ini") == zlib.crc32(b"RULES.INI\x01II")
    assert member_id("Snow.ini") == zlib.crc32(b"SNOW.INI")


def test_the_key_is_39_bytes_of_one_block_and_17_of_the_next():
    one = (1).to_bytes(40, "little")
    assert blowfish_key(one + one) == b"\1" + bytes(38) + b"\1" + bytes(16)


@pytest.mark.parametrize("layout", [{}, {"encrypted": True}, {"flags": False}])
def test_a_member_of_a_nested_archive(tmp_path, layout):
    inner = mix_archive({"art.ini": b"art", "rules.ini": b"rules"}, **layout)
    write(tmp_path / "Mix" / "TibSun.MIX", mix_archive({"other": b"..", "local.mix": inner}, **layout))
    folder = GameFolder(tmp_path, LAYOUT)
    assert folder.find("RULES.INI").read() == b"rules"
    assert folder.find("ai.ini") is None


def test_loose_files_then_patches_then_later_expansions_win(tmp_path):
    for name in ("tibsun.mix", "expand01.mix", "EXPAND02.MIX", "patch.mix"):
        write(tmp_path / name, mix_archive({"rules.ini": name.encode()}))
        assert GameFolder(tmp_path, LAYOUT).find("rules.ini").read() == name.encode()
    write(tmp_path / "ini" / "Rules.INI", "loose")
    assert GameFolder(tmp_path, LAYOUT).find("rules.ini").read() == b"loose"


def test_a_damaged_archive_is_set_aside(tmp_path):
    write(tmp_path / "patch.mix", mix_archive({"rules.ini": b"bad"})[:12])
    write(tmp_path / "tibsun.mix", mix_archive({"rules.ini": b"good"}))
    folder = GameFolder(tmp_path, LAYOUT)
    assert folder.find("rules.ini").read() == b"good"
    assert [error.cause for error in folder.unreadable] == ["is cut short"]


def test_nesting_is_limited(tmp_path):
    data = mix_archive({"rules.ini": b"deep"})
    for _ in range(limits.ARCHIVE_NESTING):
        data = mix_archive({"local.mix": data})
    write(tmp_path / "tibsun.mix", data)
    with pytest.raises(InputError, match="nested more than"):
        GameFolder(tmp_path, LAYOUT).find("rules.ini")


@pytest.mark.parametrize("place", ["Maps/Missions/a.map", "INI/a.map", "a.map"])
def test_the_game_is_found_above_the_map(tmp_path, place):
    write(tmp_path / "INI" / "RULES.ini", "[General]")
    assert find_game_folder(write(tmp_path / place, ""), [LAYOUT]).path == tmp_path.resolve()


def test_a_tile_file(tmp_path):
    data = tile_file([(0, 15, 0), None, (4, 11, 2)])
    assert read_tile(Extent.whole(write(tmp_path / "a.tem", data))) == [(0, 15, 0), None, (4, 11, 2)]
    with pytest.raises(InputError, match="cut short"):
        read_tile(Extent.whole(write(tmp_path / "b.tem", data[:-20])))


def test_real_files(corpus):
    assert GameFolder(corpus / "ts", LAYOUT).find("tem.mix").path.parent.name == "TibSun.MIX"
    tunnel = read_tile(Extent.whole(corpus / "tiles" / "tunnel01.tem"))
    assert [cell.terrain for cell in tunnel[:6]] == [15, 15, 15, 5, 11, 11]
