from pathlib import Path

import pytest

from openrts.formats import limits
from openrts.formats.directives import Directive, directives_in, with_directives
from openrts.formats.errors import InputError
from openrts.formats.ini import Dialect, IniFile

ALL = Dialect(directives=frozenset(Directive))


def joined(text, dialect=ALL, **others):
    def read(name):
        return IniFile(Path(name), others[name], dialect) if name in others else None

    return with_directives(IniFile(Path("top"), text, dialect), read)


@pytest.mark.parametrize("section", ["#include", "$Include"])
def test_files_are_included_depth_first_and_lie_over_the_first(section):
    file = joined(
        f"[{section}]\n1=a\n2=c\n[GI]\nCost=1\nSpeed=1\nSight=1",
        a=f"[{section}]\n3=b\n[GI]\nCost=2\nSpeed=2",
        b="[GI]\nCost=3\nSpeed=3",
        c="\n[GI]\nCost=4",
    )
    assert file.values("GI") == {"Cost": "4", "Speed": "3", "Sight": "1"}
    cost = file.section("GI").row("Cost")
    assert (cost.file.name, cost.line) == ("c", 3)


def test_a_file_is_included_once_and_a_missing_one_is_remembered():
    file = joined("[#include]\n1=a\n2=gone", a="[#include]\n3=top\n4=a")
    assert [part.path.name for part in file.parts] == ["top", "a"]
    assert [row.value for row in file.missing_parts] == ["gone"]


def test_an_engine_without_directives_reads_them_as_plain_text():
    file = joined("[#include]\n1=a\n[A]\nX=1\n[B]:[A]\n+=1\n+=2", Dialect(), a="[A]\nX=2")
    assert (file.values("A"), file.values("B")) == ({"X": "1"}, {"+": "2"})


def test_every_appended_row_is_kept():
    file = joined("[#include]\n+=a\n[List]\n0=A\n+=B\n+=C", a="\n\n\n\n[List]\n+=D")
    assert [row.value for row in file.section("List")] == ["A", "B", "C", "D"]


def test_a_header_copies_its_base_as_it_stands_by_then():
    file = joined("[#include]\n1=a\n[A]\nX=1\nY=1\n[B] : [A]\nY=2\n[C]:[D]\nZ=1\n[D]\nW=1", a="[A]\nX=9\n[E]:[B]")
    assert [file.values(name) for name in "BCE"] == [{"X": "1", "Y": "2"}, {"Z": "1"}, {"X": "1", "Y": "2"}]
    assert [(row.line, name) for row, name in file.missing_parents()] == [(8, "D")]


def test_parents_are_searched_depth_first_and_may_run_in_a_circle():
    file = joined("[C]\n$Inherits=A,B,Gone\nW=c\n[A]\n$Inherits=G\nW=a\n[G]\n$Inherits=C\nX=g\n[B]\nX=b\nY=b")
    assert [file.section("C").get_str(key) for key in "WXY"] == ["c", "g", "b"]
    assert [name for _, name in file.missing_parents()] == ["Gone"]


def test_the_first_use_of_each_directive_is_found():
    file = IniFile(Path("top"), "[A]\n;+=no\n+=1\n[B]:[A]\n$Inherits=A\n[$Include]\n1=a")
    assert {str(each): row.line for each, row in directives_in(file).items()} == {
        "+=": 3,
        "[Child]:[Base]": 4,
        "$Inherits": 5,
        "[$Include]": 7,
    }


def test_there_are_limits(monkeypatch):
    monkeypatch.setattr(limits, "INCLUDED_FILES", 2)
    monkeypatch.setattr(limits, "INHERITED_ROWS", 5)
    with pytest.raises(InputError, match="top:3: more than 2 files"):
        joined("[#include]\n1=a\n2=b", a="", b="")
    with pytest.raises(InputError, match="inherit more than 5 rows"):
        joined("[A]\nX=1\nY=1\n[B]:[A]\n[C]:[B]").section("C")
