"""Real JupyterLab on loopback, in real Chromium: for the browser tests and the slider benchmark."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Locator, Page, ViewportSize, sync_playwright

from harness.server import PATIENCE_MS, jupyter_server
from helpers.language import ENGLISH

PANEL = "window.jupyterapp.shell.currentWidget"
DELAY_SOCKETS = """delay => {
    const { send } = WebSocket.prototype;
    const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
    WebSocket.prototype.send = function (data) { setTimeout(() => send.call(this, data), delay) };
    Object.defineProperty(WebSocket.prototype, "onmessage", {
        set(listener) { set.call(this, event => setTimeout(() => listener(event), delay)) },
    });
}"""


def find_chromium() -> str | None:
    return os.environ.get("COURSE_CHROMIUM") or shutil.which("chromium")


class Lab:
    def __init__(self, browser: Browser, address: str, token: str) -> None:
        self.browser, self.address, self.token = browser, address, token

    @contextmanager
    def open_notebook(
        self, name: str, *, width: int = 1280, delay_ms: int = 0, **window: Any
    ) -> Iterator[Page]:
        """Open a notebook on a new kernel. `delay_ms` holds back each message to and from it."""
        viewport: ViewportSize = {"width": width, "height": 900}
        with self.browser.new_context(viewport=viewport, **window) as context:
            if delay_ms:
                context.add_init_script(f"({DELAY_SOCKETS})({delay_ms})")
            page = context.new_page()
            page.set_default_timeout(PATIENCE_MS)
            workspace = f"lab/workspaces/{secrets.token_hex(4)}"
            page.goto(f"{self.address}{workspace}/tree/{name}?token={self.token}")
            wait_until_idle(page)
            yield page
            page.evaluate(f"{PANEL}.sessionContext.shutdown()")

    @contextmanager
    def run_notebook(self, name: str, **window: Any) -> Iterator[Page]:
        with self.open_notebook(name, **window) as page:
            run_command(page, "notebook:run-all-cells")
            yield page


def wait_until_idle(page: Page) -> None:
    kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
    page.wait_for_function(f"() => {kernel}?.status === 'idle'")


def run_command(page: Page, command: str, **arguments: object) -> None:
    script = "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }"
    page.evaluate(script, [command, arguments])
    wait_until_idle(page)


def show_cell(page: Page, index: int) -> Locator:
    page.evaluate(f"{PANEL}.content.activeCellIndex = {index}")
    page.evaluate(f"{PANEL}.content.scrollToItem({index}, 'start')")
    return page.locator(".jp-Notebook .jp-Cell.jp-mod-active")


@contextmanager
def open_browser() -> Iterator[Browser]:
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=find_chromium()) as browser,
    ):
        yield browser


@contextmanager
def open_lab(browser: Browser, folder: Path, language: str = ENGLISH) -> Iterator[Lab]:
    with jupyter_server(folder, language) as (address, token):
        yield Lab(browser, address, token)
