"""Read a notebook's code, and what it says of itself."""

import json
import re
from pathlib import Path

from helpers.lab.write_ups import WriteUp, write_ups_in
from regression_course.grading.marks.scores import Status
from regression_course.grading.sandbox.protocol import Contents

MAX_FILE_BYTES = 50_000_000
MAX_CODE_CHARACTERS = 500_000
MOST_FIGURES, MAX_FIGURE_BYTES, MAX_WORDS = 8, 1_000_000, 20_000  # in one write-up
TITLE = re.compile(r"^# +(.{1,200})", re.MULTILINE)


def read_contents(path: Path) -> Contents | Status:
    try:
        if not path.is_file():
            return Status.CANNOT_OPEN
        if path.stat().st_size > MAX_FILE_BYTES:
            return Status.TOO_LARGE
        # Not nbformat.read, which refuses a notebook that has lost its metadata.
        notebook = json.loads(path.read_bytes())
        cells = [(cell["cell_type"], "".join(cell.get("source", ""))) for cell in notebook["cells"]]
        record = (notebook.get("metadata") or {}).get("course_sheet", {})
        sheet, sheet_format = str(record.get("name", "")), int(record.get("format", 1))
        write_ups = {n: _cut_down(w) for n, w in write_ups_in(notebook["cells"]).items()}
    except OSError:
        return Status.CANNOT_OPEN
    except (ValueError, KeyError, AttributeError, TypeError, RecursionError):
        return Status.CORRUPT
    code = [source for kind, source in cells if kind == "code" and source.strip()]
    if sum(map(len, code)) > MAX_CODE_CHARACTERS:
        return Status.TOO_LARGE
    prose = "\n".join(source for kind, source in cells if kind == "markdown")
    titles = [title.strip() for title in TITLE.findall(prose)[:100]]
    return Contents(code, titles, sheet[:200], sheet_format, write_ups)


def _cut_down(write_up: WriteUp) -> WriteUp:
    """One report must not make the marking page too large to open."""
    figures = [figure for figure in write_up.figures if len(figure[1]) <= MAX_FIGURE_BYTES * 4 / 3]
    words, code = ("\n\n".join(part)[:MAX_WORDS] for part in (write_up.words, write_up.code))
    kept = WriteUp(
        write_up.brief[:MAX_WORDS], [words] if words else [], [code], figures[:MOST_FIGURES]
    )
    if len(kept.figures) < len(write_up.figures) or len(words) == MAX_WORDS:
        kept.words.append("[There is more than this page can show. Open the notebook itself.]")
    return kept
