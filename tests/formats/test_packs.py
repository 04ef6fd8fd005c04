from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from openrts.formats import packs
from openrts.formats.errors import InputError
from openrts.formats.ini import Ini, IniFile
from tools.pack_terrain import encode_lcw, encode_lzo, pack, section

RECORDS = np.array([(21, 22, 60, 1, 4, 0), (22, 22, 0xFFFF, 0, 2, 0)], packs.CELL_RECORD).tobytes()
runs = st.lists(st.tuples(st.binary(max_size=3), st.integers(1, 4000)), max_size=8)


def cells_of(*texts):
    return packs.read_cells(Ini(IniFile(Path("a.map"), text) for text in texts)).tolist()


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"\x83abc\x80", b"abc"),
        (b"\xfe\x04\x00z\x80", b"zzzz"),
        (b"\x82ab\x20\x02", b"abababa"),
        (b"\x84abcd\xc0\x01\x00", b"abcdbcd"),
        (b"\x82ab\xff\x05\x00\x01\x00", b"abbbbbb"),
    ],
)
def test_each_lcw_command(data, expected):
    assert packs.decode_lcw(data, len(expected)) == expected


@pytest.mark.parametrize("data", [b"\x81a\x00\x05", b"\x81a\x00\x00", b"\xc0\x00\x00", b"\xfe\x04", b"\x85a", b"\x80"])
def test_damaged_lcw(data):
    with pytest.raises(packs.DamagedError):
        packs.decode_lcw(data, 4)


@given(runs)
def test_packs_read_back(parts):
    data = b"".join(part * count for part, count in parts)
    assert packs.unpack(pack(data, encode_lcw), packs.decode_lcw) == data
    assert packs.unpack(pack(data, encode_lzo), packs.decode_lzo) == data


@pytest.mark.parametrize("ending", [b"", bytes(4), bytes(11) + RECORDS])
def test_the_closing_record_is_optional_and_final(ending):
    text = section("IsoMapPack5", pack(RECORDS + ending, encode_lzo))
    assert cells_of(text) == [(21, 22, 60, 1, 4), (22, 22, 0xFFFF, 0, 2)]


def test_a_pack_replaces_that_of_the_base_map():
    base = section("IsoMapPack5", pack(RECORDS + bytes(range(1, 221)), encode_lzo))
    assert len(cells_of(base, section("IsoMapPack5", pack(RECORDS, encode_lzo)))) == 2


def test_the_fourth_revision_has_shorter_records():
    assert cells_of(section("IsoMapPack4", pack(RECORDS[:10], encode_lzo))) == [(21, 22, 60, 1, 4)]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pack(RECORDS, encode_lzo)[:-3], "block 1 is cut short"),
        (b"\x03\x00\x10\x00abc", "block 1 is wrong"),
        (pack(RECORDS, lambda block: encode_lzo(block * 2)), "unpacks to 44 bytes, not 22"),
        (pack(bytes(8192), encode_lzo) * 600, "the limit"),
        (pack(b"x", encode_lzo) * 5000, "the limit"),
    ],
    ids=["cut", "garbage", "longer", "bytes", "blocks"],
)
def test_a_damaged_pack_names_its_place(data, cause):
    with pytest.raises(InputError, match=rf"a\.map:2: \[IsoMapPack5\] is damaged: .*{cause}"):
        cells_of("\n" + section("IsoMapPack5", data))
