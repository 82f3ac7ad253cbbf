"""Set the course up in .venv, then open it or test it.

    python run.py                 open JupyterLab on the start page
    python run.py --language zh   the same, in Chinese
    python run.py test            check every notebook's saved output, and test the helpers
    python run.py update NEW.zip  bring in a newer handout, keeping your own work

Further arguments go to JupyterLab or to pytest.
"""

# No f-strings in this file: an old Python must get as far as the message about its age.
import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 15)
DEFAULT_LANGUAGE = "en"  # `handout --language` sets this
OWNER_NOTE = "made-by-run-py.txt"  # written first, so it proves that the folder is ours
RECEIPT = "installed.txt"  # written last, so it proves a whole install
LONGEST_NAME = 160  # characters, of the deepest file that JupyterLab puts in the environment


# Python 2 cannot parse the next line and prints it, so its comment is the message.
def run_step(command: "list[object]", if_it_fails: str) -> None:  # Use Python 3.11 or newer!
    """Run a command in the course's folder, and exit with this message if it fails."""
    if subprocess.call([str(word) for word in command], cwd=ROOT) != 0:
        sys.exit(if_it_fails)


def _(message: str) -> str:
    from helpers import language  # not at the top, where an old Python would fail on it

    return language._(message)


def environment() -> Path:
    """Return the path of .venv, or of .venv-course if .venv is somebody else's."""
    for venv in (ROOT / ".venv", ROOT / ".venv-course"):
        if not os.path.lexists(venv):
            return venv
        is_ours = (venv / OWNER_NOTE).is_file() or (venv / RECEIPT).is_file()
        if venv.resolve() == venv and venv.is_dir() and (is_ours or not any(venv.iterdir())):
            return venv
    sys.exit(_(".venv and .venv-course were both made by something else. Move one of them away."))


def python_in(venv: Path) -> Path:
    return venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def make_afresh(venv: Path) -> None:
    """Make an empty virtual environment, in place of any that we made earlier."""
    if sys.version_info[:2] > NEWEST_PYTHON:
        message = _(
            "The course's libraries have ready-made packages for Python 3.11 to 3.15, and this is "
            "Python {version}. Install 3.15 too, and run this with that."
        )
        sys.exit(message.format(version=sys.version.split()[0]))
    message = _("Setting up {folder}. This takes a few minutes, once.")
    print(message.format(folder=venv.name), flush=True)
    venv.mkdir(exist_ok=True)
    (venv / OWNER_NOTE).write_text("run.py made this folder, and may empty it.\n")
    for path in venv.iterdir():
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        elif path.name != OWNER_NOTE:
            path.unlink()
    try:
        (venv / ("x" * LONGEST_NAME)).touch()
        (venv / ("x" * LONGEST_NAME)).unlink()
    except OSError:
        sys.exit(
            _(
                "The path of this folder is too long for the files that go into it. Move the "
                "folder somewhere shorter, such as C:\\course, and run this again."
            )
        )
    run_step(
        [sys.executable, "-m", "venv", venv],
        _(
            "Could not make the environment. On Debian or Ubuntu, install python3-venv and try "
            "again."
        ),
    )


def set_up() -> Path:
    """Install whatever is missing, and give the Python that has it."""
    venv = environment()
    python, receipt = python_in(venv), venv / RECEIPT
    place = os.fsencode(ROOT) + b"\n"
    wanted = place + b"".join(
        (ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml")
    )
    is_whole = receipt.exists() and python.exists() and (venv / OWNER_NOTE).exists()
    installed = receipt.read_bytes() if is_whole else b""
    if installed == wanted:
        return python
    # An interrupted install can leave half a package, and a moved folder holds stale paths.
    if installed.startswith(place):
        receipt.unlink()
    else:
        make_afresh(venv)
    # Compiling every file would take as long as the install, and most are never imported.
    options = ["--only-binary=:all:", "--no-compile"]
    run_step(
        [python, "-m", "pip", "install", *options, "-r", "requirements.txt"],
        _(
            "The install failed, and pip says why above. If it could not connect, mend that and "
            "run this again. If it found no matching version, use a 64-bit Python from 3.11 "
            "to 3.15."
        ),
    )
    receipt.write_bytes(wanted)
    return python


def update(arguments: "list[str]") -> int:
    from helpers._course.shared.update import update_from_zip

    if len(arguments) != 1:
        sys.exit(_("Name the new handout: python run.py update NEW.zip"))
    try:
        print(update_from_zip(ROOT, Path(arguments[0])))
    except (ValueError, OSError) as error:
        sys.exit(str(error))
    return 0


def choose_language(arguments: "list[str]") -> "tuple[str, list[str]]":
    """Return the language, and the other arguments."""
    from helpers.language import LANGUAGES, use_language

    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--language", choices=LANGUAGES, default=DEFAULT_LANGUAGE)
    options, others = parser.parse_known_args(arguments)
    use_language(options.language)
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]  # a log may lack Chinese
    return options.language, others


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            "This course needs Python 3.11 or newer, and this is Python "
            + sys.version.split()[0]
            + ". Install a newer one from python.org and run this again with it."
        )
    from helpers._course.shared.launch import open_lab, run_module
    from helpers._course.shared.locations import START_PAGE, in_edition

    language, arguments = choose_language(arguments)
    if arguments[:1] == ["test"]:
        return run_module(set_up(), ROOT, language, ["pytest", "--nbval"] + arguments[1:])
    if arguments[:1] == ["update"]:
        return update(arguments[1:])
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if arguments and not arguments[0].startswith("-"):
        message = _("Unknown command {command}. Try: python run.py --help")
        sys.exit(message.format(command=repr(arguments[0])))
    if language != "en" and not (ROOT / in_edition(START_PAGE, language)).is_file():
        sys.exit(_("This copy has no Chinese edition. Ask your instructor for one that has."))
    return open_lab(set_up(), ROOT, language, arguments)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(_("Interrupted. Run the same command again to finish setting up."))
