"""Helpers for the tests that use the page in a browser."""

import json
from statistics import fmean

import pytest

from tests.builders import map_text
from tests.mission import edited

expect = pytest.importorskip("playwright.sync_api", reason="needs the playwright package").expect

PHONE = {"viewport": {"width": 390, "height": 760}, "device_scale_factor": 2, "has_touch": True, "is_mobile": True}
# Each colour is the least and the most of its red, green and blue.
GOLD = [[246, 255], [201, 255], [0, 109]]  # GDI's objects
WHITE = [[255, 255]] * 3  # the selection
_PIXELS = """([selector, ranges]) => {
  const canvas = document.querySelector(selector);
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const { left, top } = canvas.getBoundingClientRect();
  const found = [];
  for (let at = 0; at < data.length / 4; at++) {
    const fits = ([least, most], part) => data[4 * at + part] >= least && data[4 * at + part] <= most;
    if (data[4 * at + 3] < 255 || !ranges.every(fits)) continue;
    found.push([left + (at % canvas.width) / devicePixelRatio, top + Math.floor(at / canvas.width) / devicePixelRatio]);
  }
  return JSON.stringify(found);
}"""


def mission(*replacements):
    return map_text(edited(*replacements))


def painted(page):
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return page


def pixels(page, color, canvas="#world"):
    """List where on the screen a canvas has a colour."""
    return json.loads(painted(page).evaluate(_PIXELS, [canvas, color]))


def middle(page, color=GOLD, canvas="#world"):
    return [fmean(parts) for parts in zip(*pixels(page, color, canvas), strict=True)]


def expect_selected(page, name):
    expect(page.locator("#details h2")).to_have_text(name)
