"""The gradebook's part in one run of the grader."""

from dataclasses import dataclass
from datetime import datetime

from helpers._setup.safe_files import write_csv
from regression_course.grading.gradebook.owners import match_files
from regression_course.grading.gradebook.roster import Gradebook, System
from regression_course.grading.gradebook.totals import sheets_of_the_assignment, totals_of
from regression_course.grading.gradebook.uploads import (
    HOW_TO_UPLOAD,
    sections_for_summary,
    student_rows,
    write_feedback,
    write_import,
)
from regression_course.grading.marks.scores import Result
from regression_course.grading.reports.places import Places
from regression_course.grading.submissions import Download


@dataclass(frozen=True)
class Rules:
    book: Gradebook
    best: bool = False  # the best attempt counts, and not the latest
    due: datetime | None = None

    def __post_init__(self) -> None:
        if self.due and self.book.system is not System.BLACKBOARD:
            raise ValueError(
                "--due is for Blackboard, whose files alone have a time. Leave it out."
            )


def require_matching(rules: Rules, download: Download) -> None:
    """Before grading, so that nobody waits to learn that two files do not belong together."""
    system, names = rules.book.system, list(download.notebooks)
    if system is not System.ROSTER and not match_files(rules.book, names, {}, None):
        raise ValueError(
            f"No file, such as {names[0]!r}, has the id of a student in this export from {system}. "
            "Use the download and the export of one assignment, keep the files' names, and turn "
            "off anonymous grading and group submission."
        )


class RoundTrip:
    def __init__(self, rules: Rules, download: Download, results: list[Result]) -> None:
        self.rules, self.download = rules, download
        typed = {result.student: result.lab.number for result in results if result.lab}
        names = [*download.notebooks, *download.other_files, *download.refused]
        self.uploads = match_files(rules.book, names, typed, rules.due)

    def write(
        self, results: list[Result], chosen: dict[str, float], drafts: Places
    ) -> dict[str, list[str]]:
        """Gives sections for the summary. `chosen` has the maximum of each sheet that was named."""
        book = self.rules.book
        unmatched = [name for name in self.download.notebooks if name not in self.uploads]
        sections = {"Matching nobody in the gradebook:": unmatched}
        try:
            sheets = list(chosen) or sheets_of_the_assignment(results, self.uploads)
        except ValueError as error:
            return sections | {f"{drafts.upload.name} was not written:": [str(error)]}
        maxima = {
            sheet: max((r.maximum or 0 for r in results if r.sheet == sheet), default=0)
            or chosen[sheet]
            for sheet in sheets
        }
        totals = totals_of(book, results, self.uploads, maxima, self.download, best=self.rules.best)
        write_import(drafts.upload, book, totals)
        write_feedback(drafts.feedback_archive, book, totals)
        write_csv(drafts.students, student_rows(totals))

        counted = {id(result) for total in totals for result in total.counted}
        names = {"marks": drafts.upload.name, "feedback": drafts.feedback_archive.name}
        marked = sum(bool(total.mark) for total in totals)
        sections["Not counted, being another attempt or another sheet:"] = [
            result.student
            for result in results
            if result.attempted and result.student in self.uploads and id(result) not in counted
        ]
        sections |= sections_for_summary(totals, sheets)
        sections[f"For {book.system}:"] = [
            f"{marked} of {len(totals)} students have a mark, for {' + '.join(sheets)}.",
            HOW_TO_UPLOAD[book.system].format(**names),
        ]
        return sections
