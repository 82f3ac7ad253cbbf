"""The lab report's part in one run of the grader."""

from pathlib import Path

from regression_course.course import Course
from regression_course.grading.gradebook.round_trip import RoundTrip
from regression_course.grading.lab_report.assessor import Assessor
from regression_course.grading.lab_report.marking_page import marking_page
from regression_course.grading.lab_report.typed_marks import Typed, rubrics_in
from regression_course.grading.marks.scores import Result
from regression_course.grading.reports.places import Places, write_text


def complete_reports(
    course: Course,
    results: list[Result],
    model_report: Path,
    trip: RoundTrip | None,
    typed: dict[str, Typed],
    drafts: Places,
) -> tuple[list[Result], dict[str, list[str]]]:
    """Write the marking page. Gives the completed results, and a section for the summary."""
    owners = {name: upload.student for name, upload in trip.uploads.items()} if trip else {}
    roster = trip.rules.book.students if trip else []
    assessor = Assessor(results, owners, roster, rubrics_in(model_report), typed, course.term)
    results = [assessor.complete(result) if result.lab else result for result in results]
    write_text(drafts.marking_page, marking_page(assessor.answers, typed, drafts.typed_marks))

    waiting = sum(score.points is None for result in results for score in result.scores.values())
    lines = [f"{waiting} write-ups are still to be marked, in {drafts.marking_page.name}."]
    if unused := len(typed.keys() - {answer.key for answer in assessor.answers}):
        lines.append(
            f"{unused} typed marks are kept but not used: their answers changed or are gone."
        )
    return results, {"Lab reports:": lines}
