"""Keep an assignment's marks out of Git, wherever they are written."""

import os
import re
import subprocess
from contextlib import suppress
from pathlib import Path

from regression_course.grading.places import Places

IGNORE_FILE = ".gitignore"
HEADING = b"# Students' work and marks must stay out of Git.\n"


def ignore_folder(folder: Path) -> None:
    """Make Git ignore everything in a folder that holds only our own files."""
    (folder / IGNORE_FILE).write_bytes(HEADING + b"*\n")


def ignore_marks(places: Places) -> None:
    """Add the names of an assignment's files to the end of the .gitignore in their folder.

    Nothing is added for a file that Git ignores already, so a course's own list stays unchanged.
    """
    path, typed = places.grades.with_name(IGNORE_FILE), places.beside("marks").name
    # Each pattern, by the path of a file that it matches.
    patterns = {file.name: _exactly(file.name) for file in [*places.files, places.adjustments]}
    patterns |= {f"{f.name}/any": _exactly(f.name) + b"/" for f in (places.feedback, places.kept)}
    patterns[f"{typed}-any.json"] = _exactly(typed) + b"*.json"
    earlier = path.read_bytes() if path.exists() else b""
    ignored = _ignored_in(path.parent, list(patterns))
    lines = [
        pattern + b"\n"
        for name, pattern in patterns.items()
        if name not in ignored and pattern not in earlier.splitlines()
    ]
    if lines:
        with path.open("ab") as file:
            file.writelines([b"\n" if earlier else b"", HEADING, *lines])


def _exactly(name: str) -> bytes:
    """Return the pattern that matches only this name, and only in the list's own folder."""
    return b"/" + os.fsencode(re.sub(r"[\\*?\[]", r"\\\g<0>", name).replace("\n", "?"))


def _ignored_in(folder: Path, names: list[str]) -> set[str]:
    """Return those of the names that Git ignores. Without Git or a repository, there are none."""
    with suppress(OSError):
        answer = subprocess.run(
            ["git", "check-ignore", "--no-index", "-z", "--stdin"],
            input=b"\0".join(map(os.fsencode, names)),
            cwd=folder,
            capture_output=True,
        )
        return set(map(os.fsdecode, answer.stdout.split(b"\0")))
    return set()
