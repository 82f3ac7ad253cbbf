"""Complete each lab report's result: its numbers, its write-ups, and what looks copied."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache

from helpers.checking.findings import Kind
from helpers.lab.own_data import own_data, standard_form
from helpers.lab.write_ups import WriteUp
from helpers.language import ENGLISH, N_, _, speaking
from regression_course.grading.gradebook.roster import Student
from regression_course.grading.lab_report.numbers import (
    TELLING,
    Grade,
    OwnResults,
    agree,
    grade_numbers,
    right_numbers,
)
from regression_course.grading.lab_report.typed_marks import Rubric, Typed, key_of
from regression_course.grading.marks.scores import LabWork, Result, Score, Standing

ON_A_NUMBER = {
    Grade.RIGHT: N_("{name}: {given:.5g} is right."),
    Grade.FOLLOWS: N_(
        "{name}: this follows from your earlier work, so it earns its point. "
        "The right value is {right:.5g}."
    ),
    Grade.WRONG: N_("{name}: you gave {given:.5g}. For your data it is {right:.5g}."),
    Grade.MISSING: N_("{name}: no finite number was recorded when we ran your cells from the top."),
}


@dataclass(frozen=True)
class Answer:
    """One write-up, as the marking page shows it."""

    key: str
    rubric: Rubric
    author: str  # with the file's name, and any flags
    write_up: WriteUp | None  # None if its heading is gone
    numbers: list[tuple[str, float | None, float, Grade]]  # the name, given and right


@cache
def _right_for(number: str, term: str) -> dict[str, float]:
    return right_numbers(own_data(number, term))


class Assessor:
    def __init__(
        self,
        reports: list[Result],
        owners: Mapping[str, Student],
        roster: list[Student],
        rubrics: list[Rubric],
        typed: Mapping[str, Typed],
        term: str,
    ) -> None:
        """`owners` has the student of each file that a gradebook could place."""
        self.owners, self.rubrics, self.typed = owners, rubrics, typed
        self.answers: list[Answer] = []
        works = [(report, report.lab) for report in reports if report.lab and report.attempted]
        terms = Counter(standard_form(work.term) for _report, work in works if work.term)
        self.term = standard_form(term) or max(terms, key=terms.__getitem__, default="")
        self.registered = {standard_form(s.number): s.label for s in roster if s.number}
        # A gradebook's numbers may be of another kind than those that students know.
        in_use = [standard_form(work.number) in self.registered for _report, work in works]
        self.has_their_numbers = 2 * sum(in_use) > len(in_use)
        # Who has used each number. The roster settles whose it is, where it can.
        self.users: dict[str, list[str]] = {}
        for report, work in works:
            users = self.users.setdefault(standard_form(work.number), [])
            if self._author(report) not in users:
                users.append(self._author(report))

    def complete(self, report: Result) -> Result:
        with speaking(report.language or ENGLISH):
            return self._completed(report)

    def _completed(self, report: Result) -> Result:
        work = report.lab
        assert work
        number, term = self._number_to_mark_by(report, work), work.term or self.term
        right = _right_for(standard_form(number), standard_form(term))
        is_own = standard_form(number) == standard_form(work.number)
        own = _fair_results(report, work) if is_own else OwnResults()
        grades = grade_numbers(own_data(number, term), work.numbers, own)
        scores, notes = {}, []
        # Numbers that follow from somebody else's are no slip, and practice data is anybody's.
        sources = list(self._sources(work, right, self._author(report)))
        if not (work.number and work.term):
            notes.append(
                _("The student number or the term code is empty, so the numbers earn nothing.")
            )
        for name, grade in grades.items():
            if grade is Grade.FOLLOWS and (sources or not is_own):
                grades[name] = grade = Grade.WRONG
            earns = bool(work.number and work.term) and grade in (Grade.RIGHT, Grade.FOLLOWS)
            scores[name] = Score(float(earns), 1)
            values = {"given": work.numbers.get(name), "right": right[name]}
            notes.append(_(ON_A_NUMBER[grade]).format(name=name, **values))

        flags = [*self._flags(report, work), *(f"has the numbers of {who}" for who in sources)]
        follows_a_function = Grade.FOLLOWS in grades.values() and (own.line or own.thetas)
        if follows_a_function and _has_unexplained_fault(report):
            flags.append("numbers were accepted from a function whose fault is unknown")
        if report.attempted and (missing := [n for n in grades if grades[n] is Grade.MISSING]):
            flags.append(f"records no {', '.join(missing)} when run from the top")

        numbers = [(name, work.numbers.get(name), right[name], grades[name]) for name in grades]
        about = "; ".join(dict.fromkeys([self._author(report), report.student, *flags]))
        for rubric in self.rubrics:
            write_up = _with_words_in_the_brief(work.write_ups.get(rubric.number), rubric)
            writer = self._writer(report, work) if write_up else report.student
            key = key_of(writer, rubric.number, write_up or WriteUp("", [], [], []))
            if report.attempted:  # a blank copy, as from a zipped folder, needs no marker
                self.answers.append(Answer(key, rubric, about, write_up, numbers))
            typed = self.typed.get(key) if report.attempted else Typed(0, "", 0)
            scores[rubric.column], note = _typed_score(rubric, typed)
            notes.append(note)
        return replace(report, scores=scores, notes=[*report.notes, *notes], flags=flags)

    def _writer(self, report: Result, work: LabWork) -> str:
        """The student number, which outlasts a file's name, unless that may be somebody else's."""
        number, owner = standard_form(work.number), self.owners.get(report.student)
        is_theirs = owner and standard_form(owner.number) == number
        return (
            number
            if number and (is_theirs or len(self.users.get(number, [])) == 1)
            else report.student
        )

    def _author(self, report: Result) -> str:
        owner = self.owners.get(report.student)
        return owner.label if owner else report.student

    def _number_to_mark_by(self, report: Result, work: LabWork) -> str:
        """A mistyped number still gave data of one's own. A classmate's did not."""
        owner = self.owners.get(report.student)
        is_someones = standard_form(work.number) in self.registered or not work.number
        return owner.number if owner and owner.number and is_someones else work.number

    def _flags(self, report: Result, work: LabWork) -> Iterator[str]:
        number, author = standard_form(work.number), self._author(report)
        owner = self.owners.get(report.student)
        if not report.attempted:
            return
        if not (work.number and work.term):
            yield "has no student number or no term code"
            return
        if standard_form(work.term) != self.term:
            yield f"has the term code {work.term!r}, and the class's is {self.term!r}"
        if owner and standard_form(owner.number) == number:
            return
        if owner and number in self.registered:
            yield f"has the student number of {self.registered[number]}"
        elif others := [user for user in self.users[number] if user != author]:
            yield f"has the same student number as {', '.join(others)}"
        elif owner and self.has_their_numbers:
            yield f"has the student number {work.number!r}, which is not in the gradebook"

    def _sources(self, work: LabWork, right: dict[str, float], author: str) -> Iterator[str]:
        """The classmates whose data explains this report's wrong numbers."""
        given = work.numbers
        wrong = [n for n in TELLING if given.get(n) is not None and not agree(given[n], right[n])]
        everyone = {number: users[0] for number, users in self.users.items()} | self.registered
        for number, who in everyone.items() if len(wrong) >= 2 else []:
            theirs = _right_for(number, self.term)
            if number and who != author and sum(agree(given[n], theirs[n]) for n in wrong) >= 2:
                yield who


def _fair_results(report: Result, work: LabWork) -> OwnResults:
    """Only a real attempt has results to follow from: `return 0, 0` has not."""

    def is_a_slip(task: str) -> bool:
        mark = report.marks.get(task)
        is_fixed = mark and any(finding.kind is Kind.SAME_RESULT for finding in mark.findings)
        return bool(mark and mark.standing in (Standing.WRONG, Standing.RAISED) and not is_fixed)

    return OwnResults(
        work.line if is_a_slip("least_squares_line") else [],
        work.thetas if is_a_slip("descent_path") else {},
    )


def _has_unexplained_fault(report: Result) -> bool:
    slips = {Kind.KNOWN_MISTAKE, Kind.FACTOR, Kind.REGROUPED, Kind.ROUNDED}
    wrong = [m for m in report.marks.values() if m.standing in (Standing.WRONG, Standing.RAISED)]
    return any(not slips & {finding.kind for finding in mark.findings} for mark in wrong)


def _with_words_in_the_brief(write_up: WriteUp | None, rubric: Rubric) -> WriteUp | None:
    """Some editors let a student type into the question's own cell."""
    if write_up is None:
        return None
    added = "\n".join(line for line in write_up.brief.splitlines() if line not in rubric.lines)
    return write_up._replace(words=[added, *write_up.words]) if added else write_up


def _typed_score(rubric: Rubric, typed: Typed | None) -> tuple[Score, str]:
    if typed is None or typed.points is None or not 0 <= typed.points <= rubric.points:
        note = _("Write-up {number}: not marked yet.").format(number=rubric.number)
        return Score(None, rubric.points), note
    note = _("Write-up {number}: {points:g} of {maximum:g}.").format(
        number=rubric.number, points=typed.points, maximum=rubric.points
    )
    return Score(typed.points, rubric.points), f"{note}\n{typed.comment}".strip()
