"""Build the record: which attempts count, the typed marks, and each student's total."""

from collections.abc import Mapping
from dataclasses import replace

from helpers.language import speaking
from regression_course.grading.gradebook.roster import Gradebook, System
from regression_course.grading.record.appeals import require_applied, with_appeals, with_full_names
from regression_course.grading.record.assignment import require_among, sheets_handed_in
from regression_course.grading.record.attempts import (
    contenders,
    no_longer_there,
    sheets_attempted,
    successors,
    with_ids,
    with_seats,
)
from regression_course.grading.record.history import with_history
from regression_course.grading.record.inputs import RecordInputs
from regression_course.grading.record.migration import migrated, place_released
from regression_course.grading.record.model import Adjustment, GradingRecord, Submission, Total
from regression_course.grading.record.split_work import with_the_marked_file_named
from regression_course.grading.record.totals import total_of
from regression_course.grading.record.typed_marks import Opinions, mark_from, merged, opinions_in
from regression_course.grading.results import Result
from regression_course.tasks.model import Sheet


def assemble(
    inputs: RecordInputs,
    results: Mapping[str, list[Result]],
    sheets: Mapping[str, Sheet],
    keys: dict[str, str],
) -> GradingRecord:
    """Return the record of the assignment, with each student's final mark.

    `results` has the automatic marks by file name, and `keys` what each answer now accepts.
    """
    book, earlier = inputs.files.book, inputs.earlier
    seen_before = [*earlier.absent, *earlier.submissions]
    files = [replace(each, results=results.get(each.file, [])) for each in inputs.files.submissions]
    files = with_seats(with_ids(files, seen_before), seen_before)
    assigned, doubt = _sheets_of_the_assignment(inputs, files, sheets)
    is_open = book.system is System.NONE or doubt or not assigned
    counting = list(sheets) if is_open else assigned
    files = _with_contenders(book, files, counting, inputs.rules.best)

    released = merged([*inputs.released, *earlier.released])
    notebooks = inputs.files.notebooks
    released_to = place_released(released, earlier.released_to, files, notebooks, sheets)
    entries = merged([*inputs.entries, *earlier.entries, *migrated(released, released_to)])
    opinions = opinions_in(entries)
    absent = no_longer_there(files, seen_before)
    files = [_with_typed_marks(each, opinions, sheets) for each in files]
    files = _with_loose_marks_flagged(files, absent, opinions, {each.id for each in seen_before})

    adjustments = (
        {} if doubt else with_full_names(inputs.adjustments, [sheets[n] for n in counting])
    )
    files = [
        with_appeals(each, adjustments.get(each.upload.student, [])) if each.upload else each
        for each in files
    ]
    totals = [] if doubt else _totals(inputs, files, sheets, counting, adjustments)
    by_student = _by_student(book, files)
    told = {
        each.file: each
        for total in totals
        if len(theirs := by_student[total.student.id]) > 1
        for each in with_the_marked_file_named(theirs, total)
    }
    record = GradingRecord(
        book=book,
        rules=inputs.rules,
        method=inputs.method,
        submissions=[told.get(each.file, each) for each in files],
        absent=absent,
        entries=entries,
        released=released,
        released_to=released_to,
        sheets=assigned,
        doubt=doubt,
        totals=totals,
        options=inputs.options,
        keys=keys,
    )
    return with_history(record, earlier)


def _by_student(book: Gradebook, files: list[Submission]) -> dict[str, list[Submission]]:
    """Return each student's files, by the student's id."""
    by_student: dict[str, list[Submission]] = {student.id: [] for student in book.students}
    for each in files:
        if each.upload:
            by_student[each.upload.student].append(each)
    return by_student


def _sheets_of_the_assignment(
    inputs: RecordInputs, files: list[Submission], sheets: Mapping[str, Sheet]
) -> tuple[list[str], str]:
    """Return the sheets that make up the assignment, and a message if that is not yet clear.

    Raise ValueError if new files have come for other sheets than those in the record.
    """
    book, earlier = inputs.files.book, inputs.earlier
    if inputs.named:
        return list(inputs.named), ""
    # While it is in doubt, the assignment may be any of the sheets that were handed in.
    possible = sorted(
        {*earlier.sheets, *sheets_attempted(earlier.submissions if earlier.doubt else [])}
    )
    known, carried = (
        {e.id for e in [*earlier.absent, *earlier.submissions]},
        {*inputs.files.carried},
    )
    if possible and any(each.id not in known for each in files):
        download = [
            each
            for each in files
            if each.file not in carried
            if each.id not in known or any(result.sheet in possible for result in each.results)
        ]  # a stray that is in the record already says nothing about this download
        require_among(
            possible, sheets_handed_in(book.system, _by_student(book, download).values())[0]
        )
    if earlier.sheets and not earlier.doubt:
        return earlier.sheets, ""
    handed_in, doubt = sheets_handed_in(book.system, _by_student(book, files).values())
    if (unknown := set(handed_in) - set(sheets)) and book.system is not System.NONE:
        doubt = f"The class handed in {min(unknown)}, which is unknown. Give it with --tasks."
    return handed_in, doubt


def _with_contenders(
    book: Gradebook, files: list[Submission], counting: list[str], best: bool
) -> list[Submission]:
    """Return the files, each with the sheets for which it may be the attempt that counts."""
    # A file that matches no student may yet find its owner, and its marks then go along.
    contends_for = {
        each.file: [] if each.upload else sorted(sheets_attempted([each]).intersection(counting))
        for each in files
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
        marks = dict(result.marks)
        for rubric in sheets[result.sheet].write_ups if result.attempted else []:
            said = opinions.get(file.key(result.sheet, rubric.number), {})
            with speaking(result.language):
                typed = mark_from(said, rubric, result.language)
            is_written = rubric.name in marks and marks[rubric.name].attempted
            marks[rubric.name] = replace(typed, attempted=is_written)
        results.append(replace(result, marks=marks))
    return replace(file, results=results)


def _with_loose_marks_flagged(
    files: list[Submission],
    absent: list[Submission],
    opinions: Mapping[str, Opinions],
    known: set[str],
) -> list[Submission]:
    """Flag the new files of which any could be a marked file that has been renamed."""
    marked = {key.partition(" ")[0] for key in opinions} - {each.id for each in files}
    new, flags = [each for each in files if each.id not in known], {}
    for old in (old for old in absent if old.id in marked):
        for each in successors(old, new):
            flags[each.file] = (
                f"is one of several copies of {old.file}, which had typed marks. Give the "
                "original that name again, and it gets them back"
            )
    return [
        replace(
            each, results=[replace(r, flags=[*r.flags, flags[each.file]]) for r in each.results]
        )
        if each.file in flags
        else each
        for each in files
    ]


def _totals(
    inputs: RecordInputs,
    files: list[Submission],
    sheets: Mapping[str, Sheet],
    counting: list[str],
    adjustments: Mapping[str, list[Adjustment]],
) -> list[Total]:
    """Return each student's total. With no gradebook, a file is marked out of its own sheets."""
    book, totals = inputs.files.book, []
    by_student = _by_student(book, files)
    for student in book.students:
        theirs = by_student[student.id]
        own = [result.sheet for each in theirs for result in each.results if result.marks]
        names = own if book.system is System.NONE else counting
        maxima = {name: sheets[name].maximum for name in names}
        rows = adjustments.get(student.id, [])
        totals.append(total_of(student, theirs, maxima, book.maximum, inputs.rules, rows))
        require_applied(totals[-1])
    return totals
