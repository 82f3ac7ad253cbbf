"""`site` and `slides` with an empty cache, with nothing changed, and after an edit. Linux only."""

import os
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.timing import report, seconds
from helpers._course.shared.locations import INSTALLED
from regression_course.course import read_folder
from regression_course.site import downloads

LESSON = "notebooks/04_learning_rate_sweep.ipynb"


def measure(command: str, scratch: Path) -> None:
    course, cache = scratch / "course", scratch / "cache/regression-course"
    for name in ("notebooks", "data"):
        shutil.copytree(INSTALLED / name, course / name)
    cache.mkdir(parents=True)
    for download in [downloads.pyodide(), *downloads.wheels()]:
        shutil.copy(download, cache)

    def build(folder: str) -> None:
        words = [sys.executable, "-m", "regression_course.cli", command, folder]
        environment = os.environ | {"XDG_CACHE_HOME": str(cache.parent)}
        subprocess.run(words, cwd=course, env=environment, check=True, capture_output=True)

    first, unchanged = seconds(partial(build, "out")), seconds(partial(build, "out"))
    lesson = course / LESSON
    lesson.write_bytes(lesson.read_bytes().replace(b"steps=100", b"steps=101"))
    edited = seconds(partial(build, "out"))
    shutil.rmtree(cache / "results")
    build("afresh")
    ours, fresh = (read_folder(course / name) for name in ("out", "afresh"))
    differing = [name for name in ours | fresh if ours.get(name) != fresh.get(name)]
    report(f"{command}, with nothing changed", unchanged, first, "none")
    report(f"{command}, after an edit to one lesson's code", edited, first, "none")
    print(f"  files that differ from a fresh build: {differing}")


def main() -> None:
    for command in ("slides", "site"):
        with tempfile.TemporaryDirectory() as scratch:
            measure(command, Path(scratch))


if __name__ == "__main__":
    main()
