"""Build the record: which attempts count, the typed marks, and each student's total."""

from collections.abc import Mapping
from dataclasses import replace

from helpers.language import speaking
from regression_course.grading.gradebook.roster import Gradebook, System
from regression_course.grading.handed_in.identifier import HandedInNotebook
from regression_course.grading.record.attempts import (
    contenders,
    no_longer_there,
    sheets_attempted,
    sheets_of_the_assignment,
    with_ids,
    with_seats,
)
from regression_course.grading.record.inputs import RecordInputs
from regression_course.grading.record.migration import migrated, place_released
from regression_course.grading.record.model import GradingRecord, Submission, Total
from regression_course.grading.record.totals import total_of
from regression_course.grading.record.typed_marks import Opinions, mark_from, merged, opinions_in
from regression_course.grading.results import Result
from regression_course.tasks.model import Sheet


def assemble(
    inputs: RecordInputs,
    results: Mapping[str, list[Result]],
    notebooks: Mapping[str, HandedInNotebook],
    sheets: Mapping[str, Sheet],
    chosen: list[str],
) -> GradingRecord:
    """Return the record of the assignment, with each student's final mark.

    `results` has the automatic marks, by file name. `chosen` has the sheets named with --sheet.
    """
    history = inputs.history
    files = [replace(each, results=results.get(each.file, [])) for each in inputs.submissions]
    files = with_ids(files, history.submissions)
    files = with_seats(files, history.submissions)
    counting, doubt = _sheets_that_count(inputs.book, files, sheets, chosen)
    files = _with_contenders(inputs.book, files, counting, inputs.rules.best)

    released = merged(history.released)
    released_to = place_released(released, history.released_to, files, notebooks, sheets)
    entries = merged([*history.entries, *migrated(released, released_to)])
    opinions = opinions_in(entries)
    files = [_with_typed_marks(each, opinions, sheets) for each in files]

    return GradingRecord(
        book=inputs.book,
        rules=inputs.rules,
        method=inputs.method,
        submissions=files,
        absent=no_longer_there(files, history.submissions),
        entries=entries,
        released=released,
        released_to=released_to,
        sheets=counting,
        doubt=doubt,
        totals=[] if doubt else _totals(inputs, files, sheets, counting),
    )


def _by_student(book: Gradebook, files: list[Submission]) -> dict[str, list[Submission]]:
    """Return each student's files, by the student's id."""
    by_student: dict[str, list[Submission]] = {student.id: [] for student in book.students}
    for each in files:
        if each.upload:
            by_student[each.upload.student].append(each)
    return by_student


def _sheets_that_count(
    book: Gradebook, files: list[Submission], sheets: Mapping[str, Sheet], chosen: list[str]
) -> tuple[list[str], str]:
    """Return the sheets that make up the assignment, and a message if that is not clear."""
    if chosen:
        return list(dict.fromkeys(chosen)), ""
    if book.system is System.NONE:
        return list(sheets), ""
    try:
        return sheets_of_the_assignment(_by_student(book, files).values()) or list(sheets), ""
    except ValueError as error:
        return list(sheets), str(error)


def _with_contenders(
    book: Gradebook, files: list[Submission], counting: list[str], best: bool
) -> list[Submission]:
    """Return the files, each with the sheets for which it may be the attempt that counts."""
    # A file that matches no student may yet find its owner, and its marks then go along.
    contends_for = {
        each.file: [] if each.upload else sorted(sheets_attempted([each])) for each in files
    }
    for theirs in _by_student(book, files).values():
        for sheet in counting:
            for each in contenders(theirs, sheet, best):
                contends_for[each.file].append(sheet)
    return [replace(each, contends_for=contends_for[each.file]) for each in files]


def _with_typed_marks(
    file: Submission, opinions: Mapping[str, Opinions], sheets: Mapping[str, Sheet]
) -> Submission:
    """Return the file with the markers' marks for its write-ups added to its results."""
    results = []
    for result in file.results:
        with speaking(result.language):
            typed = {
                rubric.name: mark_from(
                    opinions.get(file.key(result.sheet, rubric.number), {}), rubric, result.language
                )
                for rubric in (sheets[result.sheet].write_ups if result.attempted else [])
            }
        results.append(replace(result, marks=result.marks | typed))
    return replace(file, results=results)


def _totals(
    inputs: RecordInputs, files: list[Submission], sheets: Mapping[str, Sheet], counting: list[str]
) -> list[Total]:
    """Return each student's total. With no gradebook, a file is marked out of its own sheets."""
    book, totals = inputs.book, []
    by_student = _by_student(book, files)
    for student in book.students:
        theirs = by_student[student.id]
        own = [result.sheet for each in theirs for result in each.results if result.marks]
        names = own if book.system is System.NONE else counting
        maxima = {name: sheets[name].maximum for name in names}
        adjustments = inputs.adjustments.get(student.id, [])
        totals.append(total_of(student, theirs, maxima, book.maximum, inputs.rules, adjustments))
    return totals
