"""Run a program that turns one folder of files into another, and cache what it makes."""

import subprocess
import sys
import tempfile
from pathlib import Path

from helpers._course.shared.update import Files
from regression_course.cache import remembered
from regression_course.course import read_folder

OUTPUT = "../built/files"  # some leave files of their own beside this folder


def run_tool(command: list[str], sources: Files) -> tuple[Files, list[str]]:
    """Run a Python module with its arguments on `sources`. Return its files and its warnings."""

    def work() -> tuple[Files, list[str]]:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch, "sources").resolve()
            for name, content in sources.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(content)
            words = [sys.executable, "-m", *command]
            run = subprocess.run(
                words, cwd=folder, capture_output=True, text=True, errors="replace"
            )
            if run.returncode != 0:
                raise ValueError(f"{command[0]} could not build the site: {run.stderr[-600:]}")
            return read_folder(folder / OUTPUT), run.stderr.replace(f"{folder}/", "").splitlines()

    return remembered(lambda: (command, sources), work)
