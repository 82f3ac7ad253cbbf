"""The folder beside the record, which keeps what a later run of `grade` needs.

It has a copy of every notebook, so that a download may hold only the late ones, and the results of
slow work, so that only what is new is run. Submissions can neither read it nor write to it.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from helpers._course.shared.hashes import digest
from helpers._course.shared.safe_files import write_whole
from regression_course.cache import digest_of, programs
from regression_course.grading.git_ignore import ignore_folder
from regression_course.grading.handed_in.notebook_file import MAX_FILE_BYTES

FORMAT = 1  # of the file of results. One of another format is ignored, and the work is done again
Value = TypeVar("Value")


class Kept:
    """One assignment's kept notebooks and results. Results are written by `save`."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._file = folder, folder / "results.json"
        self._programs = programs()
        self._earlier: dict[str, Any] = {}
        self._used: dict[str, Any] = {}
        with suppress(OSError, ValueError, KeyError, TypeError):
            stored = json.loads(self._file.read_bytes())
            if (stored["format"], stored["programs"]) == (FORMAT, self._programs):
                self._earlier = dict(stored["results"])

    def notebook(self, file_hash: str) -> Path | None:
        """Return the copy of the notebook that has this hash, or None if there is no sound one."""
        path = self.folder / file_hash
        return path if file_hash and hash_of(path) == file_hash else None

    def recall(self, inputs: object, kind: type[Value]) -> Value | None:
        """Return the result that was noted for these inputs, which are plain data, or None."""
        key = digest_of(inputs)
        if key in self._earlier:
            with suppress(ValueError, KeyError, TypeError, AttributeError):
                result: Value = converter().structure(self._earlier[key], kind)
                self._used[key] = self._earlier[key]
                return result
        return None

    def note(self, inputs: object, result: object) -> None:
        """Note a result for later runs. `inputs` must hold all that it depends on."""
        self._used[digest_of(inputs)] = converter().unstructure(result)

    def once(self, inputs: object, kind: type[Value], work: Callable[[], Value]) -> Value:
        """Return the result that was noted for these inputs, or else do the work and note it."""
        if (result := self.recall(inputs, kind)) is None:
            self.note(inputs, result := work())
        return result

    def save(self, notebooks: Mapping[str, Path]) -> None:
        """Copy in these notebooks, given by their hashes, and write the results now in use."""
        self.folder.mkdir(mode=0o700, exist_ok=True)
        ignore_folder(self.folder)
        for file_hash, path in notebooks.items():
            if not self.notebook(file_hash):
                if digest(content := path.read_bytes()) != file_hash:
                    raise ValueError(f"{path} changed while it was graded. Run this again.")
                write_whole(self.folder / file_hash, content)
        if self._used != self._earlier:
            stored = {"format": FORMAT, "programs": self._programs, "results": self._used}
            write_whole(self._file, json.dumps(stored).encode())

    def lines(self, name: str, inputs: object, work: Callable[[], Iterable[str]]) -> Iterator[str]:
        """Like `once`, for lines of text that are too many to hold in memory. Call `save` first."""
        path, heading = self.folder / name, digest_of([self._programs, inputs]) + "\n"
        is_current = False
        with suppress(OSError, ValueError), path.open(encoding="utf-8") as file:
            is_current = file.readline() == heading
        if not is_current:
            draft = path.with_suffix(".part")
            with draft.open("w", encoding="utf-8") as file:
                file.write(heading)
                file.writelines(f"{line}\n" for line in work())
            draft.replace(path)
        with path.open(encoding="utf-8") as file:
            file.readline()
            yield from (line.removesuffix("\n") for line in file)


def hash_of(path: Path) -> str:
    """Return the hash of a file's bytes, or "" if it cannot be read or is too large to grade."""
    with suppress(OSError):
        if path.is_file() and path.stat().st_size <= MAX_FILE_BYTES:
            return digest(path.read_bytes())
    return ""


@cache
def converter() -> Any:
    """Return the object that turns our classes into data for JSON, and back."""
    from cattrs.preconf.json import make_converter  # slow to import

    return make_converter(detailed_validation=False)
