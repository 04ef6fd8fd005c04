"""What a click, a search or an address selects in the page, and what the page then tells."""

import pytest

from tests.builders import write
from tests.report.pages import PHONE, WHITE, expect, expect_selected, middle, mission, painted, pixels

NO_WAYPOINT_UNDER_THE_TITAN = ("0=20015", "0=24012")
# The first trigger brings in its team from the edge of the map, and names no waypoint.
FROM_THE_EDGE = ("80,1,TEAM", "7,1,TEAM")
RED = [[200, 255], [0, 70], [0, 70]]


def test_a_waypoint_lists_what_uses_it(visit):
    page = visit(mission(NO_WAYPOINT_UNDER_THE_TITAN), "--no-replay", address="#waypoint:1")
    label = middle(page, WHITE)
    page.keyboard.press("Escape")
    painted(page).mouse.click(*label)
    expect_selected(page, "Waypoint 1")
    expect(page.locator("#details .link")).to_have_text(["Open the gate (SCRIPT)", "run by team Sappers (TEAM)"])
    page.locator(".entry", has_text="Waypoint 0").click()
    expect(page.locator("#details dd:not(.aside)")).to_have_text(["Start (AAA)", "Sappers (TEAM)"])


def test_an_object_with_no_tag_lists_what_uses_it(visit):
    page = visit(mission(("0=2,E1", "0=1,MMCH")), "--no-replay")
    x, y = middle(page)
    page.mouse.click(x, y + 2)
    expect(page.locator("#details .caption")).to_have_text("Units:0")
    expect(page.locator("#details .facts")).to_contain_text("starts onWaypoint 0triggerStart (AAA)")
    expect(page.locator("#details .facts")).to_contain_text("fits teamSappers (TEAM)")


def test_an_object_lists_the_whole_chain_of_its_tag(visit):
    page = visit(mission(), "--no-replay")
    page.mouse.click(*middle(page, RED))
    expect(page.locator("#tooltip")).to_contain_text("Tagged for “Plant lost”, “Linked”")
    expect(page.locator("#details .link")).to_have_text(["plant (TAG3)", "Plant lost (CCC)", "Linked (DDD)"])


def test_search_knows_the_editors_names_and_whole_numbers(visit):
    page = visit(mission(("1=20025", "1=20025\n10=22025"), ("57,0,1,0,0,0,0,A", "8,0,0,0,0,0,0,K")), "--no-replay")
    for query, triggers, teams in [
        ("reinforce", ["Start"], 0),
        ("action 53", ["Start"], 0),
        ("waypoint 10", ["Crossing"], 0),
        ("Waypoint 1", [], 1),
    ]:
        page.locator("#search").fill(query)
        page.get_by_role("tab", name="Triggers").click()
        expect(page.locator(".entry span")).to_contain_text(triggers)
        expect(page.locator("#tabs b")).to_contain_text([str(len(triggers)), str(teams)])
        assert page.locator(".entry").count() == len(triggers)


def test_a_reinforcement_marks_its_teams_waypoint_and_where_it_enters(visit):
    page = visit(mission(FROM_THE_EDGE), "--frames", "30", address="#trigger:AAA")
    x, y = min(pixels(page, WHITE))
    page.mouse.click(x + 20, y + 2)
    expect_selected(page, "Sappers")
    page = visit(mission(FROM_THE_EDGE), "--no-replay", address="#trigger:AAA")
    page.mouse.click(*middle(page, WHITE))
    expect_selected(page, "Waypoint 0")


def test_a_finding_with_no_node_shows_its_fix(visit):
    page = visit(mission(("0=GDI,MMCH", "0=Nobody,MMCH")), "--no-replay")
    page.get_by_role("tab", name="Findings").click()
    page.locator(".entry", has_text="Nobody").click()
    expect(page.locator("#details .fix")).to_contain_text("Fix: ")
    expect(page.locator("#details .facts")).to_contain_text("[Units] 0=Nobody,MMCH")


def test_enter_and_space_act_on_what_has_the_focus(visit):
    page = visit(mission(), "--frames", "30")
    page.locator(".entry").first.focus()
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect_selected(page, "Finish")
    for key in ("/", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect_selected(page, "Plant lost")

    page.get_by_role("button", name="Objects").press("Space")
    expect(page.get_by_role("button", name="Objects")).to_have_attribute("aria-pressed", "false")
    expect(page.locator("#clock")).to_contain_text("frame 0")
    expect(page.locator("#play")).to_have_attribute("aria-pressed", "false")

    page.locator("#details .facts .link", has_text="Linked").press("Enter")
    expect_selected(page, "Linked")
    expect(page.locator("#details h2")).to_be_focused()


def test_on_a_laptop_nothing_is_covered_and_the_chosen_finding_is_in_sight(visit):
    actions = "AAA=22," + "53,2,BBB,0,0,0,0,A," * 20 + "4,1,ALPHA,0,0,0,0,A,4,1,OMEGA,0,0,0,0,A"
    page = visit(mission(("AAA=2,80,1,TEAM,0,0,0,0,A,53,2,BBB,0,0,0,0,A", actions)), "--frames", "30")
    page.keyboard.press("]")
    for pane, drawing in (("#map", "#world"), ("#logic", "#graph")):
        edge = page.locator(drawing).bounding_box()["x"]
        boxes = [control.bounding_box() for control in page.locator(f"{pane} :is(button, select)").all()]
        assert 0 < max(box["x"] + box["width"] for box in boxes) <= edge
    page.get_by_role("tab", name="Findings").click()
    for name in ("OMEGA", "ALPHA"):
        page.locator(".entry", has_text=name).click()
        expect(page.locator("#about .finding", has_text=name)).to_be_in_viewport(ratio=1)
        expect(page.locator("#about .finding").first).to_contain_text(name)


@pytest.mark.parametrize("name", ["Infantry:0", "Units:0"])
def test_a_selected_soldier_or_invisible_object_stands_out(visit, name):
    extras = "[MMCH]\nInvisibleInGame=yes\n[Infantry]\n0=GDI,E1,256,22,22,0,Guard,0,None,0,-1,0,0,0\n[Units]"
    page = visit(mission(("[Units]", extras)), "--no-replay", address=f"#object:{name}")
    for _ in range(3):
        page.keyboard.press("-")
    across = [x for x, _ in pixels(page, WHITE)]
    assert max(across) - min(across) > 20


def test_on_a_phone_a_tap_tells_what_hover_would_and_the_search_is_by_the_map(visit):
    page = visit(mission(), "--no-replay", device=PHONE)
    x, y = middle(page)
    page.touchscreen.tap(x, y + 2)
    expect(page.locator("#tooltip")).to_contain_text("Cell 15,20")
    expect(page.locator("#tooltip")).to_be_visible()
    page.locator("#search").tap()
    expect(page.locator("#tooltip")).to_be_hidden()
    page.keyboard.type("plant lost")
    page.locator(".entry").first.tap()
    expect_selected(page, "Plant lost")
    for part in ("#search", "#world"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    page.locator(".edge text", has_text="links to").tap()
    expect(page.locator("#tooltip")).to_have_text("links to")


def test_an_address_may_have_any_case_and_an_unknown_one_is_told(visit):
    page = visit(mission(), "--no-replay", address="#trigger:bbb")
    expect_selected(page, "Finish")
    assert page.url.endswith("#trigger:BBB")
    page.evaluate("location.hash = '#trigger:100%'")
    expect(page.get_by_role("alert")).to_have_text("This map has no trigger 100%.")
    page.keyboard.press("j")
    expect(page.locator("#notice")).to_be_hidden()


def test_the_selected_trigger_tells_why(visit, tmp_path):
    page = visit(mission(), "--play", write(tmp_path / "a.play.toml", "frames = 30\n"), address="#trigger:BBB")
    expect(page.locator(".reason").first).to_contain_text('Trigger "Finish" had not fired by 0:01')
    expect(page.locator(".reason.cause")).to_have_count(1)
    page.locator(".reason .link", has_text="Open the gate").first.click()
    expect_selected(page, "Open the gate")


def test_a_trigger_beyond_the_limit_of_why_says_so(visit, monkeypatch):
    monkeypatch.setattr("openrts.report.view_replay._MOST_NOTES", 0)
    page = visit(mission(), "--frames", "30", address="#trigger:BBB")
    expect(page.locator(".reason")).to_contain_text("Ask openrts why")
