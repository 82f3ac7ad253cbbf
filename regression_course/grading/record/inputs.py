"""Read what the record is built from: the gradebook, the rules, and what earlier runs left."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from importlib.metadata import version

from helpers._course.checking.own_draws import standard_form
from regression_course.grading.gradebook.exports import read_gradebook
from regression_course.grading.gradebook.owners import Upload, match_files
from regression_course.grading.gradebook.roster import Gradebook, Student, System
from regression_course.grading.handed_in.identifier import HandedInNotebook
from regression_course.grading.places import Places
from regression_course.grading.record.adjustments import read_adjustments
from regression_course.grading.record.model import (
    Adjustment,
    Entry,
    GradingRecord,
    Rules,
    Submission,
    minute,
    read_record,
)
from regression_course.grading.record.typed_marks import read_entries
from regression_course.grading.settings import Settings
from regression_course.grading.submissions import Download
from regression_course.tasks.model import Sheet


@dataclass(frozen=True)
class EarlierRuns:
    """What earlier runs of `grade`, and the markers' saved files, have left for this run."""

    entries: list[Entry]
    released: list[Entry]  # this field and the next are as in GradingRecord
    released_to: dict[str, list[str]] = field(default_factory=dict)
    submissions: list[Submission] = field(default_factory=list)  # of every earlier download
    rules: Rules = field(default_factory=Rules)


@dataclass(frozen=True)
class RecordInputs:
    """All that the record needs and that can be read before any student's code is run."""

    book: Gradebook
    submissions: list[Submission]  # with their owners, but with no results, ids or seats yet
    history: EarlierRuns
    rules: Rules
    adjustments: dict[str, list[Adjustment]]  # by the student's id
    method: dict[str, str]  # as in GradingRecord

    @property
    def uploads(self) -> dict[str, Upload]:
        """Who handed in each file, by its name. Files that match no student are left out."""
        return {each.file: each.upload for each in self.submissions if each.upload}


def read_inputs(
    download: Download,
    notebooks: Mapping[str, HandedInNotebook],
    sheets: Mapping[str, Sheet],
    places: Places,
    settings: Settings,
) -> RecordInputs:
    """Read the gradebook, the earlier record, the typed marks and the adjustments."""
    book, submissions = _class_in(download, notebooks, settings)
    method = {"at": minute(datetime.now()), "by release": version("regression-course")}
    method |= {f"--{name}": str(getattr(settings, name)) for name in ("seed", "timeout", "memory")}
    history = _read_history(book, submissions, sheets, places, settings)
    rules = _rules(history.rules, submissions, settings)
    adjustments = read_adjustments(places.adjustments, book)
    return RecordInputs(book, submissions, history, rules, adjustments, method)


def _read_history(
    book: Gradebook,
    submissions: list[Submission],
    sheets: Mapping[str, Sheet],
    places: Places,
    settings: Settings,
) -> EarlierRuns:
    """Read the markers' files and the earlier record, unless that is another assignment's."""
    entries, released = read_entries([*places.typed_marks, *settings.marks])
    if not places.record.exists():
        return EarlierRuns(entries, released)
    earlier = read_record(places.record)
    if not _is_the_same_assignment(earlier, book, submissions, sheets):
        if (
            earlier.entries
            or places.adjustments.exists()
            or (earlier.rules.due and not settings.due)
        ):
            raise ValueError(
                f"{places.record} seems to be the record of another assignment "
                f"({' + '.join(earlier.sheets)}), with typed marks, adjustments or a deadline. "
                "Give this one its own --out, such as week2.csv. If it is the same one, give its "
                "whole download."
            )
        return EarlierRuns(entries, released)
    had_a_scale = earlier.book.system is not System.NONE and places.adjustments.exists()
    if had_a_scale and not settings.gradebook:
        raise ValueError(
            f"{places.adjustments} goes with the export from {earlier.book.system}, and "
            "its scale. Add --gradebook, as before."
        )
    return EarlierRuns(
        entries=[*entries, *earlier.entries],
        released=[*released, *earlier.released],
        released_to=earlier.released_to,
        submissions=[*earlier.absent, *earlier.submissions],
        rules=earlier.rules,
    )


def _class_in(
    download: Download, notebooks: Mapping[str, HandedInNotebook], settings: Settings
) -> tuple[Gradebook, list[Submission]]:
    """Return the gradebook, and a Submission for each notebook and each student's other files."""
    typed = {name: notebook.typed_number for name, notebook in notebooks.items()}
    if not settings.gradebook:
        book = Gradebook(System.NONE, [Student(name, number) for name, number in typed.items()])
    else:
        options = settings.assignment, settings.id_column, settings.encoding
        book = read_gradebook(settings.gradebook, typed, *options)
    others = dict.fromkeys([*download.other_files, *download.refused], "")
    uploads = match_files(book, typed | others)
    if not uploads.keys() & notebooks.keys():
        raise ValueError(
            f"No file, such as {next(iter(notebooks))!r}, has the id of a student in this export "
            f"from {book.system}. Use the download and the export of one assignment, keep the "
            "files' names, and turn off anonymous grading and group submission."
        )
    owners = {s.id: standard_form(s.number or s.id) for s in book.students if settings.gradebook}
    return book, [
        Submission(
            name,
            download.notebooks[name].saved if name in notebooks else 0,
            notebooks[name].content_hash if name in notebooks else "",
            upload := uploads.get(name),
            owners.get(upload.student, "") if upload else "",
            is_unopened=name in download.refused,
        )
        for name in typed | others
        if name in notebooks or name in uploads
    ]


def _is_the_same_assignment(
    earlier: GradingRecord,
    book: Gradebook,
    submissions: list[Submission],
    sheets: Mapping[str, Sheet],
) -> bool:
    """Return whether the earlier record is of the assignment that is being graded now.

    It must share a sheet. Then shared files decide, or the gradebook's column, or else whether this
    download is mostly from students of the same class who had handed in nothing before.
    """
    if earlier.sheets and sheets and not sheets.keys() & earlier.sheets:
        return False
    downloads, books = (earlier.submissions, submissions), (earlier.book, book)
    files = [{each.digest for each in download} - {""} for download in downloads]
    if files[0] & files[1] or any(book.system is System.NONE for book in books):
        return True
    if all(book.system in (System.CANVAS, System.BLACKBOARD) for book in books):
        return len({book.top[0][book.mark_column] for book in books}) == 1  # which has its id
    students = [{standard_form(each.number or each.id) for each in book.students} for book in books]
    before, here = ({each.owner for each in download} - {""} for download in downloads)
    return bool(students[0] & students[1]) and 2 * len(before & here) <= len(here)


def _rules(earlier: Rules, submissions: list[Submission], settings: Settings) -> Rules:
    """Return the rules for attempts and late work. An option not given keeps its earlier value."""
    penalty = earlier.late_penalty if settings.late_penalty is None else settings.late_penalty
    best = settings.attempt == "best" if settings.attempt else earlier.best
    rules = Rules(best, settings.due or earlier.due, penalty)
    has_times = any(each.upload and each.upload.time for each in submissions)
    if (settings.due or penalty) and not has_times:
        raise ValueError(
            "Nothing here says when each file was handed in, so no late rule can be applied. Give "
            "the export of Moodle or Blackboard. Or leave out --due, set --late-penalty 0, and "
            "take points off in the adjustments."
        )
    if penalty and not rules.due:
        raise ValueError("--late-penalty needs the deadline. Add --due.")
    return rules
