"""Set the course up in .venv, then open it or test it.

    python run.py         open JupyterLab on the start page
    python run.py test    run the tests and check every notebook's saved output

Further arguments go to JupyterLab or to pytest.
"""

# No f-strings in this file: an old Python must get as far as the message about its age.
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
RECEIPT = VENV / "installed.txt"
OLDEST_PYTHON = (3, 11)


# Python 2 cannot parse the next line and prints it, so its comment is the message.
def run_step(command: "list[object]", if_it_fails: str) -> None:  # Use Python 3.11 or newer!
    if subprocess.call([str(word) for word in command], cwd=ROOT) != 0:
        sys.exit(if_it_fails)


def set_up() -> None:
    """Install whatever is missing. The receipt is written last, so it proves a whole install."""
    place = os.fsencode(ROOT) + b"\n"
    wanted = place + b"".join(
        (ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml")
    )
    installed = RECEIPT.read_bytes() if RECEIPT.exists() and PYTHON.exists() else b""
    if installed == wanted:
        return
    # An interrupted install can leave half a package, and a moved .venv holds stale paths.
    if VENV.exists() and installed.startswith(place):
        RECEIPT.unlink()
    else:
        print("Setting up .venv. This takes a few minutes, once.", flush=True)
        run_step(
            [sys.executable, "-m", "venv", "--clear", VENV],
            "Could not make .venv. On Debian or Ubuntu, install python3-venv and try again.",
        )
    run_step(
        [PYTHON, "-m", "pip", "install", "-r", "requirements.txt"],
        "The install failed; pip says why above. Check your connection and run this again.",
    )
    RECEIPT.write_bytes(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            "This course needs Python 3.11 or newer, and this is Python "
            + sys.version.split()[0]
            + ". Install a newer one from python.org and run this again with it."
        )
    if arguments[:1] == ["test"]:
        command = ["pytest", "--nbval"] + arguments[1:]
    elif arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    elif arguments and not arguments[0].startswith("-"):
        sys.exit("Unknown command " + repr(arguments[0]) + ". Try: python run.py --help")
    else:
        start_page = "/lab/tree/notebooks/00_start_here.ipynb"
        command = ["jupyterlab", "--LabApp.default_url=" + start_page] + arguments
    set_up()
    path = str(PYTHON.parent) + os.pathsep + os.environ.get("PATH", "")
    process = subprocess.Popen(
        [str(PYTHON), "-m"] + command, cwd=ROOT, env=dict(os.environ, PATH=path)
    )
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:
            continue  # JupyterLab gets Ctrl-C too, and asks before it stops.


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Interrupted. Run the same command again to finish setting up.")
