"""A cache on disk for slow work. A result is stored under a hash of all that it depends on."""

import json
import pickle
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from platformdirs import user_cache_path

from helpers._course.shared.hashes import digest
from helpers._course.shared.locations import PACKAGE
from helpers._course.shared.safe_files import write_whole
from regression_course.course import read_folder

FOLDER = user_cache_path("regression-course")
MOST_BYTES = 500_000_000  # of results; those that were used longest ago go first
Result = TypeVar("Result")
_storing = threading.Lock()
_renewed: set[str] | None = None  # after start_afresh, the keys that have been looked up


def remembered(inputs: Callable[[], object], work: Callable[[], Result]) -> Result:
    """Return the result of `work`, from the cache if it has been done with the same inputs.

    `inputs` returns plain data that describes what the work depends on. It is called again after
    the work, and the result is not stored if that data has changed in the meantime.
    """
    key = key_of(inputs())
    result: Result | None = load(key)
    if result is None:
        result = work()
        if key == key_of(inputs()):
            store(key, result)
    return result


def start_afresh() -> None:
    """From now on, discard each result of an earlier command in place of using it."""
    global _renewed
    _renewed = set()


def key_of(inputs: object) -> str:
    """Return the key for work that depends on this plain data, and on the programs."""
    return digest_of([programs(), inputs])


def load(key: str) -> Any:
    """Return what is stored under this key, or None."""
    path = FOLDER / "results" / key
    with suppress(OSError, EOFError, pickle.UnpicklingError):
        if _renewed is not None and key not in _renewed:
            _renewed.add(key)
            path.unlink()
        earlier = pickle.loads(path.read_bytes())
        path.touch()
        return earlier
    return None


def store(key: str, result: object) -> None:
    """Store a result under this key."""
    path = FOLDER / "results" / key
    if _renewed is not None:
        _renewed.add(key)
    # Two threads would share one draft file. With no room for a cache, it is only slower.
    with _storing, suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(path, pickle.dumps(result))
        _make_room(path.parent)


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
