import re

from tests.builders import write, write_map
from tests.mission import HOSTILE, MISSION, edited, openrts


def test_the_page_is_written_here_by_default_and_is_the_same_each_time(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = write_map(tmp_path / "maps", MISSION)
    assert openrts("view", path).stdout == "Wrote test.html\n"
    openrts("view", path, "--out", "again.html")
    assert (tmp_path / "test.html").read_bytes() == (tmp_path / "again.html").read_bytes()


def test_the_page_holds_no_markup_from_the_map_and_no_path_of_its_author(tmp_path):
    path = write_map(tmp_path, edited(("Crossing", HOSTILE), ("80,1,TEAM", "80,1,<!--<script>")))
    openrts("view", path, "--no-replay", "--out", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert re.findall("</?script|<img|<!--", page) == ["<script", "</script", "<script", "</script"]
    assert tmp_path.name not in page


def test_no_input_is_overwritten(tmp_path):
    path, play = write_map(tmp_path, MISSION), write(tmp_path / "a.play.toml", "frames = 1\n")
    for target in (path, play):
        before = target.read_bytes()
        assert openrts("view", path, "--play", play, "--out", target).exit_code == 2
        assert target.read_bytes() == before


def test_open_hands_the_page_to_the_browser_or_says_that_there_is_none(tmp_path, monkeypatch):
    opened, out = [], tmp_path / "a page.html"
    monkeypatch.setattr("webbrowser.open", opened.append)
    result = openrts("view", write_map(tmp_path, MISSION), "--no-replay", "--out", out, "--open")
    assert opened == [out.as_uri()]
    assert f"No browser could be started. Open {out.as_uri()}" in result.stderr


def test_no_replay_refuses_what_it_would_ignore(tmp_path):
    assert openrts("view", write_map(tmp_path, MISSION), "--no-replay", "--seed", "0").exit_code == 2


def test_thirty_minutes_of_a_large_map_stay_under_5_mb(corpus, tmp_path):
    openrts("view", corpus / "ts/Maps/Fan-made/lost_contact.map", "--out", tmp_path / "page.html")
    assert (tmp_path / "page.html").stat().st_size < 5_000_000
