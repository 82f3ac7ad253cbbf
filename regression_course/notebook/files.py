"""Read and save a notebook, with nothing in it that varies from run to run."""

import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from helpers._course.shared.file_record import FileRecord
from helpers._course.shared.hashes import Hashes, hashes_at, hashes_of
from helpers.language import ENGLISH, _, speaking
from regression_course.notebook.narrow_figures import NARROW

METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
STILL = re.compile(r'<div class="course-still">.*?</div>', re.DOTALL)  # an explorer's picture


def read_notebook(path: Path, content: bytes | None = None) -> NotebookNode:
    try:
        notebook = nbformat.reads((content or path.read_bytes()).decode(), as_version=4)
    except (ValueError, AttributeError, KeyError, TypeError, nbformat.ValidationError):
        raise ValueError(f"{path} is not a readable notebook. Mend or remove it.") from None
    for number, cell in enumerate(notebook.cells, start=1):
        if any(marker in cell.get("source", "") for marker in ("<<<<<<< ", ">>>>>>> release")):
            raise ValueError(f"{path}, cell {number}, has two versions from a merge. Keep one.")
    return notebook


def has_been_run(notebook: NotebookNode) -> bool:
    """Return whether any cell has been run. A blank sheet is saved with none run."""
    return any(cell.get("execution_count") for cell in notebook.cells)


def as_bytes(notebook: NotebookNode) -> bytes:
    """Return the file's content for a notebook, after removing its widgets and scripts in place."""
    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(METADATA)
    for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
        output.get("data", {}).pop(NARROW, None)
        if still := STILL.search(output.get("data", {}).get("text/html", "")):
            output.data["text/html"] = still[0]
    return str(nbformat.writes(notebook)).encode() + b"\n"


def with_note(name: str, content: bytes, cell_id: str, message: str) -> NotebookNode:
    """Return the notebook with this message below its first cell, in the notebook's language."""
    notebook = read_notebook(Path(name), content)
    with speaking(notebook.metadata.get("course_edition", {}).get("language", ENGLISH)):
        notebook.cells.insert(1, nbformat.v4.new_markdown_cell(_(message), id=cell_id))
    return notebook


def save(record: FileRecord, name: str, content: bytes, *, is_source: bool = False) -> str:
    """Save a file and record its hashes, and return a line that says whether it changed.

    A generated notebook that someone has worked in is never replaced. A source is a notebook that a
    person edits. The hash of its text is not recorded, so that no update takes that text for ours
    and overwrites it.
    """
    path, new = record.folder / name, hashes_of(name, content)
    now = hashes_at(path.resolve())
    may_hold_work = name.endswith(".ipynb") and now.written not in ("", new.written)
    if may_hold_work and not (is_source or record.is_ours(name)):
        raise ValueError(
            f"{path} is generated, but has someone's work in it. Move it away, and run this "
            "again. Its words are changed in its solution or, for Chinese, in the catalogue."
        )
    earlier = record.files.get(name, Hashes())
    if now.whole != new.whole:
        record.write(name, content)
    record.files[name] = earlier._replace(whole=new.whole) if is_source else new
    record.save()
    return f"{'unchanged' if now.whole == new.whole else 'saved':10} {name}"
