"""Make a student's sheet from its solution notebook, out of the parts that are known to be safe."""

import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from nbformat import NotebookNode, from_dict

from helpers._course.checking.write_ups import PLACEHOLDER
from regression_course.notebook.prose import BY_HAND
from regression_course.tasks.model import Sheet
from regression_course.tasks.rubrics import ANSWER, without_notes

FORMAT = 3  # format 2 has no questions, and format 1 does not even record its name
BLANK = r"\1...  # replace the dots with your code"
CHOICE = re.compile(r"""(= *(?:helpers\.)?choose\() *["'][^"']*["'] *\)""")
FILLED_IN = re.compile(r"""("[^"\n]*"|'[^'\n]*')(?= *# fill in *$)""", re.MULTILINE)
MARKER = re.compile(r"SOLUTION|(?i:(#|<!--) *(begin|end) +solution)")
# Editors and extensions keep outputs, notes and earlier versions in metadata, so only these pass.
SAFE_METADATA = ("course_sheet", "course_edition")
SAFE_SWITCHES = ("deletable", "editable")
SAFE_TAG = re.compile(
    r"answer|predict|raises-exception|skip-execution|nbval-[a-z-]+|(hide|remove)-(cell|input|output)"
)


def sheet_path_of(solution: Path, sheet: Sheet | None) -> Path:
    """Return where a solution's blank sheet belongs: in exercises/, or among the lessons."""
    folder = "exercises" if sheet is None or sheet.lesson is None else ""
    return solution.parents[1] / folder / solution.name


def sheet_from(solution: NotebookNode, name: str) -> NotebookNode:
    """Return the blank sheet for a solution notebook.

    The code between BEGIN SOLUTION and END SOLUTION, the choices and the written answers are
    blanked. Of the rest, the sheet has only what `safe_copy` keeps.
    """
    cells = [
        dict(cell) | {"source": _blank_source(cell)}
        for cell in solution.cells
        if not is_left_out(cell)
    ]
    sheet = safe_copy(from_dict(dict(solution, cells=cells)))
    sheet.metadata["course_sheet"] = {"format": FORMAT, "name": name}
    return sheet


def safe_copy(sheet: NotebookNode) -> NotebookNode:
    """Return a sheet's visible text, the pictures in that text, and the metadata that we know."""
    copy: NotebookNode = from_dict(
        {
            "nbformat": sheet.nbformat,
            "nbformat_minor": sheet.nbformat_minor,
            "metadata": {
                key: sheet.metadata[key] for key in SAFE_METADATA if key in sheet.metadata
            },
            "cells": [_safe_cell(cell) for cell in sheet.cells],
        }
    )
    return copy


def is_left_out(cell: NotebookNode) -> bool:
    """Return whether a solution's cell has no counterpart in the blank sheet.

    A raw cell has none, since making a cell raw is a common way to put code aside.
    """
    is_put_aside = cell.cell_type == "raw" and "answer" not in _tags_of(cell)
    return is_put_aside or not {"solution", "solutions"}.isdisjoint(_tags_of(cell))


def _tags_of(cell: NotebookNode) -> list[str]:
    return list(dict.fromkeys(tag.lower() for tag in cell.metadata.get("tags", [])))


def _safe_cell(cell: NotebookNode) -> dict[str, Any]:
    source = without_notes(cell.source) if cell.cell_type == "markdown" else cell.source
    metadata: dict[str, Any] = {
        key: bool(cell.metadata[key]) for key in SAFE_SWITCHES if key in cell.metadata
    }
    if tags := list(filter(SAFE_TAG.fullmatch, _tags_of(cell))):
        metadata["tags"] = tags
    if cell.metadata.get("jupyter", {}).get("source_hidden"):
        metadata["jupyter"] = {"source_hidden": True}
    blank = {"cell_type": cell.cell_type, "metadata": metadata, "source": source}
    if "id" in cell:
        blank["id"] = cell.id
    if cell.cell_type == "code":
        return blank | {"outputs": [], "execution_count": None}
    shown = {
        name: picture
        for name, picture in cell.get("attachments", {}).items()
        if re.search(rf"attachment:{re.escape(unquote(name))}(?![\w.-])", unquote(source))
    }
    return blank | ({"attachments": shown} if shown else {})


def _blank_source(cell: NotebookNode) -> str:
    if "answer" in _tags_of(cell):
        return PLACEHOLDER
    source = CHOICE.sub(r'\1"?")', ANSWER.sub(BLANK, cell.source))
    source = BY_HAND.sub("", FILLED_IN.sub('""', source))
    # Before the comments go, since a marker in a comment would go without its answer.
    if MARKER.search(source):
        raise ValueError(
            f"A solution marker has no partner in: {source.splitlines()[0]}. Write # BEGIN "
            "SOLUTION and # END SOLUTION on lines of their own, or give the cell the tag solution."
        )
    return source
