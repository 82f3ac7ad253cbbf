"""Tell which of the course's sheets each notebook answers."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from helpers._course.checking.write_ups import source_of
from helpers._course.shared.locations import in_edition
from helpers.language import CHINESE, ENGLISH, LANGUAGES
from regression_course.cache import digest_of
from regression_course.course import Course
from regression_course.grading.handed_in.notebook_file import Contents, read_contents
from regression_course.grading.results import Status
from regression_course.grading.sandbox.libraries import libraries_for
from regression_course.tasks.checks_file import require_current
from regression_course.tasks.model import Sheet

ANSWERS = re.compile(r"\bdef +(\w+)|\bcheck\( *(\w+)|^(\w+) *= *(?:lambda|choose)\b", re.MULTILINE)
RECORDS = re.compile(r"\.record\(.{0,500}")
CHECK, CHOOSE = re.compile(r"\bcheck\("), re.compile(r"\bchoose\b")
TYPED_NUMBER = re.compile(r"""(?:STUDENT_NUMBER *=|Report\((?=\W{0,9}\d))[ "']*([\w-]{1,50})""")
SOLUTION_DELIMITER = re.compile(r"# *(BEGIN|END) SOLUTION")
SPEAKS_CHINESE = re.compile(rf"""^[\w.]*use_language\( *["']{CHINESE}["']""", re.MULTILINE)
FIRST_FORMAT_WITH_QUESTIONS = 3


@dataclass(frozen=True)
class HandedInNotebook:
    """What is known about a student's notebook before it is run.

    Its cells are not kept, so that a large class does not fill the memory.
    """

    name: str  # its path within the download
    path: Path
    status: Status
    sheets: list[str] = field(default_factory=list)
    language: str | None = None  # in which check spoke to the student
    has_solution_delimiters: bool = False
    is_before_questions: bool | None = None  # None: it shows neither
    libraries: frozenset[str] = frozenset()
    content_hash: str = ""  # of its words, code and figures
    typed_number: str = ""
    file_hash: str = ""  # of its bytes; "" if it cannot be read or is too large

    def contents(self) -> Contents:
        """Read the notebook's cells from its file again."""
        if isinstance(contents := read_contents(self.path), Status):
            raise ValueError(f"{self.name} changed while it was graded. Run this again.")
        return contents


class Identifier:
    """Recognises the course's sheets in notebooks. `chosen` has the sheets named with --sheet."""

    def __init__(self, course: Course, sheets: Mapping[str, Sheet], chosen: list[str]) -> None:
        self.course, self.sheets, self.chosen = course, sheets, chosen

    def identify(self, name: str, path: Path) -> HandedInNotebook:
        """Read one notebook, and return which sheets it answers or why it cannot be graded."""
        if isinstance(contents := read_contents(path), Status):
            return HandedInNotebook(name, path, contents)
        code = "\n".join(contents.code)
        # Unlike metadata, code survives any editor.
        language = CHINESE if SPEAKS_CHINESE.search(code) else ENGLISH
        if contents.sheet and contents.sheet not in self.sheets:
            return HandedInNotebook(name, path, Status.UNKNOWN_SHEET, [contents.sheet], language)
        claimed = [sheet.name for sheet in self.sheets.values() if _claims(contents, sheet)]
        answered = self._answered(contents, code, claimed)
        sheets = [sheet for sheet in answered if not self.chosen or sheet in self.chosen]
        if not sheets:
            status = Status.OTHER_SHEET if answered else Status.NOT_A_SHEET
            return HandedInNotebook(name, path, status, answered[:1], language)
        is_recent = contents.format >= FIRST_FORMAT_WITH_QUESTIONS or bool(CHOOSE.search(code))
        return HandedInNotebook(
            *(name, path, Status.GRADED, sheets, language),
            has_solution_delimiters=bool(SOLUTION_DELIMITER.search(code)),
            is_before_questions=not is_recent if is_recent or claimed else None,
            libraries=frozenset(libraries_for(contents.code)),
            content_hash=contents.content_hash,
            typed_number=found[1] if (found := TYPED_NUMBER.search(code)) else "",
        )

    @cached_property
    def version(self) -> str:
        """A hash of all that `identify` depends on, apart from the notebook itself."""
        sheets = [
            [s.name, s.wording.titles, [r.brief for r in s.write_ups], [a.name for a in s.answers]]
            + [task.name for task in s.functions]
            for s in self.sheets.values()
        ]
        lessons = [[path.name, path.stat().st_mtime_ns] for path in self._lesson_paths()]
        return digest_of([sheets, self.chosen, lessons])

    def _answered(self, contents: Contents, code: str, claimed: list[str]) -> list[str]:
        """Return the sheets that a notebook answers, which is usually one.

        A function pasted in from another sheet does not make the notebook an answer to that sheet.
        """
        names = {name for found in ANSWERS.findall(code) for name in found}
        names |= set(re.findall(r"\w+", " ".join(RECORDS.findall(code))))
        shares = {name: _share(sheet, names) for name, sheet in self.sheets.items()}
        best = max(shares.values(), default=0)
        if best == 0 or not (claimed or CHECK.search(code) or not self._is_lesson(contents)):
            return claimed[:1]
        # Beside the sheet that it claims to be, another counts only if it is there whole.
        answered = [n for n in claimed if shares[n] > 0 or self.sheets[n].write_ups]
        enough = 1 if answered else best
        return [name for name in self.sheets if name in answered or shares[name] >= enough]

    def _is_lesson(self, contents: Contents) -> bool:
        """Return whether a notebook has a lesson's title, or most of a lesson's code."""
        return any(
            titles & set(contents.titles) or len(code & set(contents.code)) > len(code) / 2
            for titles, code in self._lessons
        )

    @cached_property
    def _lessons(self) -> list[tuple[set[str], set[str]]]:
        """The title and the code cells of each lesson, in every language."""
        found = map(read_contents, self._lesson_paths())
        return [(set(n.titles[:1]), set(n.code)) for n in found if isinstance(n, Contents)]

    def _lesson_paths(self) -> list[Path]:
        folders = [self.course.root / in_edition("notebooks", language) for language in LANGUAGES]
        return sorted(path for folder in folders for path in folder.glob("[0-9]*.ipynb"))


def as_the_class_had_them(
    sheets: Mapping[str, Sheet], chosen: list[str], notebooks: list[HandedInNotebook]
) -> dict[str, Sheet]:
    """Return the sheets that were handed in or chosen, by name.

    If the whole class had a sheet from before it had choice questions, those are left out.
    """
    in_use = {}
    for name, sheet in sheets.items():
        signs = {notebook.is_before_questions for notebook in notebooks if name in notebook.sheets}
        if not (signs or name in chosen):
            continue
        require_current(sheet, to_the_word=False)
        is_older = signs - {None} == {True} and sheet.functions and not sheet.is_own
        in_use[name] = replace(sheet, tasks=sheet.functions) if is_older else sheet
    return in_use


def _claims(contents: Contents, sheet: Sheet) -> bool:
    """Return whether a notebook says that it is this sheet, by metadata, title or headings.

    Sheets of format 1, and those whose cells were copied out, have only their headings.
    """
    headings = {rubric.brief.partition("\n")[0] for rubric in sheet.write_ups}
    starts = {source_of(cell).partition("\n")[0] for cell in contents.cells} if headings else set()
    has_title = any(title in contents.titles for title in sheet.wording.titles)
    return (
        contents.sheet == sheet.name
        or has_title
        or (not contents.sheet and set() < headings <= starts)
    )


def _share(sheet: Sheet, names: set[str]) -> float:
    """Return the fraction of a sheet's functions (or, if none, its answers) that are in `names`."""
    wanted = [task.name for task in sheet.functions] or [each.name for each in sheet.answers]
    return len(names.intersection(wanted)) / len(wanted)
