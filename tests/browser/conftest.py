"""These tests need Playwright and Chromium, which a student's set-up does not have."""

import os
from importlib.util import find_spec

import pytest

REQUIRED = bool(os.environ.get("COURSE_REQUIRE_BROWSER"))
collect_ignore_glob = [] if REQUIRED or find_spec("playwright") else ["test_*.py"]


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect

    from harness.lab import find_chromium, open_browser

    if not (REQUIRED or find_chromium()):
        pytest.skip("the browser tests need Chromium")
    expect.set_options(timeout=30_000)
    with open_browser() as running:
        yield running


@pytest.fixture(scope="module")
def mount(browser):
    """Put an explorer on a plain web page."""
    from tests.browser.mounted import Mounted

    return lambda explorer, **window: Mounted(browser, explorer, **window)
