"""Let JupyterLab trust the lessons, so that their explorers work when they are reopened.

JupyterLab runs a saved explorer only in a notebook whose every output it trusts. A lesson that was
run halfway still holds outputs that came with the course, so those need trusting beforehand.
"""

from pathlib import Path

import nbformat
from nbformat.sign import NotebookNotary

from helpers._course.shared.file_record import FileRecord
from helpers._course.shared.hashes import hashes_at


def trust_lessons(course: Path) -> None:
    """Sign only what is, byte for byte, as the course made it."""
    notary = NotebookNotary()
    for name, made in FileRecord(course).files.items():
        if name.endswith(".ipynb") and hashes_at(course / name).whole == made.whole:
            notary.sign(nbformat.read(course / name, nbformat.NO_CONVERT))


if __name__ == "__main__":
    trust_lessons(Path.cwd())
