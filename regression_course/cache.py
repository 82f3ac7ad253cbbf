"""A cache on disk for slow work. A result is stored under a hash of all that it depends on."""

import json
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

from platformdirs import user_cache_path

from helpers._course.shared.hashes import digest
from helpers._course.shared.locations import PACKAGE
from helpers._course.shared.safe_files import write_whole
from regression_course.course import read_folder

FOLDER = user_cache_path("regression-course")
MOST_BYTES = 500_000_000  # of results; those that were used longest ago go first
Result = TypeVar("Result")


def remembered(inputs: Callable[[], object], work: Callable[[], Result]) -> Result:
    """Return the result of `work`, from the cache if it has been done with the same inputs.

    `inputs` returns plain data that describes what the work depends on. It is called again after
    the work, and the result is not stored if that data has changed in the meantime.
    """
    key = digest_of([programs(), inputs()])
    path = FOLDER / "results" / key
    with suppress(OSError, EOFError, pickle.UnpicklingError):
        earlier: Result = pickle.loads(path.read_bytes())
        path.touch()
        return earlier
    result = work()
    if key == digest_of([programs(), inputs()]):
        with suppress(OSError):  # with no room for a cache, it is only slower
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_whole(path, pickle.dumps(result))
            _make_room(path.parent)
    return result


def digest_of(data: object) -> str:
    """Return a hash of plain data, which may contain bytes."""
    return digest(json.dumps(data, default=digest).encode())


@cache
def programs() -> str:
    """Return a hash of the helpers, this package, and the versions of Python and every library."""
    libraries = sorted(path.name for place in sys.path for path in Path(place).glob("*.dist-info"))
    ours = [read_folder(package) for package in (PACKAGE, Path(__file__).parent)]
    return digest_of([ours, sys.version, libraries])


def _make_room(folder: Path) -> None:
    """Delete the results that were used longest ago, until the rest fit in MOST_BYTES."""
    total = 0
    for path in sorted(folder.glob("[!.]*"), key=lambda path: -path.stat().st_mtime):
        total += path.stat().st_size
        if total > MOST_BYTES:
            path.unlink()
