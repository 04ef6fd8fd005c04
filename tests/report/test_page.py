"""The page of `openrts view`, used in a real browser."""

import shutil
from pathlib import Path

import pytest

from tests.builders import map_text, write
from tests.mission import HOSTILE, edited, openrts

playwright = pytest.importorskip("playwright.sync_api", reason="needs the playwright package")
expect = playwright.expect

BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
PLAY = 'frames = 900\norders = [{ frame = 0, do = "move", who = "Units:0", to = [18, 26] }]\n'
# The middle of the map's pixels that have GDI's gold in them.
GOLD = """() => {
  const canvas = document.querySelector("#world");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const found = [];
  for (let at = 0; at < data.length; at += 4) {
    if (data[at] > 245 && data[at + 1] > 200 && data[at + 2] < 110 && data[at + 3] === 255) found.push(at / 4);
  }
  const { left, top } = canvas.getBoundingClientRect();
  const mean = (part) => found.reduce((sum, at) => sum + part(at), 0) / found.length;
  return [left + mean((at) => at % canvas.width), top + mean((at) => at / canvas.width)];
}"""

pytestmark = pytest.mark.skipif(not BROWSER, reason="needs Chromium on the PATH")


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=BROWSER, args=QUIET)


@pytest.fixture
def visit(browser, tmp_path):
    """Open the page of a map. The test fails if the page reports an error or asks for anything."""
    page = browser.new_page(viewport={"width": 1366, "height": 700}, reduced_motion="reduce")
    out, trouble = tmp_path / "page.html", []
    page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    page.on("pageerror", trouble.append)
    page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda request: request.url.split("#")[0] != out.as_uri() and trouble.append(request.url))

    def open_page(source, *options, address=""):
        path = source if isinstance(source, Path) else write(tmp_path / "test.map", source)
        assert openrts("view", path, "--out", out, *options).exit_code == 0
        page.goto(out.as_uri() + address)
        page.wait_for_selector("body[data-ready]")
        return page

    yield open_page
    page.close()
    assert trouble == []


def mission(*replacements):
    return map_text(edited(*replacements))


def painted(page):
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return page


def test_scrubbing_moves_units(visit, tmp_path):
    alone = mission(("AAA=1,13,0,1", "AAA=1,13,0,999"))
    page = visit(alone, "--play", write(tmp_path / "a.play.toml", PLAY))

    def titan_at(frame):
        page.locator("#scrub").fill(str(frame))
        x, y = painted(page).evaluate(GOLD)
        page.mouse.move(x, y + 2)
        expect(page.locator("#tooltip")).to_contain_text("Units:0")
        return page.locator("#tooltip").inner_text()

    assert "Cell 18,26" in titan_at(899)
    assert "Cell 15,20" in titan_at(0)


def test_a_hostile_name_stays_text(visit):
    names = ("Start", "Finish", "Sappers", "Gate open", "Open the gate", "crossing")
    page = visit(mission(*((name, HOSTILE) for name in names)).replace("Name=Test", f"Name={HOSTILE}"))
    expect(page.locator("h1")).to_have_text(HOSTILE)
    page.keyboard.press("]")
    for place in ("#details h2", "#ticker", '#list [aria-current="true"]', '.node[aria-current="true"] title'):
        expect(page.locator(place)).to_contain_text(HOSTILE)
    for tab in ("Teams", "Variables", "Findings", "Log"):
        page.get_by_role("tab", name=tab).click()
        page.keyboard.press("j")
        assert page.locator("img").count() == 0


def test_one_selection_everywhere(visit):
    page = visit(mission(), address="#team:TEAM")

    def expect_selected(name):
        for place in ("#details h2", '#list [aria-current="true"] span', '.node[aria-current="true"] title'):
            expect(page.locator(place)).to_contain_text(name)

    expect_selected("Sappers")
    page.locator(".node", has_text="trigger AAA").click()
    expect_selected("Start")
    page.locator("#details .link", has_text="enable trigger").click()
    expect_selected("Finish")
    page.go_back()
    expect_selected("Start")
    page.locator(".entry", has_text="Plant lost").click()
    expect_selected("Plant lost")


def test_clicking_a_marked_column_selects_its_trigger(visit):
    page = visit(mission(("MMCH,256,15,20", "MMCH,256,20,18")), "--no-replay")
    x, y = painted(page).evaluate(GOLD)
    page.mouse.click(x, y + 2)
    expect(page.locator("#tooltip")).to_contain_text("On column 20")
    expect(page.locator("#details h2")).to_have_text("Crossing")


def test_dragging_pans_and_the_wheel_zooms_about_the_pointer(visit):
    page = visit(mission(), "--no-replay", address="#trigger:BBB")
    x, y = painted(page).evaluate(GOLD)
    page.mouse.move(x + 100, y)
    page.mouse.down()
    page.mouse.move(x + 140, y + 30, steps=3)
    page.mouse.up()
    assert painted(page).evaluate(GOLD) == pytest.approx([x + 40, y + 30], abs=1.5)
    expect(page.locator("#details h2")).to_have_text("Finish")
    page.mouse.wheel(0, -200)
    page.wait_for_function(f"({GOLD})()[0] < {x}")
    assert painted(page).evaluate(GOLD)[0] == pytest.approx(x + 140 - 100 * 1.49, abs=3)


def test_the_timeline_zooms_and_follows_the_frame(visit):
    page = visit(mission())
    scrub = page.locator("#scrub")
    scrub.hover(position={"x": 0, "y": 10})
    page.mouse.wheel(0, -5000)
    expect(scrub).to_have_attribute("max", "150")
    for name in ("Start", "Crossing", "Finish"):
        page.keyboard.press("]")
        expect(page.locator("#details h2")).to_have_text(name)
    assert 900 < int(scrub.get_attribute("min")) < int(scrub.input_value())


def test_by_keyboard(visit):
    page = visit(mission())
    page.keyboard.press("/")
    page.keyboard.type("crosses column")
    expect(page.locator(".entry")).to_have_count(1)
    page.keyboard.press("Enter")
    expect(page.locator("#details h2")).to_have_text("Crossing")
    page.keyboard.press("Escape")
    expect(page.locator(".entry")).to_have_count(5)
    page.keyboard.press("]")
    expect(page.locator("#clock")).to_contain_text("frame 15")
    page.keyboard.press("Space")
    expect(page.locator("#clock")).not_to_contain_text("0:01")


def test_a_finding_leads_to_its_trigger(visit):
    page = visit(mission(("80,1,TEAM", "80,1,GONE")), "--no-replay")
    page.get_by_role("tab", name="Findings").click()
    page.locator(".entry", has_text="missing-team").click()
    expect(page.locator("#details h2")).to_have_text("Start")
    expect(page.locator("#details .finding", has_text="missing-team")).to_contain_text("GONE")


@pytest.mark.parametrize(("action", "is_outside"), [("57,0,1,0,0,0,0", True), ("40,0,0,0,0,20,20", False)])
def test_ground_that_a_trigger_opens_counts_as_playable(visit, action, is_outside):
    text = mission(("57,0,1,0,0,0,0", action)).replace("Size=0,0,20,20", "Size=0,0,20,20\nLocalSize=0,9,20,11")
    page = visit(text, "--no-replay")
    page.keyboard.press("-")
    x, y = painted(page).evaluate(GOLD)
    page.mouse.move(x, y + 2)
    expect(page.locator("#tooltip")).to_contain_text("Cell 15,20")
    assert ("outside the playable area" in page.locator("#tooltip").inner_text()) is is_outside


def test_an_empty_map(visit):
    page = visit(map_text(), "--frames", "0")
    for key in ("j", "]", "3", "0", "2", "Space"):
        page.keyboard.press(key)
    expect(page.locator("#list")).to_have_text("Nothing here.")


def test_the_graph_stays_small_among_190_triggers(visit, corpus):
    page = visit(corpus / "ts/Maps/Fan-made/lost_contact.map", "--no-replay")
    sizes = page.evaluate("""() => [...document.querySelectorAll(".entry")].map((entry) => {
      entry.click();
      return document.querySelectorAll(".node").length;
    })""")
    assert len(sizes) == 190
    assert 1 <= min(sizes) <= max(sizes) <= 45
