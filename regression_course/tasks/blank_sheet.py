"""Make a student's sheet from its solution notebook."""

import copy
import re
from pathlib import Path

from nbformat import NotebookNode

from helpers._course.checking.write_ups import PLACEHOLDER
from regression_course.notebook.prose import BY_HAND
from regression_course.tasks.model import Sheet
from regression_course.tasks.rubrics import ANSWER

FORMAT = 3  # format 2 has no questions, and format 1 does not even record its name
BLANK = r"\1...  # replace the dots with your code"
CHOICE = re.compile(r"""(= *(?:helpers\.)?choose\() *["'][^"']*["'] *\)""")
FILLED_IN = re.compile(r'"[^"\n]*"(?= *# fill in$)', re.MULTILINE)


def sheet_path_of(solution: Path, sheet: Sheet | None) -> Path:
    """Return where a solution's blank sheet belongs: in exercises/, or among the lessons."""
    folder = "exercises" if sheet is None or sheet.lesson is None else ""
    return solution.parents[1] / folder / solution.name


def sheet_from(solution: NotebookNode, name: str) -> NotebookNode:
    """Return the blank sheet for a solution notebook.

    The code between BEGIN SOLUTION and END SOLUTION, the choices and the written answers are
    blanked, and the cells that are tagged `solution` are dropped.
    """
    sheet = copy.deepcopy(solution)
    sheet.cells = [cell for cell in sheet.cells if "solution" not in cell.metadata.get("tags", [])]
    for cell in sheet.cells:
        cell.source = CHOICE.sub(r'\1"?")', ANSWER.sub(BLANK, cell.source))
        cell.source = BY_HAND.sub("", FILLED_IN.sub('""', cell.source))
        if "answer" in cell.metadata.get("tags", []):
            cell.source = PLACEHOLDER
        if "SOLUTION" in cell.source:
            raise ValueError(f"A solution marker has no partner in: {cell.source.splitlines()[0]}")
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    sheet.metadata["course_sheet"] = {"format": FORMAT, "name": name}
    return sheet
