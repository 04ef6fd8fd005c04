"""What `watch` does after each kind of save. The files are real; the jobs are kept, and run only when asked."""

import os
from types import SimpleNamespace

import click
import pytest

from openrts.formats.errors import InputError
from openrts.watch import session as sessions
from openrts.watch.session import Session
from tests.builders import map_text, write
from tests.mission import edited

GOOD, BROKEN = map_text(edited()), map_text(edited(("80,1,TEAM", "80,1,GONE")))
PLAY = 'map = "test.map"\nframes = 30\nexpect = [{ trigger = "AAA", frames = [15] }]\n'
RULES = "[VehicleTypes]\n0=MMCH\n[BuildingTypes]\n0=NAPOWR\n[InfantryTypes]\n0=E1\n[Houses]\n0=GDI\n1=Nod\n"


class Watcher:
    """It stands in for the worker and the terminal of a session."""

    def __init__(self, *paths, play=None, **options):
        self.jobs, self.told, self.server = [], [], SimpleNamespace(page=None, status="")
        self.session = Session(paths, {}, play, server=self.server, worker=self, tell=self.tell, note=list, **options)

    def tell(self, title, text):
        self.told.append(click.unstyle(f"{title}\n{text}"))

    def add(self, job, urgent=False):
        self.jobs.insert(0 if urgent else len(self.jobs), job)

    def cancel(self, topic):
        self.jobs = [job for job in self.jobs if job.topic != topic]

    def advance(self):
        pass

    def news(self, *, with_jobs=False):
        self.session.catch_up()
        while with_jobs and self.jobs:
            job = self.jobs.pop(0)
            job.on_result(job.work())
        told, self.told = self.told, []
        return "\n".join(told)


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(sessions, "_PATIENCE", 0)
    return write(tmp_path / "maps" / "test.map", GOOD)


def started(*paths, **options):
    watcher = Watcher(*paths, **options)
    assert "Checked 1 map" in watcher.news()
    assert watcher.news() == ""
    return watcher


def test_a_save_tells_what_changed_and_which_findings_came_and_went(path):
    watcher = started(path)
    write(path, BROKEN + "; a comment\n")
    news = watcher.news()
    assert '~ trigger "Start" (AAA)' in news
    assert "+ new finding: error missing-team at line 43" in news
    assert "+ Fix: " in news
    assert "still there: warning line-stays-satisfied" in news
    write(path, GOOD + "; a comment\n")
    assert "- finding gone: error missing-team" in watcher.news()


def test_a_save_by_rename_is_seen_although_its_time_and_size_are_the_same(path):
    watcher, before = started(path), path.stat()
    other = write(path.with_suffix(".tmp"), BROKEN)
    os.utime(other, ns=(before.st_atime_ns, before.st_mtime_ns))
    other.replace(path)
    assert "new finding: error missing-team" in watcher.news()


@pytest.mark.parametrize("half", ["", GOOD[: GOOD.index("[Houses]")], GOOD[:-3], None])
def test_a_half_written_save_is_waited_for(path, monkeypatch, half):
    watcher = started(path)
    monkeypatch.setattr(sessions, "_PATIENCE", 600)
    monkeypatch.setattr("time.sleep", lambda _: write(path, BROKEN))
    path.unlink() if half is None else write(path, half)
    news = watcher.news()
    assert news.count(str(path)) == 1
    assert "new finding: error missing-team" in news


def test_a_map_that_is_deleted_or_spoilt_is_told_once_and_compared_when_it_is_back(path):
    watcher = started(path)
    path.unlink()
    assert "test.map is gone" in watcher.news()
    assert watcher.jobs == []
    write(path.with_name("other.map"), GOOD)
    assert watcher.news() == ""
    write(path, "not a map")
    assert "is not a map" in watcher.news()
    assert "is not a map" in watcher.server.status
    write(path, BROKEN)
    assert "new finding: error missing-team" in watcher.news()


def test_a_changed_rules_file_or_setting_checks_the_map_again(path, tmp_path):
    rules = write(tmp_path / "INI" / "Rules.ini", RULES)
    watcher = started(path)
    write(rules, RULES.replace("0=MMCH", "0=HARV\n"))
    assert "MMCH" in watcher.news().partition("new finding")[2]
    write(tmp_path / "openrts.toml", 'ignore = ["line-stays-satisfied"]\n')
    assert "finding gone: warning line-stays-satisfied" in watcher.news()
    write(tmp_path / "openrts.toml", "ignore = [")
    assert "openrts.toml" in watcher.news()


def test_play_files_run_after_a_save_of_the_map_or_of_themselves(path):
    play = write(path.with_name("a.play.toml"), PLAY)
    write(path.with_name("other.play.toml"), PLAY.replace("test.map", "other.map"))
    watcher = started(path, play=play)
    assert "1 passed, 0 failed" in watcher.news(with_jobs=True)
    first = watcher.server.page
    write(path, GOOD.replace("AAA=1,13,0,1", "AAA=1,13,0,10"))
    assert "0 passed, 1 failed" in watcher.news(with_jobs=True)
    write(play, PLAY.replace("[15]", "[]"))
    assert "1 passed, 0 failed" in watcher.news(with_jobs=True)
    write(play, "frames = [")
    assert "a.play.toml" in watcher.news(with_jobs=True)
    assert watcher.server.status.startswith("There is no replay")
    assert watcher.server.page.edition != first.edition


def test_a_play_file_for_the_page_that_cannot_be_read_is_refused_at_the_start(path):
    with pytest.raises(InputError, match=r"absent\.play\.toml"):
        Watcher(path, play=path.with_name("absent.play.toml"))


def test_a_newer_save_takes_the_place_of_stale_jobs(path):
    write(path.with_name("a.play.toml"), PLAY)
    watcher = started(path)
    stale = watcher.jobs
    write(path, BROKEN + "\n")
    watcher.news()
    assert [job.topic for job in watcher.jobs] == ["page", path]
    assert not set(stale) & set(watcher.jobs)


def test_in_a_folder_the_page_follows_the_map_that_was_saved_last(path):
    watcher = started(path.parent)
    write(path.parent / "more" / "second.map", BROKEN)
    news = watcher.news()
    assert "missing-team" in news
    assert "test.map" not in news
    assert watcher.server.status == "Replaying second.map…"


def test_a_playtest_follows_each_save_and_a_newer_save_cancels_it(path):
    watcher = started(path, playtest=True)
    write(path, map_text(edited(("AAA=1,13,0,1", "AAA=1,13,0,2"))))
    news = watcher.news(with_jobs=True)
    assert news.count(f"the playtest of {path}\n") == 1
    assert "Playtested 1 map" in news
    assert "fired in some run" in news
    assert "the playtest of" not in Watcher(path).news(with_jobs=True)
