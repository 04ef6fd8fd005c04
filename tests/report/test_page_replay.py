"""The page's timeline, and what changes on its map as time moves."""

import pytest

from tests.builders import write
from tests.report.pages import PHONE, expect, expect_selected, middle, mission, painted, pixels
from tools.pack_terrain import terrain_sections

PLAY = 'frames = 900\norders = [{ frame = 0, do = "move", who = "Units:0", to = [18, 26] }]\n'
ALONE = ("AAA=1,13,0,1", "AAA=1,13,0,999")
SELECTED_MARK = [[242, 242], [194, 194], [97, 97]]
WATER, HIGH_BRIDGE, LOW_BRIDGE = 333, 24, 74  # a tile and two overlays


def test_scrubbing_moves_units_and_the_tooltip_follows(visit, tmp_path):
    page = visit(mission(ALONE), "--play", write(tmp_path / "a.play.toml", PLAY))

    def titan_at(frame):
        page.locator("#scrub").fill(str(frame))
        x, y = middle(page)
        page.mouse.move(x, y + 2)
        expect(page.locator("#tooltip")).to_contain_text("Units:0")
        return painted(page).locator("#tooltip").inner_text()

    assert "Cell 18,26" in titan_at(899)
    assert "Cell 15,20" in titan_at(0)
    page.locator("#scrub").fill("899")
    expect(page.locator("#tooltip")).not_to_contain_text("Units:0")


@pytest.mark.parametrize("device", [{"device_scale_factor": 1.25}, PHONE], ids=["fractional", "touch"])
def test_a_click_on_a_mark_selects_it(visit, device):
    page = visit(mission(), address="#trigger:BBB", device=device)
    x, y = middle(page, SELECTED_MARK, "#marks")
    for offset in (-0.4, 0.4, 1.2):
        page.keyboard.press("Escape")
        page.locator("#scrub").fill("0")
        (page.touchscreen.tap if device is PHONE else page.mouse.click)(x + offset, y)
        expect_selected(page, "Finish")
        expect(page.locator("#clock")).not_to_contain_text("frame 0")


def test_stepping_visits_each_firing_of_a_frame_with_causes_first(visit):
    forces_start = ("57,0,1,0,0,0,0", "22,2,AAA,0,0,0,0")
    page = visit(mission(ALONE, ("EEE=1,26,0,0", "EEE=1,13,0,0"), ("TAG4=2", "TAG4=0"), forces_start), "--frames", "30")
    for key, name in (("]", "Crossing"), ("]", "Start"), ("[", "Crossing")):
        page.keyboard.press(key)
        expect_selected(page, name)
        expect(page.locator("#ticker button").last).to_contain_text(name)
        expect(page.locator("#clock")).to_contain_text("frame 0")


def test_the_timeline_zooms_without_moving_the_time_and_follows_the_frame(visit):
    page = visit(mission())
    scrub, whole = page.locator("#scrub"), page.locator("#scrub").get_attribute("max")
    scrub.fill("600")
    for zoom_in in (lambda: page.keyboard.press("z"), page.locator("#replay").get_by_label("Zoom in").click):
        zoom_in()
        assert 0 < int(scrub.get_attribute("min")) < 600 < int(scrub.get_attribute("max")) < int(whole)
        page.keyboard.press("x")
        page.keyboard.press("x")
        expect(scrub).to_have_attribute("max", whole)
    page.locator("#timeline").hover(position={"x": 0, "y": 10})
    page.mouse.wheel(0, -5000)
    expect(scrub).to_have_attribute("max", "150")
    expect(page.locator("#clock")).to_contain_text("frame 600")
    scrub.fill("0")
    for name in ("Start", "Crossing", "Crossing", "Finish"):  # Two soldiers cross on one frame.
        page.keyboard.press("]")
        expect_selected(page, name)
    assert 900 < int(scrub.get_attribute("min")) < int(scrub.input_value())


@pytest.mark.parametrize("overlay", [LOW_BRIDGE, HIGH_BRIDGE])
def test_a_bridge_that_falls_is_drawn_so(visit, overlay):
    span = [(x, 20) for x in range(22, 29)]
    river = terrain_sections(20, 20, dict.fromkeys(span, (WATER, 0, 0)), dict.fromkeys(span, (overlay, 0)))
    blast = ("80,1,TEAM,0,0,0,0,A", "63,0,1,0,0,0,0,A")
    page = visit(mission(blast, ("[Units]", f"{river}\n[Units]")), "--frames", "60")

    def light_ground_at(frame):
        page.locator("#scrub").fill(str(frame))
        return len(pixels(page, [[135, 200], [135, 180], [110, 170]]))

    assert light_ground_at(59) < light_ground_at(0) / 2


def test_the_page_opens_at_the_moment_that_the_play_file_marks(visit, tmp_path):
    marks = 'marks = [{ frame = 450, text = "<b>No return</b>" }, { frame = 5000, text = "Too late" }]\n'
    page = visit(mission(ALONE), "--play", write(tmp_path / "a.play.toml", PLAY + marks))
    expect(page.locator("#clock")).to_contain_text("frame 450")
    expect(page.locator("#moments button")).to_have_text(["0:30<b>No return</b>", "0:59Too late"])
    page.locator("#moments button").last.click()
    expect(page.locator("#clock")).to_contain_text("frame 899")
    line = page.locator("#marks").bounding_box()
    page.mouse.move(line["x"] + line["width"] / 2, line["y"] + 10)
    expect(page.locator("#tooltip")).to_contain_text("No return")
