"""Collect the licences of everything that the site serves into one file."""

import re
import sysconfig
import zipfile
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from helpers._course.shared.update import Files
from regression_course.site import downloads

PACKAGES = ["sphinx", "furo", "myst-nb", "jupyterlite-core", "jupyterlite-pyodide-kernel"]
PACKAGES += ["jupyterlab-widgets"]
LICENCE = re.compile(r"\.dist-info/(.*/)?(LICEN[CS]E|COPYING)[^/]*$", re.IGNORECASE)
PYODIDE = f"""Pyodide {downloads.PYODIDE_VERSION}, unchanged but for its list of packages.
Its source is at https://github.com/pyodide/pyodide, under this licence:

"""
ELSEWHERE = """JupyterLite and its extensions list what they bundle in the files called
third-party-licenses.json, under lite/. Each file of slides holds the licence of reveal.js."""


def licences(copy: Files) -> str:
    return "\n\n".join(f"{'=' * 78}\n{name}\n{'=' * 78}\n\n{text}" for name, text in _each(copy))


def _each(copy: Files) -> Iterator[tuple[str, str]]:
    for title, name in [
        ("The course", "LICENSE"),
        ("Its data", "data/README.md"),
        ("Its font", "helpers/_course/fonts/OFL.txt"),
    ]:
        yield title, copy.get(name, b"").decode()
    yield "Pyodide", PYODIDE + Path(__file__).with_name("MPL-2.0.txt").read_text("utf-8")
    python = Path(sysconfig.get_path("stdlib"), "LICENSE.txt")
    pointer = "See https://docs.python.org/3/license.html"
    yield "Python", python.read_text("utf-8") if python.exists() else pointer
    for path in downloads.wheels():
        with zipfile.ZipFile(path) as wheel:
            for name in filter(LICENCE.search, wheel.namelist()):
                yield name, wheel.read(name).decode("utf-8", "replace")
    for package in PACKAGES:
        for file in distribution(package).files or []:
            if LICENCE.search(file.as_posix()):
                yield file.as_posix(), file.read_text("utf-8")
    yield "Bundled libraries", ELSEWHERE
