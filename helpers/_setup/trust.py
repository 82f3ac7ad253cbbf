"""Let JupyterLab trust the lessons, so that their explorers work when they are reopened.

JupyterLab runs a saved explorer only in a notebook whose every output it trusts. A lesson that was
run halfway still holds outputs that came with the course, so those need trusting beforehand.
"""

import re
from contextlib import suppress
from pathlib import Path

import nbformat
from nbformat.sign import NotebookNotary

from helpers.language import CHINESE

HARMLESS_TAG = re.compile(
    r"</?(?:div|p|em|b|code|pre|span|img|style|table|thead|tbody|tr|th|td)"
    r'(?: (?:class|style|scoped|border|src|width|alt|colspan|rowspan|halign)(?:="[^"<>]*")?)*>'
)


def trust_lessons(folder: Path) -> None:
    """Sign only those that hold no script: a file that someone was sent gains nothing by it."""
    notary = NotebookNotary()
    for path in [*folder.glob("*.ipynb"), *folder.glob(f"{CHINESE}/*.ipynb")]:
        with suppress(ValueError, AttributeError, nbformat.ValidationError):  # JupyterLab will say
            notebook = nbformat.read(path, nbformat.NO_CONVERT)
            outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
            if all(_is_harmless(output.get("data", {})) for output in outputs):
                notary.sign(notebook)


def _is_harmless(data: dict[str, str]) -> bool:
    is_plain = set(data) <= {"text/plain", "text/html", "image/png"}
    return is_plain and "<" not in HARMLESS_TAG.sub("", data.get("text/html", ""))


if __name__ == "__main__":
    trust_lessons(Path("notebooks"))
