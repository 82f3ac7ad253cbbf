"""These tests need Playwright and Chromium, which a student's set-up does not have."""

import pytest

from tests.browser.hosting import built_site, hosted
from tests.support.tools import require


def pytest_pycollect_makemodule():
    require("playwright", "Chromium")


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect

    from harness.lab import open_browser

    expect.set_options(timeout=30_000)
    with open_browser() as running:
        yield running


@pytest.fixture(scope="module")
def mount(browser):
    """Put an explorer on a plain web page."""
    from tests.browser.mounted import Mounted

    return lambda explorer, **window: Mounted(browser, explorer, **window)


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    """The built website."""
    require("myst-nb")
    return built_site(tmp_path_factory.mktemp("site"))


@pytest.fixture(scope="module")
def address(folder):
    """The website's address on loopback."""
    with hosted(folder) as served:
        yield served
