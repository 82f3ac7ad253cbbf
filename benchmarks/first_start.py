"""From `python run.py` in a new handout to the first figure. Name other handouts to compare."""

import os
import secrets
import signal
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from harness.lab import Lab, open_browser, run_command, show_cell
from harness.server import wait_for_address
from helpers._course.shared.locations import START_PAGE

FIRST_FIGURE = 5  # its cell on the start page
OPTIONS = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--expose-app-in-browser"]


def measure(handout: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch, open_browser() as browser:
        folder, token = Path(scratch, "course"), secrets.token_hex(16)
        zipfile.ZipFile(handout).extractall(folder)
        # Nothing is set up yet but pip's own cache of downloads.
        places = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "MPLCONFIGDIR")
        environment = os.environ | dict.fromkeys(places, scratch) | {"JUPYTER_TOKEN": token}
        started = time.monotonic()
        process = subprocess.Popen(
            [sys.executable, "run.py", *OPTIONS],
            cwd=folder,
            env=environment,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            lab = Lab(browser, wait_for_address(Path(scratch), process), token)
            serving = time.monotonic() - started
            with lab.open_notebook(START_PAGE) as page:
                run_command(page, "notebook:clear-all-cell-outputs")
                cell = show_cell(page, FIRST_FIGURE)
                run_command(page, "notebook:run-cell")
                cell.locator(".jp-OutputArea img").wait_for()
                drawn = time.monotonic() - started
        finally:
            os.killpg(process.pid, signal.SIGTERM)
            process.wait()
    print(f"{handout.name}: JupyterLab after {serving:.0f} s, the first figure after {drawn:.0f} s")


def main(*others: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        ours = Path(scratch, "this release.zip")
        command = [sys.executable, "-m", "regression_course.cli", "handout", str(ours)]
        subprocess.run(command, check=True, capture_output=True)
        for handout in [ours, *map(Path, others)]:
            measure(handout)


if __name__ == "__main__":
    main(*sys.argv[1:])
