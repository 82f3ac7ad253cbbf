"""Read, run and save one notebook, with nothing in it that varies from run to run."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

from helpers._setup.safe_files import write_whole
from regression_course.notebook.kernel import CellFailed, execute
from regression_course.notebook.outputs import for_saving

METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def bytes_of(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def read_notebook(path: Path) -> NotebookNode:
    try:
        return nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise ValueError(f"{path} is not a readable notebook. Restore it from git.") from None


def run_notebook(notebook: NotebookNode, path: Path) -> NotebookNode:
    try:
        execute(notebook, path.parent)
    except CellFailed as error:
        raise ValueError(f"Nothing was saved for {path}: {error}") from None
    return notebook


def save(notebook: NotebookNode, path: Path, before: bytes | None) -> str:
    if bytes_of(path) != before:
        raise ValueError(f"{path} was saved while it ran, so your edit is kept. Run this again.")
    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(METADATA)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = for_saving(cell.outputs)
    return write_text(path, nbformat.writes(notebook) + "\n")


def write_text(path: Path, text: str) -> str:
    content = text.encode()
    if path.exists() and path.read_bytes() == content:
        return f"unchanged  {path.parent.name}/{path.name}"
    write_whole(path, content)
    return f"saved      {path.parent.name}/{path.name}"
