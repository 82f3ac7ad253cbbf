"""Decide what the assignment is, and refuse to add another one to its record.

An assignment is its sheets and, where the export has one, its column in the gradebook. The first
run records them, and every later run is compared with them.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from regression_course.grading.gradebook.roster import Gradebook, System
from regression_course.grading.record.attempts import sheets_attempted
from regression_course.grading.record.model import GradingRecord, Submission
from regression_course.grading.results import Status

STRAY, USUAL = 0.1, 0.5  # shares of the class
# What stays in a column's heading when the assignment is renamed, or gets another maximum.
COLUMN_ID = {System.CANVAS: re.compile(r"\(\d+\)$"), System.BLACKBOARD: re.compile(r"\|[^|]+$")}


class AnotherAssignment(ValueError):
    """The record at --out is not that of the assignment which is being graded."""

    def __init__(self, recorded: str, given: str, otherwise: str = "") -> None:
        super().__init__(
            f"This --out has the record of another assignment ({recorded}), and this one is "
            f"{given}. Nothing was changed. Give each assignment its own --out, such as week2.csv. "
            f"{otherwise}"
        )


def require_same_column(earlier: Gradebook, book: Gradebook) -> None:
    """Raise AnotherAssignment unless the marks would go to where the earlier ones went."""
    if earlier.system in (System.NONE, System.ROSTER):
        return
    if book.system is not earlier.system:
        raise AnotherAssignment(f"in {earlier.system}", f"from {book.system}")
    if book.system is System.MOODLE:  # which gives the participants new ids in each assignment
        if not {each.id for each in earlier.students} & {each.id for each in book.students}:
            otherwise = "If it is the same one, download the worksheet for all participants."
            raise AnotherAssignment("in Moodle", "of other participants' ids", otherwise)
    elif len({COLUMN_ID[book.system].findall(each.heading)[0] for each in (earlier, book)}) > 1:
        raise AnotherAssignment(earlier.heading, book.heading)


def require_same_sheets(earlier: GradingRecord, named: Collection[str]) -> None:
    """Raise AnotherAssignment if --sheet has named other sheets than the record's."""
    if named and earlier.sheets and not earlier.doubt and set(named) != set(earlier.sheets):
        otherwise = "Do that too if the first run had the wrong sheets."
        raise AnotherAssignment(_listed(earlier.sheets), _listed(named), otherwise)


def require_among(recorded: list[str], handed_in: Collection[str]) -> None:
    """Raise AnotherAssignment if a download is for any sheet that the record's is not.

    It may be for fewer, since a late student may have done only a part of the work.
    """
    if not set(handed_in) <= set(recorded):
        options = " ".join(f"--sheet {sheet}" for sheet in recorded)
        otherwise = f"If these files were handed in for that assignment, add {options}."
        raise AnotherAssignment(_listed(recorded), _listed(handed_in), otherwise)


def sheets_handed_in(
    system: System, by_student: Iterable[list[Submission]]
) -> tuple[list[str], str]:
    """Return the sheets that these files were handed in for, and a message if that is not clear.

    They are the commonest sheet, and those that most students hand in with it. With no gradebook,
    nothing says which files are one student's, so they are those that are nearly as common.
    """
    handed_in = list(map(_sheets_of, by_student))
    counts = Counter(sheet for sheets in handed_in for sheet in sorted(sheets))
    most = max(counts.values(), default=0)
    if system is System.NONE:
        return sorted(sheet for sheet in counts if counts[sheet] > USUAL * most), ""
    commonest = {sheet for sheet in counts if counts[sheet] == most}
    first = min(commonest, default="")
    together = Counter(sheet for sheets in handed_in if first in sheets for sheet in sheets)
    usual = {sheet for sheet, count in together.items() if count >= USUAL * most}
    if commonest <= usual and not any(STRAY < n / most < USUAL for n in together.values()):
        return sorted(usual), ""
    listed = ", ".join(f"{sheet} by {count}" for sheet, count in counts.most_common())
    return sorted(usual | commonest), (
        f"It is not clear which sheets make up the assignment. Handed in: {listed}. Grade again, "
        "with --sheet for each one that counts."
    )


def _sheets_of(files: list[Submission]) -> set[str]:
    """Return the sheets with a student's real work or, failing that, those that were not run."""
    not_run = (Status.OTHER_SHEET, Status.UNKNOWN_SHEET)
    return sheets_attempted(files) or {
        result.sheet for each in files for result in each.results if result.status in not_run
    }


def _listed(sheets: Collection[str]) -> str:
    return " + ".join(sorted(sheets))
