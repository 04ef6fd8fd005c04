from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from openrts.formats.errors import InputError
from openrts.formats.play import Order, Play, Selector
from openrts.formats.playfile import read_play
from openrts.formats.playwriter import write_play

MAPS = Path(__file__).resolve().parents[2] / "maps"


def meaning(play):
    """Without where it was read from."""
    paths = {key: path.resolve() for key in ("map", "game") if (path := getattr(play, key))}
    expect = tuple(replace(each, line=None) for each in play.expect)
    return replace(play, path=None, rules=tuple(each.resolve() for each in play.rules), expect=expect, **paths)


def test_every_play_file_of_ours_reads_back_equal(tmp_path):
    plays = [read_play(path) for path in MAPS.rglob("*.play.toml")]
    assert len(plays) > 100
    for play in plays:
        write_play(tmp_path / "copy.play.toml", play)
        assert meaning(read_play(tmp_path / "copy.play.toml")) == meaning(play)


@given(st.text(), st.text())
def test_any_name_and_any_comment_read_back_equal(tmp_path_factory, name, comment):
    path = tmp_path_factory.getbasetemp() / "any.play.toml"
    play = Play(orders=(Order("destroy", frame=0, who=Selector(house=name), by=name),), players=(name,))
    write_play(path, play, comment, [comment])
    assert meaning(read_play(path)) == play


def test_comments_stand_above_their_orders_and_paths_are_relative(tmp_path):
    play = Play(map=tmp_path / "maps" / "a.map", orders=(Order("move", frame=3, who="Units:0", to=(4, 5)),))
    write_play(tmp_path / "a.play.toml", play, "A heading", ["Go\nthere"])
    lines = (tmp_path / "a.play.toml").read_text().splitlines()
    assert lines[:2] == ["# A heading", 'map = "maps/a.map"']
    assert lines[-3:-1] == ["  # Go\\nthere", '  { frame = 3, do = "move", who = "Units:0", to = [4, 5] },']


@pytest.mark.parametrize(
    ("name", "text"), [("pyproject.toml", "[project]\nname = 'x'\n"), ("a.toml", "seed = 1\n"), ("notes.txt", "Mine")]
)
def test_only_a_play_file_is_replaced_by_one(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match="is not a play file, and will not be overwritten"):
        write_play(tmp_path / name, Play())
    assert (tmp_path / name).read_text() == text


@pytest.mark.parametrize(("name", "text"), [("a.play.toml", "broken ["), ("a.toml", 'map = "a.map"'), ("a.txt", "")])
def test_a_play_file_or_an_empty_file_is_replaced(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    write_play(tmp_path / name, Play(seed=7))
    assert read_play(tmp_path / name).seed == 7
