"""Fill in the record: which attempts count, the typed marks, and each student's total."""

from collections.abc import Mapping
from dataclasses import replace

from helpers.language import speaking
from regression_course.grading.gradebook.roster import System
from regression_course.grading.handed_in.identifier import Paper
from regression_course.grading.record.attempts import (
    contenders,
    recognise,
    sheets_attempted,
    sheets_of_the_assignment,
)
from regression_course.grading.record.migration import migrated
from regression_course.grading.record.model import Adjustment, Record, Submission
from regression_course.grading.record.totals import total_of
from regression_course.grading.record.typed_marks import mark_from, merged, opinions_in
from regression_course.tasks.model import Sheet


def assemble(
    record: Record,
    papers: Mapping[str, Paper],
    sheets: Mapping[str, Sheet],
    adjustments: Mapping[str, list[Adjustment]],
) -> None:
    """It comes with the automatic marks, any named sheets, and all earlier files as absent."""
    record.absent = recognise(record.submissions, record.absent)
    by_student: dict[str, list[Submission]] = {student.id: [] for student in record.book.students}
    for each in record.submissions:
        if each.upload:
            by_student[each.upload.student].append(each)
        else:  # it may yet find its owner, and its marks then go along
            each.contends_for = sorted(sheets_attempted([each]))
    has_gradebook = record.book.system is not System.NONE
    if not record.sheets:
        try:
            usual = sheets_of_the_assignment(by_student.values()) if has_gradebook else []
            record.sheets = usual or list(sheets)
        except ValueError as error:
            record.sheets, record.doubt = list(sheets), str(error)
    for files in by_student.values():
        for sheet in record.sheets:
            for each in contenders(files, sheet, record.rules.best):
                each.contends_for.append(sheet)

    record.released = merged(record.released)
    record.entries = merged([*record.entries, *migrated(record, papers, sheets)])
    _enter_typed_marks(record, sheets)
    for student in [] if record.doubt else record.book.students:
        files = by_student[student.id]
        own = [result.sheet for each in files for result in each.results if result.marks]
        maxima = {name: sheets[name].maximum for name in (record.sheets if has_gradebook else own)}
        theirs = adjustments.get(student.id, [])
        record.totals.append(
            total_of(student, files, maxima, record.book.maximum, record.rules, theirs)
        )


def _enter_typed_marks(record: Record, sheets: Mapping[str, Sheet]) -> None:
    opinions = opinions_in(record.entries)
    for each in record.submissions:
        for at, result in enumerate(each.results):
            with speaking(result.language):
                typed = {
                    rubric.name: mark_from(
                        opinions.get(each.key(result.sheet, rubric.number), {}),
                        rubric,
                        result.language,
                    )
                    for rubric in (sheets[result.sheet].write_ups if result.attempted else [])
                }
            each.results[at] = replace(result, marks=result.marks | typed)
