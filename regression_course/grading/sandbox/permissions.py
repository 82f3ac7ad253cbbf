"""Decide what a submission may read: only Python, the course's helpers and its data."""

import os
import sys
import sysconfig
import tempfile
from collections.abc import Collection, Iterator
from pathlib import Path

from helpers._course.shared.locations import COURSE_CHECKS, INSTALLED, PACKAGE
from regression_course import cache
from regression_course.course import SOLUTIONS, Course
from regression_course.tasks.model import Sheet
from regression_course.tasks.sheets import editions_of, solution_of

# The programs, shared libraries, fonts and time zones that Python relies on.
SYSTEM = [
    *("/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/share"),
    *("/usr/local/lib", "/etc/ld.so.cache", "/etc/localtime", "/etc/fonts", "/etc/mime.types"),
    *("/dev/urandom", "/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu", "/nix/store"),
    *("/System/Library", "/Library/Fonts", "/private/var/db/timezone"),
    *("/opt/homebrew/Cellar", "/usr/local/Cellar"),
]
PARTS_OF_PYTHON = ("bin", "lib", "lib64", "pyvenv.cfg", "Python", "Resources")


def readable_paths(course: Course, secret: Collection[Path]) -> list[Path]:
    """Return the paths that a submission may read, leaving out `secret` even where it is inside."""
    wanted = [PACKAGE, Path(sys.executable), *map(Path, SYSTEM)]
    wanted += [course.material("data"), course.root / COURSE_CHECKS, INSTALLED / COURSE_CHECKS]
    for prefix in (sys.prefix, sys.base_prefix):
        wanted += [Path(prefix, part) for part in PARTS_OF_PYTHON]
    wanted.append(Path(sysconfig.get_path("stdlib")))
    # Not all of sys.path: an editable install puts the whole clone there, with its solutions.
    wanted += [Path(entry) for entry in sys.path if entry and any(Path(entry).glob("*.dist-info"))]
    wanted += map(Path, filter(None, os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep)))

    closed = {path.resolve() for path in secret}
    found = {path.resolve() for path in wanted if os.access(path, os.R_OK)}
    return sorted({part for path in found for part in _without(path, closed)})


def keys_in(course: Course, sheets: Collection[Sheet]) -> list[Path]:
    """Return the paths where a submission might find the answers."""
    solutions = [solution_of(sheet.path) for sheet in sheets]
    places = [path.parent for each in solutions for path in editions_of(each).values()]
    graded = [f"{COURSE_CHECKS}/{sheet.checks.name}" for sheet in sheets if sheet.is_graded]
    places += [root / name for root in (course.root, INSTALLED) for name in graded]
    return [*places, INSTALLED / SOLUTIONS, cache.FOLDER, Path(tempfile.gettempdir())]


def require_apart(out: Path, sheets: Collection[Sheet]) -> None:
    """Raise ValueError if the reports would lie among the files that every submission is given."""
    for folder in (sheet.checks.parents[1] for sheet in sheets):
        if out.resolve().is_relative_to(folder.resolve()):
            raise ValueError(
                f"Students' code can read every file in {folder}. Choose an --out elsewhere."
            )


def _without(path: Path, closed: set[Path]) -> Iterator[Path]:
    """Yield paths that cover all of `path` but the closed ones.

    Permission for a folder covers all that is below it, so a folder with a secret is split up.
    """
    if path in closed:
        return
    if not any(secret.is_relative_to(path) for secret in closed):
        yield path
        return
    for child in path.iterdir():
        if not child.is_symlink():
            yield from _without(child, closed)
