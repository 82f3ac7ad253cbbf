"""Recognise and read a gradebook's export. docs/reference/grading.md names the formats' sources."""

import re
from collections.abc import Collection, Mapping
from datetime import UTC, datetime
from pathlib import Path

from helpers._course.checking.own_draws import standard_form
from regression_course.grading.gradebook import moodle
from regression_course.grading.gradebook.plain_roster import NAME, name_in, read_roster
from regression_course.grading.gradebook.roster import Gradebook, Student, System, maximum_from
from regression_course.grading.gradebook.table_file import Table, errors_in, possible_tables

CANVAS_ASSIGNMENT = re.compile(r"(.*) \(\d+\)")
BLACKBOARD_ASSIGNMENT = re.compile(r"(.*?) *\[Total Pts: ([\d.,]+) *([^\]]*)\] *\|.+", re.I)
CANVAS_POINTS = re.compile(r"-?[\d.,]*|EX|EXCUSED|N/A", re.IGNORECASE)
OTHER_ENCODINGS = (
    ", or add --encoding: gbk or cp1252 for Excel's plain CSV, utf-16 for Blackboard's"
)


def read_gradebook(
    path: Path,
    files: Mapping[str, str],
    assignment: str | None = None,
    id_column: str | None = None,
    encoding: str = "utf-8",
) -> Gradebook:
    """Read the export of Canvas, Moodle or Blackboard, or a plain roster.

    `files` maps each notebook's name to the student number that is typed in it.
    """
    with errors_in(path):
        tables = list(possible_tables(path, encoding, OTHER_ENCODINGS))
        saved = datetime.fromtimestamp(path.stat().st_mtime, UTC)
        for table in tables:
            if book := _from_a_system(table, assignment, files, saved):
                return book
        for table in tables:
            if table.find(*NAME) is not None and len(table.header) > 1:
                return read_roster(table, assignment, id_column, files)
        raise ValueError(
            "It is not an export that grade knows. Give Canvas's gradebook export, Moodle's "
            "grading worksheet or Blackboard's download, made with the site in English; or a "
            "table whose header has columns such as 'number' and 'name'."
        )


def _from_a_system(
    table: Table, assignment: str | None, files: Collection[str], saved: datetime
) -> Gradebook | None:
    """Read the table as the export of Canvas, Moodle or Blackboard, or return None if it is not."""
    if table.has("id", "section") and any(map(CANVAS_ASSIGNMENT.fullmatch, table.header)):
        return _canvas(table, assignment)
    if language := moodle.language_of(table):
        return moodle.read_worksheet(table, language, saved)
    if table.has("username") and any("[Total Pts:" in cell for cell in table.header):
        return _blackboard(table, assignment, files)
    if table.has("last downloaded from this course"):
        raise ValueError(
            "Moodle's gradebook export lacks the ids that are in the names of the files. In the "
            "assignment's settings, tick 'Offline grading worksheet', and download that instead."
        )
    return None


def _canvas(table: Table, assignment: str | None) -> Gradebook:
    id_column, section = table.column("id"), table.column("section")
    mark = _chosen(table, CANVAS_ASSIGNMENT, assignment)[0]
    kept = [*range(section + 1), mark]  # the other assignments must not be uploaded again
    points = next((row for row in table.rows if row[0].casefold() == "points possible"), None)
    if points is None:
        raise ValueError("Its row 'Points Possible' is gone. Export it again.")
    students = [
        Student(
            *(row[id_column], table.cell(row, "sis user id"), name_in(table, row)),
            cells=[row[at] for at in kept],
            previous=row[mark],
        )
        for row in table.rows
        if row[id_column]
    ]
    if other := next((s.previous for s in students if not CANVAS_POINTS.fullmatch(s.previous)), ""):
        raise ValueError(
            f"{table.header[mark]} holds {other!r}, so it is not marked in points. Set its "
            "'Display Grade as' to Points, and export again."
        )
    maximum = maximum_from(points[mark])
    top = [[table.header[at] for at in kept], [*points[: section + 1], f"{maximum:g}"]]
    return Gradebook(System.CANVAS, students, top, id_column, len(kept) - 1, maximum)


def _blackboard(table: Table, assignment: str | None, files: Collection[str]) -> Gradebook:
    username = table.column("username")
    mark, heading = _chosen(table, BLACKBOARD_ASSIGNMENT, assignment)
    if heading[3].casefold() not in ("", "score"):
        raise ValueError(
            f"{heading[1]} is shown as {heading[3]}, so points would be misread. Set its Primary "
            "Display to Score, and download again."
        )
    titles = [found[1] for cell in table.header if (found := BLACKBOARD_ASSIGNMENT.fullmatch(cell))]
    fitting = [title for title in titles if all(f"/{title}_" in f"/{name}" for name in files)]
    if files and fitting and heading[1] not in fitting:
        raise ValueError(
            f"The files are named after {fitting[0]!r}, and not {heading[1]!r}. Correct "
            "--assignment."
        )
    kept = [*range(username + 1), mark]
    students = [
        Student(
            *(row[username], table.cell(row, "student id") or row[username], name_in(table, row)),
            cells=[row[at] for at in kept],
            # Where there is no mark, it exports words such as "Needs Grading".
            previous=re.sub(r"^(Needs Grading|In Progress)\(?|\)$", "", row[mark]),
        )
        for row in table.rows
    ]
    top, maximum = [[table.header[at] for at in kept]], maximum_from(heading[2])
    return Gradebook(System.BLACKBOARD, students, top, username, len(kept) - 1, maximum)


def _chosen(
    table: Table, pattern: re.Pattern[str], wanted: str | None
) -> tuple[int, re.Match[str]]:
    """Return the index of the assignment's column, and the match of `pattern` on its heading."""
    found = [(at, m) for at, cell in enumerate(table.header) if (m := pattern.fullmatch(cell))]
    if not found:
        raise ValueError("It has no column that marks can go into. Export the assignment's too.")
    chosen = [
        (at, match)
        for at, match in found
        if wanted is None or standard_form(wanted) in map(standard_form, (match[0], match[1]))
    ]
    if len(chosen) != 1:
        names = [match[1] for _at, match in found]
        choices = [m[1] if names.count(m[1]) == 1 else m[0] for _at, m in found]
        raise ValueError(
            f"Add --assignment with one of these names: {', '.join(map(repr, choices))}."
        )
    return chosen[0]
