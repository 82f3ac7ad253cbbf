"""One mark for each student, from all that they handed in."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from regression_course.grading.gradebook.owners import Upload
from regression_course.grading.gradebook.roster import Gradebook, Student
from regression_course.grading.marks.scores import Result
from regression_course.grading.submissions import Download

SAME_TIME = 120  # seconds; files saved closer together than this were only copied in that order
STRAY, USUAL = 0.1, 0.5  # shares of the class


class State(StrEnum):
    MARKED = "marked"
    INCOMPLETE = "incomplete: write-ups are still to be marked"
    UNREADABLE = "not marked: a file could not be graded"
    NOTHING_COUNTS = "not marked: their files are blank, or not this assignment"
    MISSING = "missing"


@dataclass(frozen=True)
class Total:
    student: Student
    uploads: dict[str, Upload]
    counted: list[Result]
    state: State
    points: float
    maximum: float
    out_of: float

    @property
    def mark(self) -> str:
        """Blank, never zero, unless it is final."""
        if self.state is not State.MARKED:
            return ""
        return f"{round(self.points / self.maximum * self.out_of, 2):.10g}"

    @property
    def late(self) -> bool:
        return any(self.uploads[result.student].late for result in self.counted)


def sheets_of_the_assignment(results: list[Result], uploads: Mapping[str, Upload]) -> list[str]:
    """The commonest sheet, and those that most students hand in with it."""
    handed_in: dict[Student, set[str]] = {}
    for result in results:
        if result.attempted and result.student in uploads:
            handed_in.setdefault(uploads[result.student].student, set()).add(result.sheet)
    counts = Counter(sheet for sheets in handed_in.values() for sheet in sorted(sheets))
    if not counts:
        return sorted({result.sheet for result in results if result.marks})
    commonest = max(counts, key=counts.__getitem__)
    together = Counter(s for sheets in handed_in.values() if commonest in sheets for s in sheets)
    shares = {sheet: count / counts[commonest] for sheet, count in together.items()}
    if any(STRAY < share < USUAL for share in shares.values()):
        listed = ", ".join(f"{sheet} by {count}" for sheet, count in counts.most_common())
        raise ValueError(
            f"It is not clear which sheets make up the assignment. Handed in: {listed}. Grade "
            "again with --force, and with --sheet for each one that counts."
        )
    return sorted(sheet for sheet, share in shares.items() if share >= USUAL)


def totals_of(
    book: Gradebook,
    results: list[Result],
    uploads: Mapping[str, Upload],
    maxima: Mapping[str, float],
    download: Download,
    *,
    best: bool,
) -> list[Total]:
    """`maxima` has each sheet that counts."""
    saved = {name: file.saved for name, file in download.notebooks.items()}

    def when(name: str) -> tuple[float, float]:
        return uploads[name].order, saved.get(name, 0)

    def attempt_that_counts(attempts: list[Result]) -> Result:
        if not best:
            last = max(uploads[result.student].order for result in attempts)
            attempts = [result for result in attempts if uploads[result.student].order == last]
            newest = max(saved[result.student] for result in attempts)
            attempts = [r for r in attempts if saved[r.student] > newest - SAME_TIME]
        # One that is still to be marked may yet turn out to be the best.
        return max(attempts, key=lambda r: (not r.is_complete, (r.points or 0) / (r.maximum or 1)))

    totals = []
    for student in book.students:
        own = {name: upload for name, upload in uploads.items() if upload.student is student}
        theirs = [result for result in results if result.student in own]
        by_sheet = {s: [r for r in theirs if r.sheet == s and r.attempted] for s in maxima}
        counted = [attempt_that_counts(attempts) for attempts in by_sheet.values() if attempts]
        maximum = sum((dict(maxima) | {r.sheet: r.maximum or 0 for r in counted}).values())
        # A damaged file may be the missing sheet, or a later attempt.
        last = max((when(result.student) for result in counted), default=(0, 0))
        unread = [when(result.student) for result in theirs if result.is_unreadable]
        unread += [when(name) for name in download.refused if name in own]
        if unread and (len(counted) < len(maxima) or max(unread) > (last[0], last[1] + SAME_TIME)):
            state = State.UNREADABLE
        elif not counted:
            state = State.NOTHING_COUNTS if own else State.MISSING
        else:
            state = State.MARKED if all(r.is_complete for r in counted) else State.INCOMPLETE
        points = sum(result.points or 0 for result in counted)
        totals.append(Total(student, own, counted, state, points, maximum, book.maximum or maximum))
    return totals
