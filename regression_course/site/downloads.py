"""Download the files that the site needs. Each is pinned by its hash, and fetched only once."""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from helpers._course.shared.hashes import digest
from regression_course.cache import FOLDER

PYODIDE_VERSION = "314.0.8"
PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
FOR_THE_BROWSER = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]
WHEELS = Path(__file__).with_name("wheels.txt")


def pyodide() -> Path:
    """Return the archive of Pyodide's core, which its makers publish as an npm package."""
    command = [shutil.which("npm"), "pack", "--silent", f"pyodide@{PYODIDE_VERSION}"]
    return _cached({PYODIDE_SHA256}, command)[0]


def wheels() -> list[Path]:
    """Return the wheels that wheels.txt lists, which the site serves itself."""
    hashes = set(re.findall(r"sha256:(\w+)", WHEELS.read_text("utf-8")))
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
    return _cached(hashes, [*pip, *FOR_THE_BROWSER, "--require-hashes", "-r", str(WHEELS)])


def _cached(hashes: set[str], command: list[str | None] | list[str]) -> list[Path]:
    """Return the cached files that have these hashes. If any is missing, run `command` first."""
    FOLDER.mkdir(parents=True, exist_ok=True)

    def present() -> list[Path]:
        files = {digest(path.read_bytes()): path for path in FOLDER.iterdir() if path.is_file()}
        return sorted(path for key, path in files.items() if key in hashes)

    if len(present()) < len(hashes):
        if command[0] is None:
            raise ValueError(
                "The first build fetches Pyodide with npm. Install Node.js, and retry."
            )
        with tempfile.TemporaryDirectory(dir=FOLDER) as scratch:
            run = subprocess.run(
                list(map(str, command)), cwd=scratch, capture_output=True, text=True
            )
            for path in Path(scratch).iterdir():
                if digest(path.read_bytes()) in hashes:
                    path.replace(FOLDER / path.name)
        if len(present()) < len(hashes):
            cause = (run.stderr.strip().splitlines() or ["it is not the file that was pinned"])[-1]
            raise ValueError(
                f"A download for the site failed ({cause}). Check the connection, and retry."
            )
    return present()
