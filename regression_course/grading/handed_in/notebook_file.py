"""Read a notebook's cells and metadata, allowing for damaged and oversized files."""

import json
from pathlib import Path
from typing import NamedTuple

from helpers._course.checking.write_ups import Cell, pieces_of
from helpers._course.shared.hashes import digest
from regression_course.grading.results import Status
from regression_course.tasks.rubrics import titles_in

MAX_FILE_BYTES = 50_000_000
MAX_CODE_CHARACTERS = 500_000
MOST_BRACKETS = 2_000_000  # each becomes an object, so a file of little else would fill the memory


class Contents(NamedTuple):
    """The parts of a notebook file that grading uses."""

    cells: list[Cell]
    code: list[str]
    titles: list[str]
    sheet: str  # as its metadata records it, or ""
    format: int
    content_hash: str  # opening and saving it again does not change this


def read_contents(path: Path) -> Contents | Status:
    """Return a notebook's contents, or the Status that says why it cannot be read."""
    try:
        if not path.is_file():
            return Status.CANNOT_OPEN
        if path.stat().st_size > MAX_FILE_BYTES:
            return Status.TOO_LARGE
        content = path.read_bytes()
        if content.count(b"[") + content.count(b"{") > MOST_BRACKETS:
            return Status.TOO_LARGE
        # Not nbformat.read, which refuses a notebook that has lost its metadata.
        notebook = json.loads(content)
        cells = [(cell["cell_type"], "".join(cell.get("source", ""))) for cell in notebook["cells"]]
        metadata = (notebook.get("metadata") or {}).get("course_sheet", {})
        sheet, sheet_format = str(metadata.get("name", "")), int(metadata.get("format", 1))
        work = [(p.text, p.figures) for cell in notebook["cells"] for p in pieces_of(cell, bool)]
    except OSError:
        return Status.CANNOT_OPEN
    except (ValueError, KeyError, AttributeError, TypeError, RecursionError, OverflowError):
        return Status.CORRUPT
    code = [source for kind, source in cells if kind == "code" and source.strip()]
    if sum(map(len, code)) > MAX_CODE_CHARACTERS:
        return Status.TOO_LARGE
    prose = "\n".join(source for kind, source in cells if kind == "markdown")
    content_hash = digest(json.dumps(work).encode())
    return Contents(
        notebook["cells"], code, titles_in(prose), sheet[:200], sheet_format, content_hash
    )
