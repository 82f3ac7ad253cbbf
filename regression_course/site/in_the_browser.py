"""Fetch the libraries that a cell needs in JupyterLite, so that no notebook has to install them.

This runs as the kernel starts. The kernel fetches what a cell itself imports, but it cannot see
what the helpers import.
"""

import re
from typing import Any

import helpers
from helpers._course.checking import stumbles
from helpers.language import _

FOR_THE_LESSONS = ["pandas", "matplotlib", "scipy", "scikit-learn", "anywidget"]
USES = re.compile(r"\bhelpers\.(\w+)|\bfrom helpers import (\([^)]*|.*)")
INTERVALS = re.compile(r"\.(theta|confidence|prediction)_intervals\(")  # their t is SciPy's
CHOSEN_LANGUAGE = re.compile(r'\buse_language\("(en|zh)"\)')


def packages_for(cell: str) -> list[str]:
    """Return the libraries to fetch before this cell runs.

    A sheet needs none. A lesson gets all of them at once, so that it waits only at its start.
    """
    names = {
        name for found in USES.findall(cell) for name in re.findall(r"\w+|\*", " ".join(found))
    }
    parts = {helpers.MODULE_OF.get(name, name).partition(".")[0] for name in names}
    if not parts & {"datasets", "estimator", "explorers", "plots", "tables", "*"}:
        return ["scipy"] if INTERVALS.search(cell) else []
    return [*FOR_THE_LESSONS, "python-calamine"] if "tables" in parts else FOR_THE_LESSONS


async def fetch_packages(lines: list[str]) -> list[str]:
    """Fetch a cell's libraries, and return its lines, or a line that raises if the fetch failed."""
    import pyodide_js

    def lacking() -> list[str]:
        loaded = pyodide_js.loadedPackages.to_py()
        return [name for name in packages_for("".join(lines)) if name not in loaded]

    if lacking():
        await pyodide_js.loadPackage(lacking())
    if lacking():
        for language in CHOSEN_LANGUAGE.findall("".join(lines)):  # the cell will not get that far
            helpers.use_language(language)
        message = _(
            "This cell needs {packages}, which could not be fetched from cdn.jsdelivr.net. Check "
            "your connection, and run it again. The sheets, and the lessons' pages for reading, "
            "work without them."
        ).format(packages=", ".join(lacking()))
        return [f"raise ConnectionError({message!r})"]  # the kernel hides errors that we raise here
    return lines


def install(shell: Any) -> None:
    stumbles.install()
    shell.kernel.lite_transform_manager.line_transforms.append(fetch_packages)
