"""`openrts watch` as a mapper has it: a real process, real saves and a real browser."""

import re
import subprocess
import sys

import pytest

from tests.builders import write
from tests.report.pages import expect, expect_selected, middle, mission

PLAY = 'map = "test.map"\nframes = 300\nexpect = [{ trigger = "AAA", fires = 1 }]\n'
SLOW = 300_000  # milliseconds, which leaves room for compiling on a busy machine


@pytest.fixture
def terminal(tmp_path):
    """The lines that `watch` prints. It is stopped last, so that the page never finds it gone."""
    write(tmp_path / "test.map", mission())
    write(tmp_path / "a.play.toml", PLAY)
    command = [sys.executable, "-m", "openrts", "watch", "test.map", "--play", "a.play.toml", "--no-open"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, encoding="utf-8") as process:
        yield process.stdout
        process.terminate()
        process.stdout.read()  # This ends only when the worker has gone too.


def printed_until(terminal, words):
    text = ""
    while words not in text:
        line = terminal.readline()
        assert line, f"watch ended after:\n{text}"
        text += line
    return text


def test_two_saves_are_followed_by_the_findings_the_play_files_and_the_page(terminal, open_url, tmp_path):
    url = re.search(r"http://\S+/", printed_until(terminal, " failed"))[0]
    page = open_url(url + "#trigger:AAA")
    page.locator("#scrub").fill("200")
    page.locator("#map").get_by_label("Zoom out").click()
    page.locator("#world").press("ArrowLeft")
    titan = middle(page)

    write(tmp_path / "test.map", mission(("Start", "Begin"), ("53,2,BBB", "53,2,GONE")))
    first = printed_until(terminal, " failed")
    assert "new finding: warning missing-trigger" in first
    assert "1 passed, 0 failed" in first
    expect(page.locator("#details h2")).to_have_text("Begin", timeout=SLOW)
    expect(page.locator("#about")).to_contain_text("missing-trigger")
    expect(page.locator("#clock")).to_contain_text("frame 200")
    assert middle(page) == pytest.approx(titan, abs=0.5)

    write(tmp_path / "test.tmp", mission(("AAA=1,13,0,1", "AAA=1,13,0,99"))).replace(tmp_path / "test.map")
    second = printed_until(terminal, " failed")
    assert "finding gone: warning missing-trigger" in second
    assert "0 passed, 1 failed" in second
    expect(page.locator("#about")).to_contain_text("had not fired", timeout=SLOW)
    expect_selected(page, "Start")
    expect(page.locator("#about")).not_to_contain_text("missing-trigger")
