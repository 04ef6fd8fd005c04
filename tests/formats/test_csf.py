import struct
from pathlib import Path

import pytest

from openrts.formats import limits
from openrts.formats.csf import read_csf, text_of
from openrts.formats.errors import InputError
from tools.pack_archive import string_table

PATH = Path("ra2.csf")
TABLE = string_table({"Name:GI": "Soldat", "Mission:One": "Привет, 世界"})


def texts(data):
    return {label: text_of(stored) for label, stored in read_csf(PATH, data).texts.items()}


def header(labels):
    return struct.pack("<4s5i", b" FSC", 3, labels, labels, 0, 0)


def label(name, *strings):
    return struct.pack("<4sII", b" LBL", len(strings), len(name)) + name + b"".join(strings)


def string(text, extra=None):
    stored = struct.pack("<I", len(text)) + bytes(255 - byte for byte in text.encode("utf-16-le"))
    return b" RTS" + stored if extra is None else b"WRTS" + stored + struct.pack("<I", len(extra)) + extra


def test_labels_lose_their_case_and_texts_keep_their_script():
    assert texts(TABLE) == {"name:gi": "Soldat", "mission:one": "Привет, 世界"}
    assert read_csf(PATH, TABLE).damaged_at is None


def test_a_trailing_value_and_further_strings_are_stepped_over():
    records = label(b"A", string("one", b"speech"), string("two")), label(b"B"), label(b"C", string("three"))
    assert texts(header(3) + b"".join(records)) == {"a": "one", "b": "", "c": "three"}


def test_the_first_use_of_a_label_counts():
    assert texts(header(2) + label(b"A", string("first")) + label(b"a", string("second"))) == {"a": "first"}


def test_spare_spaces_are_dropped():
    assert texts(string_table({"A": "  go   north \n  now "})) == {"a": "go north\nnow"}


@pytest.mark.parametrize("cut", range(1, 50, 6))
def test_the_labels_before_the_damage_are_kept(cut):
    table = read_csf(PATH, TABLE[:-cut])
    assert (list(table.texts), table.damaged_at) == (["name:gi"], TABLE.rindex(b" LBL"))


def test_a_count_that_the_file_cannot_hold_costs_nothing():
    data = header(1) + struct.pack("<4sII", b" LBL", 2**32 - 1, 1) + b"A" + string("one")
    assert read_csf(PATH, data).damaged_at == len(header(1))


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "not a string table"), (b"[Tutorial]" * 9, "not a"), (header(limits.STRINGS + 1), "limit")],
)
def test_what_is_no_table_is_refused(data, cause):
    with pytest.raises(InputError, match=f"ra2.csf: .*{cause}"):
        read_csf(PATH, data)
