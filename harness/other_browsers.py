"""Firefox and WebKit (Safari's engine), driven by Selenium.

Each driver is given by its path, so Selenium never starts its manager, which downloads drivers
and sends statistics.
"""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from selenium import webdriver


@contextmanager
def open_firefox() -> Iterator[webdriver.Firefox]:
    """Start Firefox with no window and a new profile."""
    options = webdriver.FirefoxOptions()
    options.binary_location = _path_of("firefox-esr", "firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(_path_of("geckodriver"))) as browser:
        yield browser


@contextmanager
def open_webkit(display: str) -> Iterator[webdriver.WebKitGTK]:
    """Start WebKitGTK's own small browser on an X display, since it has no headless mode."""
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | dict.fromkeys(("XDG_CACHE_HOME", "XDG_DATA_HOME"), home)
        environment |= {"DISPLAY": display, "GDK_BACKEND": "x11"}
        environment["WEBKIT_DISABLE_COMPOSITING_MODE"] = (
            "1"  # a virtual screen has no graphics card
        )
        service = webdriver.WebKitGTKService(_path_of("WebKitWebDriver"), env=environment)
        with webdriver.WebKitGTK(service=service) as browser:
            yield browser


@contextmanager
def virtual_screen() -> Iterator[str]:
    """Start an X server, and yield its display. It prints a free number once it is ready."""
    command = [_path_of("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1000x24"]
    with subprocess.Popen([*command, "-nolisten", "tcp"], stdout=subprocess.PIPE) as server:
        try:
            if not (server.stdout and (number := server.stdout.readline().strip())):
                raise RuntimeError("Xvfb did not start. Its own message says why.")
            yield f":{number.decode()}"
        finally:
            server.terminate()


def _path_of(*names: str) -> str:
    """Return the path of the first of these programs that is installed."""
    for name in names:
        if path := shutil.which(name):
            return path
    raise FileNotFoundError(f"Install {names[0]}, in a folder on your PATH.")
