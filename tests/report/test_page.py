"""The page of `openrts view`, used in a real browser."""

import pytest

from tests.builders import map_text
from tests.mission import HOSTILE
from tests.report.pages import expect, middle, mission


def test_a_hostile_name_stays_text(visit):
    names = ("Start", "Finish", "Sappers", "Gate open", "Open the gate", "crossing")
    page = visit(mission(*((name, HOSTILE) for name in names)).replace("Name=Test", f"Name={HOSTILE}"))
    expect(page.locator("h1")).to_have_text(HOSTILE)
    page.keyboard.press("]")
    for place in ("#details h2", "#ticker", '#list [aria-current="true"]'):
        expect(page.locator(place)).to_contain_text(HOSTILE)
    expect(page.locator('.node[aria-current="true"]')).to_have_accessible_name(HOSTILE)
    for tab in ("Teams", "Variables", "Map", "Findings", "Log"):
        page.get_by_role("tab", name=tab).click()
        page.keyboard.press("j")
        assert page.locator("img").count() == 0


def test_one_selection_everywhere(visit):
    page = visit(mission(), address="#team:TEAM")

    def expect_selected(name):
        for place in ("#details h2", '#list [aria-current="true"] span'):
            expect(page.locator(place)).to_contain_text(name)
        expect(page.locator('.node[aria-current="true"]')).to_have_accessible_name(name)

    expect_selected("Sappers")
    page.locator(".node", has_text="trigger AAA").click()
    expect_selected("Start")
    page.locator("#details .facts .link", has_text="enable trigger").click()
    expect_selected("Finish")
    page.go_back()
    expect_selected("Start")
    page.locator(".entry", has_text="Plant lost").click()
    expect_selected("Plant lost")


def test_clicking_a_marked_column_selects_its_trigger(visit):
    page = visit(mission(("MMCH,256,15,20", "MMCH,256,20,18")), "--no-replay")
    x, y = middle(page)
    page.get_by_role("button", name="Objects").click()
    page.mouse.click(x, y + 2)
    expect(page.locator("#tooltip")).to_contain_text("On column 20")
    expect(page.locator("#details h2")).to_have_text("Crossing")


def test_dragging_pans_and_the_wheel_zooms_about_the_pointer(visit):
    page = visit(mission(), "--no-replay", address="#trigger:BBB")
    x, y = middle(page)
    page.mouse.move(x + 100, y)
    page.mouse.down()
    page.mouse.move(x + 140, y + 30, steps=3)
    page.mouse.up()
    assert middle(page) == pytest.approx([x + 40, y + 30], abs=1.5)
    expect(page.locator("#details h2")).to_have_text("Finish")
    page.mouse.wheel(0, -200)
    assert any(middle(page)[0] < x for _ in range(100))
    assert middle(page)[0] == pytest.approx(x + 140 - 100 * 1.49, abs=3)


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
    x, y = middle(page)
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
