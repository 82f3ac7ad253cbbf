"""The tools that only `pytest --everything` needs, and how to get each."""

import os
import shutil
from importlib.util import find_spec

import pytest

from helpers._course.shared.locations import INSTALLED

AXE = INSTALLED / ".ci/js/node_modules/axe-core/axe.min.js"
WITH_PIP = "Run: pip install -r requirements-dev.txt"
TOOLS = {
    "playwright": (lambda: find_spec("playwright"), WITH_PIP),
    "nbgitpuller": (lambda: find_spec("nbgitpuller"), WITH_PIP),
    "myst-nb": (lambda: find_spec("myst_nb"), WITH_PIP),
    "axe-core": (AXE.is_file, "Install Node.js, and run: npm ci --prefix .ci/js"),
    "Chromium": (
        lambda: os.environ.get("COURSE_CHROMIUM") or shutil.which("chromium"),
        "Install it (on Debian, apt install chromium), or set COURSE_CHROMIUM to Chrome's path.",
    ),
    "selenium": (lambda: find_spec("selenium"), WITH_PIP),
    "Firefox": (
        lambda: shutil.which("firefox-esr") or shutil.which("firefox"),
        "Install it (on Debian, apt install firefox-esr).",
    ),
    "geckodriver": (
        lambda: shutil.which("geckodriver"),
        "Install it from Mozilla or conda-forge, in a folder on your PATH.",
    ),
    "WebKit": (
        lambda: shutil.which("WebKitWebDriver") and shutil.which("Xvfb"),
        "Install it (on Debian, apt install webkit2gtk-driver xvfb).",
    ),
    "pdftotext": (
        lambda: shutil.which("pdftotext"),
        "Install Poppler (on Debian, apt install poppler-utils).",
    ),
    "Git": (lambda: shutil.which("git"), "Install it (on Debian, apt install git)."),
    "msgfmt": (lambda: shutil.which("msgfmt"), "Install gettext (on Debian, apt install gettext)."),
}


def require(*names):
    """Fail with a remedy. A skip would let a run pass without these tests."""
    missing = [f"This needs {name}. {TOOLS[name][1]}" for name in names if not TOOLS[name][0]()]
    if missing:
        pytest.fail("\n".join(missing), pytrace=False)
