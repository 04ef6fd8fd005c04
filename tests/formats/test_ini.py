from pathlib import Path
from string import ascii_uppercase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from openrts.formats import values
from openrts.formats.errors import InputError
from openrts.formats.ini import Dialect, Ini, IniFile
from openrts.formats.misreadings import find_misreadings
from openrts.formats.text import decode

PATH = Path("a.ini")
ORIGINAL = Dialect(merges_repeated_sections=False, longest_line=511)


def ini(text, dialect=None):
    return IniFile(PATH, text, dialect)


def rows(section):
    return [(row.key, row.value, row.line) for row in section]


def test_rows_keep_their_lines_and_lose_blanks_and_comments():
    file = ini("x=before\n  [A] junk\n\t k = v = w ; why\n;a=b\n=v\nempty=\nnote;=x\nbare\nlast=1")
    assert rows(file.section("A")) == [("k", "v = w", 3), ("last", "1", 9)]
    assert file.section("A").header.line == 2


def test_names_are_case_sensitive():
    file = ini("[JUGG]\nKey=unit\n[Jugg]\nKey=house\n")
    assert [file.section(name).get_str("Key") for name in ("JUGG", "Jugg", "jugg")] == ["unit", "house", ""]
    assert "key" not in file.section("JUGG")


def test_a_repeated_key_moves_to_the_end():
    assert rows(ini("[A]\na=1\nb=2\na=3\nb=\n").section("A")) == [("b", "2", 3), ("a", "3", 4)]


def test_a_repeated_section_is_merged_or_passed_over():
    text = "[A]\n[A]\na=1\n[B]\n[A]\nb=2\n"
    assert list(ini(text).section("A").rows) == ["a", "b"]
    assert list(ini(text, ORIGINAL).section("A").rows) == ["a"]


def test_the_original_cuts_a_long_line():
    text = "[A]\n1=" + "x" * 600
    assert len(ini(text, ORIGINAL).values("A")["1"]) == 509
    assert len(ini(text).values("A")["1"]) == 600


def test_a_later_file_lies_over_an_earlier_one():
    layered = Ini([ini("[A]\na=1\nb=2\n"), ini("[A]\na=3\nc=4\n")])
    assert layered.values("A") == {"a": "3", "b": "2", "c": "4"}
    assert [layered.section("A").get_int(key) for key in "abc"] == [3, 2, 4]


@given(st.lists(st.text("012=; a\t\x01", max_size=6) | st.sampled_from(["0=a", "1=a=", "1=b", "2=\x01", "3=a;b"])))
def test_the_quick_reading_of_values_agrees_with_the_rows(lines):
    file = ini("\n".join(["[A]", *lines]))
    assert list(file.values("A").items()) == [(row.key, row.value) for row in file.section("A")]


def test_slips():
    text = f"[triggers]\na=1\n[A]\n1=1\n1=2 ; two\n[B\nc={'x' * 600}\n[A]\nd=1\n[C]\n1=a\n1=b\n"
    misreadings = find_misreadings(ini(text, ORIGINAL), ["Triggers"])
    assert [(misreading.row.line, misreading.kind, misreading.lost) for misreading in misreadings] == [
        (1, "section-case", True),
        (5, "repeated-key", False),
        (5, "comment", False),
        (6, "broken-header", False),
        (7, "long-line", True),
        (8, "repeated-section", True),
        (12, "repeated-key", False),
    ]
    assert (misreadings[0].meant, misreadings[1].earlier.line) == ("Triggers", 4)


@pytest.mark.parametrize(
    ("read", "text", "expected"),
    [
        (values.atoi, " -12abc", -12),
        (values.atoi, "word", 0),
        (values.atoi, "²", 0),
        (values.atoi, "4294967295", -1),
        (values.parse_int, "$1F", 31),
        (values.parse_int, "10h", 16),
        (values.parse_float, "50%", 0.5),
        (values.parse_float, ".25x", 0.25),
        (values.parse_float, "1e999", 0.0),
        (values.parse_bool, "True", True),
        (values.parse_bool, "on", False),
        (values.split_fields, "a,,b,", ["a", "b"]),
        (values.waypoint_number, "A", 0),
        (values.waypoint_number, "cu", 98),
        (values.waypoint_number, "12", None),
    ],
)
def test_values(read, text, expected):
    assert read(text) == expected


def test_waypoint_letters_count_on_from_a_to_zz():
    names = [first + last for first in ("", *ascii_uppercase) for last in ascii_uppercase]
    assert list(map(values.waypoint_number, names)) == list(range(702))


def test_each_line_finds_its_own_encoding():
    assert decode(b"\xef\xbb\xbf" + "é\r\n".encode() + b"\x80\x81\xe9", PATH) == "é\n€\x81é"
    assert decode("Кейн".encode("cp1251"), PATH, "cp1251") == "Кейн"


@pytest.mark.parametrize(
    ("data", "encoding", "cause"),
    [
        ("[Map]\nSize=1".encode("utf-16"), None, "UTF-16"),
        ("[Map]\nSize=1".encode("utf-16-be"), None, "UTF-16"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", None, "binary"),
        (b"[Map]\rSize=1\r", None, "CR alone"),
        (b"[Map]", "klingon", "code page"),
        (b"[Map]", "utf-16", "code page"),
        (b"[Map]", "hex", "code page"),
    ],
)
def test_text_that_the_game_cannot_read_is_refused(data, encoding, cause):
    with pytest.raises(InputError, match=cause):
        decode(data, PATH, encoding)
