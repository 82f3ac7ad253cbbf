"""Tell which sheets each notebook answers. What a sheet is out of is the course's to say."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from helpers._course.checking.write_ups import source_of
from helpers._course.shared.locations import in_edition
from helpers.language import CHINESE, ENGLISH, LANGUAGES
from regression_course.course import Course
from regression_course.grading.handed_in.notebook_file import Contents, read_contents
from regression_course.grading.sandbox.libraries import libraries_for
from regression_course.grading.scoring.scores import Status
from regression_course.tasks.checks_file import require_current
from regression_course.tasks.model import Sheet

ANSWERS = re.compile(r"\bdef +(\w+)|\bcheck\( *(\w+)|^(\w+) *= *(?:lambda|choose)\b", re.MULTILINE)
RECORDS = re.compile(r"\.record\(.{0,500}")
CHECK, CHOOSE = re.compile(r"\bcheck\("), re.compile(r"\bchoose\b")
TYPED_NUMBER = re.compile(r"""(?:STUDENT_NUMBER *=|Report\((?=\W{0,9}\d))[ "']*([\w-]{1,50})""")
SOLUTION_MARKER = re.compile(r"# *(BEGIN|END) SOLUTION")
SPEAKS_CHINESE = re.compile(rf"""^[\w.]*use_language\( *["']{CHINESE}["']""", re.MULTILINE)
FIRST_FORMAT_WITH_QUESTIONS = 3


@dataclass(frozen=True)
class Paper:
    """A file that was handed in. Its cells are read again when needed, to keep memory flat."""

    name: str  # its path within the download
    path: Path
    status: Status
    sheets: list[str] = field(default_factory=list)
    language: str | None = None  # in which check spoke to the student
    has_solution_markers: bool = False
    is_before_questions: bool | None = None  # None: it shows neither
    libraries: frozenset[str] = frozenset()
    digest: str = ""  # of its words, code and figures
    typed_number: str = ""

    def contents(self) -> Contents:
        if isinstance(contents := read_contents(self.path), Status):
            raise ValueError(f"{self.name} changed while it was graded. Run this again.")
        return contents


class Identifier:
    def __init__(self, course: Course, sheets: Mapping[str, Sheet], chosen: list[str]) -> None:
        self.course, self.sheets, self.chosen = course, sheets, chosen

    def paper(self, name: str, path: Path) -> Paper:
        if isinstance(notebook := read_contents(path), Status):
            return Paper(name, path, notebook)
        code = "\n".join(notebook.code)
        # Unlike metadata, code survives any editor.
        language = CHINESE if SPEAKS_CHINESE.search(code) else ENGLISH
        if notebook.sheet and notebook.sheet not in self.sheets:
            return Paper(name, path, Status.UNKNOWN_SHEET, [notebook.sheet], language)
        claimed = [sheet.name for sheet in self.sheets.values() if _claims(notebook, sheet)]
        answered = self._answered(notebook, code, claimed)
        sheets = [sheet for sheet in answered if not self.chosen or sheet in self.chosen]
        if not sheets:
            status = Status.OTHER_SHEET if answered else Status.NOT_A_SHEET
            return Paper(name, path, status, answered[:1], language)
        is_recent = notebook.format >= FIRST_FORMAT_WITH_QUESTIONS or bool(CHOOSE.search(code))
        return Paper(
            *(name, path, Status.GRADED, sheets, language),
            has_solution_markers=bool(SOLUTION_MARKER.search(code)),
            is_before_questions=not is_recent if is_recent or claimed else None,
            libraries=frozenset(libraries_for(notebook.code)),
            digest=notebook.digest,
            typed_number=found[1] if (found := TYPED_NUMBER.search(code)) else "",
        )

    def _answered(self, notebook: Contents, code: str, claimed: list[str]) -> list[str]:
        """Usually one. A function pasted in from another sheet does not make it that sheet."""
        names = {name for found in ANSWERS.findall(code) for name in found}
        names |= set(re.findall(r"\w+", " ".join(RECORDS.findall(code))))
        shares = {name: _share(sheet, names) for name, sheet in self.sheets.items()}
        best = max(shares.values(), default=0)
        if best == 0 or not (claimed or CHECK.search(code) or not self._is_lesson(notebook)):
            return claimed[:1]
        # Beside the sheet that it claims to be, another counts only if it is there whole.
        answered = [n for n in claimed if shares[n] > 0 or self.sheets[n].write_ups]
        enough = 1 if answered else best
        return [name for name in self.sheets if name in answered or shares[name] >= enough]

    def _is_lesson(self, notebook: Contents) -> bool:
        return any(
            titles & set(notebook.titles) or len(code & set(notebook.code)) > len(code) / 2
            for titles, code in self._lessons
        )

    @cached_property
    def _lessons(self) -> list[tuple[set[str], set[str]]]:
        folders = [self.course.root / in_edition("notebooks", language) for language in LANGUAGES]
        found = [read_contents(path) for folder in folders for path in folder.glob("[0-9]*.ipynb")]
        return [(set(n.titles[:1]), set(n.code)) for n in found if isinstance(n, Contents)]


def as_the_class_had_them(
    sheets: Mapping[str, Sheet], chosen: list[str], papers: list[Paper]
) -> dict[str, Sheet]:
    """The sheets in use. If all had the release from before the questions, those are left out."""
    in_use = {}
    for name, sheet in sheets.items():
        signs = {paper.is_before_questions for paper in papers if name in paper.sheets}
        if not (signs or name in chosen):
            continue
        require_current(sheet, to_the_word=False)
        is_older = signs - {None} == {True} and sheet.functions and not sheet.is_own
        in_use[name] = replace(sheet, tasks=sheet.functions) if is_older else sheet
    return in_use


def _claims(notebook: Contents, sheet: Sheet) -> bool:
    """Sheets of format 1, and those whose cells were copied out, have only their headings."""
    headings = {rubric.brief.partition("\n")[0] for rubric in sheet.write_ups}
    starts = {source_of(cell).partition("\n")[0] for cell in notebook.cells} if headings else set()
    has_title = any(title in notebook.titles for title in sheet.wording.titles)
    return (
        notebook.sheet == sheet.name
        or has_title
        or (not notebook.sheet and set() < headings <= starts)
    )


def _share(sheet: Sheet, names: set[str]) -> float:
    """Of its functions or, if it has none, of its other answers."""
    wanted = [task.name for task in sheet.functions] or [each.name for each in sheet.answers]
    return len(names.intersection(wanted)) / len(wanted)
