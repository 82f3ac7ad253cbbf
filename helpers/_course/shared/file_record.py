"""The one way to know that we wrote a file, and so may replace it: a record in its folder."""

import json
from contextlib import suppress
from functools import cache
from pathlib import Path

from helpers._course.shared.hashes import Hashes, hashes_at, hashes_of
from helpers._course.shared.locations import INSTALLED
from helpers._course.shared.migration import RELEASE_1, carries_its_own_proof
from helpers._course.shared.safe_files import stays_inside, write_whole
from helpers.language import _

RECORD = ".course-files.json"
FORMAT = 2  # format 1 has no time, and no hashes of cells


class FileRecord:
    """The hashes of the files that we wrote in one folder, kept in its .course-files.json."""

    def __init__(self, folder: Path) -> None:
        self.folder, path = folder, folder / RECORD
        # `made` is when the handout that the folder comes from was built, in UTC.
        self.made, self.files = parse(path.read_bytes(), path) if path.exists() else ("", {})

    def is_ours(self, name: str) -> bool:
        """Return whether we wrote this file, and nobody has changed it since."""
        now = hashes_at(self.folder / name).written
        known = [files[name].written for files in (self.files, *_shipped()) if name in files]
        return bool(now) and (now in known or carries_its_own_proof(self.folder / name, now))

    def write(self, name: str, content: bytes) -> None:
        """Write a file, and note its hashes. Call `save` afterwards."""
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_whole(self.folder / name, content)
        self.files[name] = hashes_of(name, content)

    def save(self) -> None:
        write_whole(self.folder / RECORD, as_stored(self.made, self.files))


@cache
def _shipped() -> list[dict[str, Hashes]]:
    """Return the hashes of the files that we ship, for a folder that has no record."""
    paths = [RELEASE_1, INSTALLED / RECORD]
    return [parse(path.read_bytes(), path)[1] for path in paths if path.exists()]


def as_stored(made: str, files: dict[str, Hashes]) -> bytes:
    """Return the content of a record's file."""
    hashes = {name: " ".join(files[name]).rstrip() for name in sorted(files)}
    return json.dumps({"format": FORMAT, "made": made, "files": hashes}, indent=1).encode() + b"\n"


def parse(content: bytes, path: Path) -> tuple[str, dict[str, Hashes]]:
    """Return the time and the hashes that a record's file holds. `path` is for the error."""
    with suppress(ValueError, KeyError, TypeError, AttributeError):
        stored = json.loads(content)
        if stored["format"] <= FORMAT:
            hashes = [
                (name, joined) for name, joined in stored["files"].items() if stays_inside(name)
            ]
            files = {name: Hashes(*joined.split(" ", 2)) for name, joined in hashes}
            return str(stored.get("made", "")), files
    message = _("{path} is damaged, or from a newer release. Delete it, and update again.")
    raise ValueError(message.format(path=path))
