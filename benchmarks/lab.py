"""Real JupyterLab on loopback, in real Chromium: for the browser tests and the slider benchmark."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, sync_playwright

PANEL = "window.jupyterapp.shell.currentWidget"
PATIENCE_MS = 180_000


def find_chromium() -> str | None:
    return os.environ.get("COURSE_CHROMIUM") or shutil.which("chromium")


class Lab:
    def __init__(self, browser: Browser, address: str, token: str) -> None:
        self.browser, self.address, self.token = browser, address, token

    @contextmanager
    def run_notebook(self, name: str) -> Iterator[Page]:
        """Open a notebook in a 1280-pixel window, and run all of its cells."""
        with self.browser.new_context(viewport={"width": 1280, "height": 900}) as context:
            page = context.new_page()
            page.set_default_timeout(PATIENCE_MS)
            workspace = f"lab/workspaces/{secrets.token_hex(4)}"
            page.goto(f"{self.address}{workspace}/tree/{name}?token={self.token}")
            wait_until_idle(page)
            run_command(page, "notebook:run-all-cells")
            yield page
            page.evaluate(f"{PANEL}.sessionContext.shutdown()")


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
def open_lab(folder: Path) -> Iterator[Lab]:
    """Serve this folder, with none of the user's own Jupyter settings."""
    token = secrets.token_hex(16)
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        places = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        _decline_news(Path(home))
        server = subprocess.Popen(
            [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
            + ["--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
            + ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"],
            cwd=folder,
            env={**os.environ, **dict.fromkeys(places, home), "JUPYTER_TOKEN": token},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            address = _wait_for_address(Path(home), server)
            with playwright.chromium.launch(executable_path=find_chromium()) as browser:
                yield Lab(browser, address, token)
        finally:
            server.terminate()
            server.wait()


def _decline_news(settings: Path) -> None:
    """Otherwise a pop-up asks about it, on top of the notebook."""
    folder = settings / "lab/user-settings/@jupyterlab/apputils-extension"
    folder.mkdir(parents=True)
    (folder / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')


def _wait_for_address(runtime: Path, server: subprocess.Popen[bytes]) -> str:
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while server.poll() is None and time.monotonic() < deadline:
        for file in runtime.glob("jpserver-*.json"):
            if text := file.read_text("utf-8"):
                return str(json.loads(text)["url"])
        time.sleep(0.1)
    raise RuntimeError("JupyterLab did not start. Run `jupyter lab` to see why.")
