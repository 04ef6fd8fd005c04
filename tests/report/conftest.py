"""One Chromium for all the tests of the page."""

import shutil
from pathlib import Path

import pytest

from tests.builders import write
from tests.mission import openrts

BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
LAPTOP = {"viewport": {"width": 1366, "height": 650}}  # what a browser leaves of 1366 by 768


@pytest.fixture(scope="package")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="needs the playwright package")
    if not BROWSER:
        pytest.skip("needs Chromium on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=BROWSER, args=QUIET)


@pytest.fixture
def open_url(browser):
    """Open a page. The test fails if the page reports an error or asks for anything but itself."""
    pages, trouble = [], []

    def open_page(url, device=None):
        pages.append(page := browser.new_page(**(LAPTOP | (device or {})), reduced_motion="reduce"))
        page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
        page.on("pageerror", trouble.append)
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda sent: sent.url.split("#")[0] != url.split("#")[0] and trouble.append(sent.url))
        page.goto(url)
        page.wait_for_selector("body[data-ready]", timeout=120_000)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert trouble == []


@pytest.fixture
def visit(open_url, tmp_path):
    """Open the page that `view` writes for a map, which is given as its text or its path."""

    def open_page(source, *options, address="", device=None):
        path = source if isinstance(source, Path) else write(tmp_path / "test.map", source)
        assert openrts("view", path, "--out", tmp_path / "page.html", *options).exit_code == 0
        return open_url((tmp_path / "page.html").as_uri() + address, device)

    return open_page
