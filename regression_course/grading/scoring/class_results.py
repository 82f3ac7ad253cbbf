"""Turn what was observed in each notebook into marks and flags, with the whole class in view."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from statistics import mode
from typing import NamedTuple

from helpers._course.checking.own_draws import standard_form
from helpers.language import ENGLISH, _, speaking
from regression_course.cache import digest_of
from regression_course.grading.gradebook.owners import Upload
from regression_course.grading.gradebook.roster import Gradebook, System
from regression_course.grading.handed_in.identifier import HandedInNotebook
from regression_course.grading.handed_in.written import answers_in, number_as_handed_out
from regression_course.grading.kept import Kept
from regression_course.grading.results import Mark, Result, Status
from regression_course.grading.sandbox.limits import GraderFailure, NotFinished
from regression_course.grading.scoring.classmates import Author, Classmates
from regression_course.grading.scoring.copies import Copy, find_copies
from regression_course.grading.scoring.examiner import RunOutcome
from regression_course.grading.scoring.numbers import Correctness, Judged, NumberJudge, mark_for
from regression_course.grading.scoring.observations import Observations
from regression_course.grading.scoring.observer import Observed, Recorded
from regression_course.tasks.model import Sheet
from regression_course.tasks.numbers import Working


class Evidence(NamedTuple):
    """What the marking page shows beside a result's write-ups: its numbers, and copied passages."""

    numbers: dict[str, Judged]
    copies: dict[str, list[Copy]]  # by the write-up's number


@dataclass(frozen=True)
class Work:
    """One file's answers to one sheet."""

    notebook: HandedInNotebook
    author: Author
    seen: Observed
    report: Recorded
    words: dict[str, str]  # of each write-up
    attempted: bool
    written: list[str]  # the numbers of the write-ups that have an answer
    as_handed_out: dict[str, str]  # each write-up's number in this copy


@dataclass(frozen=True)
class ClassResults:
    """The automatic marks of the whole class, and what the marking page shows beside them."""

    results: dict[str, list[Result]]  # by file name, with one for each sheet that the file answers
    evidence: dict[str, dict[str, Evidence]]  # by file name, and then by sheet
    version: str  # a hash of all that these were worked out from


def score_class(
    notebooks: Mapping[str, HandedInNotebook],
    observed: Observations,
    book: Gradebook,
    uploads: Mapping[str, Upload],
    sheets: Mapping[str, Sheet],
    term: str,
    kept: Kept,
) -> ClassResults:
    """Return every notebook's automatic marks and flags. Write-ups are left for a marker."""
    students = book.students if book.system is not System.NONE else []
    roster = {student.id: Author(student.label, student.number) for student in students}
    authors = {
        n: roster.get(uploads[n].student if n in uploads else "", Author(n)) for n in notebooks
    }
    files = [[n, each.file_hash, each.status, each.sheets] for n, each in notebooks.items()]
    wording = [
        [sorted(s.wording.lines), s.wording.cells, s.wording.pictures, list(map(vars, s.write_ups))]
        for s in sheets.values()
    ]
    older = [each.is_before_questions for each in notebooks.values()]
    version = digest_of(["scored", observed.version, files, older, authors, roster, wording, term])

    def work() -> ClassResults:
        everyone = list(roster.values())
        return ClassResults(
            *_scored(notebooks, observed.outcomes, authors, everyone, sheets, term), version
        )

    return kept.once(version, ClassResults, work)


def _scored(
    notebooks: Mapping[str, HandedInNotebook],
    outcomes: Mapping[str, RunOutcome],
    authors: Mapping[str, Author],
    roster: list[Author],
    sheets: Mapping[str, Sheet],
    term: str,
) -> tuple[dict[str, list[Result]], dict[str, dict[str, Evidence]]]:
    """Return the results and the evidence, as ClassResults holds them."""
    # A file that could not be read is answered in the language of most of the class.
    usual = mode([each.language for each in notebooks.values() if each.language] or [ENGLISH])
    results: dict[str, list[Result]] = {file: [] for file in notebooks}
    works: dict[str, list[Work]] = {}
    for file, notebook in notebooks.items():
        outcome = outcomes.get(file)
        if not isinstance(outcome, list):
            results[file].append(_ungraded(notebook, outcome, usual))
            continue
        for name, seen in zip(notebook.sheets, outcome, strict=True):
            works.setdefault(name, []).append(_work(notebook, authors[file], sheets[name], seen))

    evidence: dict[str, dict[str, Evidence]] = {}
    for name in sorted(works):
        sheet, real = sheets[name], [work for work in works[name] if work.attempted]
        _require_the_same_numbers(sheet, real)
        copies = _copies_by_file(sheet, real)
        reports = [(work.author, work.report) for work in real]
        classmates = Classmates(sheet, reports, roster, term)
        for work in works[name]:
            file = work.notebook.name
            with speaking(work.notebook.language or ENGLISH):
                result, shown = _result_of(work, sheet, classmates, copies.get(file, {}))
            results[file].append(result)
            evidence.setdefault(file, {})[name] = shown
    return results, evidence


def _ungraded(notebook: HandedInNotebook, outcome: RunOutcome | None, language: str) -> Result:
    """Return the result, with no marks, of a notebook that was not run or did not finish."""
    result = Result(
        notebook.name, notebook.status, "".join(notebook.sheets[:1]), notebook.language or language
    )
    if isinstance(outcome, GraderFailure):
        return replace(result, status=Status.OUR_TROUBLE, flags=[str(outcome)])
    return (
        replace(result, status=Status.NOT_FINISHED) if isinstance(outcome, NotFinished) else result
    )


def _work(notebook: HandedInNotebook, author: Author, sheet: Sheet, seen: Observed) -> Work:
    """Gather one notebook's answers to one sheet, and decide whether it is a real attempt."""
    answers = answers_in(notebook.contents().cells, sheet) if sheet.write_ups else {}
    words = {number: "\n\n".join(answer.under.words) for number, answer in answers.items()}
    own = [r for r in seen.reports if standard_form(r.number) == standard_form(author.number)]
    reports = [*(report for report in own if report.given and report.number), *seen.reports]
    report = reports[0] if reports else _nothing_recorded(sheet)
    has_answers = any(mark.attempted for mark in seen.marks.values()) or bool(report.given)
    # Only a copy that is plainly blank is kept from the markers.
    is_blank = all(r.number in answers and answers[r.number].is_blank for r in sheet.write_ups)
    is_ours = notebook.has_solution_delimiters and "solutions" in notebook.name.split("/")[1:-1]
    numbers = {rubric.number: number_as_handed_out(rubric, answers) for rubric in sheet.write_ups}
    return Work(
        notebook,
        author,
        seen,
        report,
        words,
        (has_answers or not is_blank) and not is_ours,
        [number for number, answer in answers.items() if not answer.is_blank],
        numbers,
    )


def _nothing_recorded(sheet: Sheet) -> Recorded:
    """Return a report in which every number of the sheet is missing."""
    if not sheet.numbers:
        return Recorded("", "", {})
    return Recorded("", "", NumberJudge(sheet, Working(sheet, "", ""), {}, {}, []).judged)


def _require_the_same_numbers(sheet: Sheet, works: list[Work]) -> None:
    """Raise ValueError if the write-ups have been renumbered since the sheet was handed out.

    Answers and typed marks are found by a write-up's number.
    """
    for number in (rubric.number for rubric in sheet.write_ups if works):
        if (theirs := mode(work.as_handed_out[number] for work in works)) != number:
            raise ValueError(
                f"Write-up {number} of {sheet.name} is write-up {theirs} in what was handed in. "
                "Give it that number again, even if it leaves a gap, and run refresh."
            )


def _copies_by_file(sheet: Sheet, works: list[Work]) -> dict[str, dict[str, list[Copy]]]:
    """Return the copied passages, by file name and then by the write-up's number."""
    copies: dict[str, dict[str, list[Copy]]] = {}
    for rubric in sheet.write_ups:
        answers = {w.notebook.name: (w.author.label, w.words.get(rubric.number, "")) for w in works}
        for file, found in find_copies(answers, rubric.models, sheet.wording.lines).items():
            copies.setdefault(file, {})[rubric.number] = found
    return copies


def _result_of(
    work: Work, sheet: Sheet, classmates: Classmates, copies: dict[str, list[Copy]]
) -> tuple[Result, Evidence]:
    """Return the result of one notebook on one sheet, and the evidence for its markers."""
    notebook, seen, report = work.notebook, work.seen, work.report
    numbers, flags = report.numbers, list[str]()
    if sheet.is_personal and work.attempted:
        numbers, flags = classmates.review(work.author, report)
    marks = seen.marks | {each.name: mark_for(each, numbers[each.name]) for each in sheet.numbers}
    if sheet.is_personal and not (report.number and report.term):  # practice data is anybody's
        words = _("{task}: no points, since the student number or the term code is empty.")
        marks |= {n: replace(marks[n], points=0, words=words.format(task=n)) for n in numbers}

    if any(set(each.rests_on) & set(seen.unexplained) for each in numbers.values()):
        flags.append("numbers were accepted from a function whose fault is unknown")
    missing = [name for name, each in numbers.items() if each.correctness is Correctness.MISSING]
    if missing and work.attempted:
        flags.append(f"records no {', '.join(missing)} when run from the top")
    if any(mark.points != mark.maximum for mark in marks.values()):
        flags += [f"a limit may have cost points: {stop}" for stop in seen.stops]
    if notebook.has_solution_delimiters:
        flags.append("has the markers of the solution notebook")
    if notebook.is_before_questions and any(task.is_question for task in sheet.tasks):
        flags.append("has none of the questions: it may be an older copy of the sheet")
    flags += [*seen.flags, *_copy_flags(copies)]

    for rubric in sheet.write_ups:  # a blank copy, as from a zipped folder, needs no marker
        words = _("{task}: not attempted.").format(task=rubric.name)
        points = None if work.attempted else 0
        is_written = rubric.number in work.written
        marks[rubric.name] = Mark(points, rubric.points, words, attempted=is_written)
    language = notebook.language or ENGLISH
    result = Result(
        notebook.name,
        notebook.status,
        sheet.name,
        language,
        marks,
        seen.notes,
        flags,
        work.attempted,
    )
    return result, Evidence(numbers, copies)


def _copy_flags(copies: Mapping[str, list[Copy]]) -> list[str]:
    """Return one flag for each source that the write-ups share passages with."""
    by_source: dict[str, list[str]] = {}
    for number, found in copies.items():
        for source in dict.fromkeys(copy.source for copy in found):
            by_source.setdefault(source, []).append(number)
    return [
        f"shares passages with {who} in write-up {', '.join(n)}" for who, n in by_source.items()
    ]
