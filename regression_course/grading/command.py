"""Grade a download of submissions, several at a time."""

import signal
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from queue import SimpleQueue
from statistics import mode
from typing import Any

from tqdm import tqdm

from helpers._setup.locations import INSTALLED
from helpers._setup.safe_files import write_csv
from helpers.lab.lab_report import LAB_REPORT
from helpers.language import ENGLISH
from regression_course import cache
from regression_course.course import SOLUTIONS, Course
from regression_course.grading.gradebook.exports import read_gradebook
from regression_course.grading.gradebook.round_trip import RoundTrip, Rules, require_matching
from regression_course.grading.lab_report.typed_marks import marks_beside, read_typed, write_typed
from regression_course.grading.marks.examiner import Examiner
from regression_course.grading.marks.scores import Result
from regression_course.grading.reports.letters import file_name, letter
from regression_course.grading.reports.places import (
    Places,
    drafts_for,
    require_writable,
    write_text,
)
from regression_course.grading.reports.tables import grade_rows, summarise
from regression_course.grading.sandbox.permissions import readable_paths
from regression_course.grading.sandbox.runner import CannotConfine, Limits, Runner
from regression_course.grading.submissions import Download, find_submissions
from regression_course.tasks.sheets import (
    Sheet,
    editions_of,
    load_sheets,
    sheet_called,
    solution_of,
)

CONFINABLE = ("linux", "darwin")


@dataclass(frozen=True)
class Settings:
    """The options of the same names."""

    timeout: int
    memory: int
    seed: int
    jobs: int
    force: bool
    no_isolation: bool
    sheet: Sequence[str] = ()
    marks: Sequence[Path] = ()
    gradebook: Path | None = None
    assignment: str | None = None
    attempt: str | None = None
    due: datetime | None = None
    encoding: str = "utf-8"


def grade(course: Course, submissions: Path, out: Path, **options: Any) -> list[str]:
    for name in ("SIGTERM", "SIGHUP"):  # clean up as after Ctrl-C, unless nohup says to go on
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    summary = write_reports(course, submissions, Places(out), Settings(**options))
    return [summary, "", f"Marks are in {out}, with feedback and this summary beside it."]


def write_reports(course: Course, submissions: Path, places: Places, settings: Settings) -> str:
    """Gives the class summary."""
    rules = _rules(settings)
    require_writable(places, settings.force)
    typed = read_typed([*marks_beside(places.typed_marks), *settings.marks])
    sheets = load_sheets(course)
    chosen = [sheet_called(name, sheets).name for name in settings.sheet]
    if not settings.no_isolation and sys.platform not in CONFINABLE:
        raise CannotConfine("there is no way to do it on this system")

    with (
        drafts_for(places) as drafts,
        tempfile.TemporaryDirectory(dir=drafts.grades.parent) as unpacked,
    ):
        ours = [*places.all, drafts.grades.parent]
        download = find_submissions(submissions, ours, Path(unpacked))
        _require_notebooks(submissions, download)
        if rules:
            require_matching(rules, download)
        secret = [submissions, *ours, Path(tempfile.gettempdir())]
        solutions = [solution_of(sheet.path) for sheet in sheets.values()]
        secret += [path.parent for each in solutions for path in editions_of(each).values()]
        secret += [INSTALLED / SOLUTIONS, cache.FOLDER]
        readable = None if settings.no_isolation else readable_paths(course, secret)
        examiner = Examiner(course, list(sheets.values()), chosen, settings.seed, readable)
        results = _with_languages(_examine_all(course, download, examiner, settings))

        more: dict[str, list[str]] = {}
        trip = RoundTrip(rules, download, results) if rules else None
        if any(result.lab for result in results):
            # Only now, since its libraries would treble the grader's memory for plain sheets.
            from regression_course.grading.lab_report.results import complete_reports

            model = solution_of(sheets[LAB_REPORT].path)
            results, more = complete_reports(course, results, model, trip, typed, drafts)
            if typed:
                write_typed(places.typed_marks, typed)
        if trip:
            more |= trip.write(results, {name: _maximum(sheets[name]) for name in chosen}, drafts)
        columns = _columns(results, sheets, chosen)
        summary = summarise(results, columns, download, more)
        write_text(drafts.summary, summary)
        write_csv(drafts.grades, grade_rows(_write_letters(results, drafts.feedback), columns))
    return summary


def _require_notebooks(submissions: Path, download: Download) -> None:
    if not download.notebooks:
        causes = [f" {name} {cause}." for name, cause in download.refused.items()]
        if download.unopened:
            causes.append(f" It has links, which are not followed: {download.unopened}.")
        raise ValueError(
            f"There is no notebook in {submissions}.{''.join(causes)} Give the download that "
            "holds the .ipynb files."
        )


def _with_languages(results: list[Result]) -> list[Result]:
    """A file that could not be read is answered in the language of most of the class."""
    usual = mode([result.language for result in results if result.language] or [ENGLISH])
    return [replace(result, language=result.language or usual) for result in results]


def _maximum(sheet: Sheet) -> float:
    return sum(task.points for task in sheet.tasks)


def _columns(results: list[Result], sheets: dict[str, Sheet], chosen: list[str]) -> list[str]:
    marked = {task for result in results for task in result.marks}
    tasks = [
        task.name
        for name, sheet in sheets.items()
        for task in sheet.tasks
        if task.name in marked or (name in chosen and not task.is_question)
    ]
    return list(dict.fromkeys([*tasks, *(name for result in results for name in result.scores)]))


def _write_letters(results: list[Result], folder: Path) -> dict[str, Result]:
    """Each result, by its feedback file."""
    sheets_in = Counter(result.student for result in results)
    by_file = {file_name(result, sheets_in[result.student] > 1): result for result in results}
    for name, result in by_file.items():
        write_text(folder / name, f"{result.student}\n{letter(result)}")
    return by_file


def _examine_all(
    course: Course, download: Download, examiner: Examiner, settings: Settings
) -> list[Result]:
    idle, students = SimpleQueue[Runner](), list(download.notebooks)

    def examine(student: str) -> list[Result]:
        runner = idle.get()
        try:
            return examiner.examine(download.notebooks[student].path, student, runner)
        finally:
            idle.put(runner)

    with ExitStack() as stack:
        limits = Limits(settings.timeout, settings.memory)
        jobs = min(settings.jobs, len(students))
        runners = [stack.enter_context(closing(Runner(course.root, limits))) for _ in range(jobs)]
        pool = ThreadPoolExecutor(jobs)
        stack.callback(pool.shutdown, cancel_futures=True)
        stack.callback(limits.cancelled.set)
        list(pool.map(examiner.rehearse, runners))
        for runner in runners:
            idle.put(runner)
        futures = [pool.submit(examine, student) for student in students]
        for future in tqdm(as_completed(futures), "Grading", len(futures), unit="notebook"):
            future.result()
    return [result for future in futures for result in future.result()]


def _rules(settings: Settings) -> Rules | None:
    if settings.gradebook:
        book = read_gradebook(settings.gradebook, settings.assignment, settings.encoding)
        return Rules(book, settings.attempt == "best", settings.due)
    if settings.assignment or settings.attempt or settings.due:
        raise ValueError("--assignment, --attempt and --due need --gradebook. Add it.")
    return None
