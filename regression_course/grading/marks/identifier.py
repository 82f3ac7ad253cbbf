"""Tell which sheet a notebook answers, from that notebook alone."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from helpers._setup.locations import in_edition
from helpers.language import CHINESE, ENGLISH, LANGUAGES
from regression_course.course import Course
from regression_course.grading.sandbox.inside.notebook_file import read_contents
from regression_course.grading.sandbox.protocol import Contents
from regression_course.tasks.sheets import Sheet, editions_of, solution_of

ANSWERS = re.compile(r"\bdef +(\w+)|\bcheck\( *(\w+)|^(\w+) *= *lambda\b", re.MULTILINE)
CHECK = re.compile(r"\bcheck\(")
SOLUTION_MARKER = re.compile(r"# *(BEGIN|END) SOLUTION")
SPEAKS_CHINESE = re.compile(rf"""^[\w.]*use_language\( *["']{CHINESE}["']""", re.MULTILINE)
FIRST_FORMAT_WITH_QUESTIONS = 3


class Identifier:
    def __init__(self, course: Course, sheets: Iterable[Sheet]) -> None:
        self.sheets = list(sheets)
        self.titles = {sheet.name: _titles_of(solution_of(sheet.path)) for sheet in self.sheets}
        folders = [course.root / in_edition("notebooks", language) for language in LANGUAGES]
        self.lessons = [_read(path) for folder in folders for path in folder.glob("[0-9]*.ipynb")]

    def sheets_of(self, notebook: Contents) -> list[Sheet]:
        """Usually one. A function pasted in from another sheet does not make it that sheet."""
        code = "\n".join(notebook.code)
        names = {name for found in ANSWERS.findall(code) for name in found}
        sheets = [_as_handed_out(sheet, notebook, names) for sheet in self.sheets]
        shares = {
            sheet.name: sum(task.name in names for task in sheet.tasks) / len(sheet.tasks)
            for sheet in sheets
        }
        if notebook.sheet and notebook.sheet not in shares:
            return []
        claimed = [sheet for sheet in sheets if self._claims(notebook, sheet)]
        best = max(shares.values())
        if best == 0 or (not claimed and self._is_lesson(notebook) and not CHECK.search(code)):
            return claimed[:1]
        # Beside the sheet that it claims to be, another counts only if it is there whole.
        answered = [sheet for sheet in claimed if shares[sheet.name] > 0]
        enough = 1 if answered else best
        return [sheet for sheet in sheets if sheet in answered or shares[sheet.name] >= enough]

    def _claims(self, notebook: Contents, sheet: Sheet) -> bool:
        """Sheets of format 1, and those whose cells were copied out, have only their title."""
        has_title = any(title in notebook.titles for title in self.titles[sheet.name])
        return has_title or notebook.sheet == sheet.name

    def _is_lesson(self, notebook: Contents) -> bool:
        return any(
            any(title in notebook.titles for title in lesson.titles[:1])
            or len(set(lesson.code) & set(notebook.code)) > len(lesson.code) / 2
            for lesson in self.lessons
        )


def _as_handed_out(sheet: Sheet, notebook: Contents, names: set[str]) -> Sheet:
    """A copy from before sheets had questions is marked out of its own total."""
    functions = [task for task in sheet.tasks if not task.is_question]
    has_questions = any(task.is_question and task.name in names for task in sheet.tasks)
    if has_questions or notebook.format >= FIRST_FORMAT_WITH_QUESTIONS or not functions:
        return sheet
    return replace(sheet, tasks=functions)


def has_solution_markers(notebook: Contents) -> bool:
    return any(SOLUTION_MARKER.search(cell) for cell in notebook.code)


def language_of(notebook: Contents) -> str:
    """The one in which check spoke to the student. Unlike metadata, code survives any editor."""
    return CHINESE if any(map(SPEAKS_CHINESE.search, notebook.code)) else ENGLISH


def _titles_of(solution: Path) -> list[str]:
    return [title for path in editions_of(solution).values() for title in _read(path).titles[:1]]


def _read(path: Path) -> Contents:
    contents = read_contents(path)
    return contents if isinstance(contents, Contents) else Contents([], [], "", 1, {})
