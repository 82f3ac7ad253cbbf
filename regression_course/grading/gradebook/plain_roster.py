"""Read a plain roster: any table of names and ids. The files' names show the column of ids."""

from collections.abc import Mapping

from helpers._course.checking.own_draws import standard_form
from regression_course.grading.gradebook.owners import match_by_number
from regression_course.grading.gradebook.roster import Gradebook, Student, System, require_whole
from regression_course.grading.gradebook.table_file import Table

NUMBER = (
    "student number",
    "student no",
    "student id",
    "id number",
    "学号",
    "学号/工号",
    "sid",
    "OrgDefinedId",
    "number",
    "id",
)
FULL_NAME = ("name", "full name", "student name", "student", "姓名", "学生姓名")
FIRST_NAME, LAST_NAME = ("first name", "firstname"), ("last name", "lastname", "surname")
NAME = (*FULL_NAME, *FIRST_NAME, *LAST_NAME)


def name_in(table: Table, row: list[str]) -> str:
    parts = [table.cell(row, *FIRST_NAME), table.cell(row, *LAST_NAME)]
    return table.cell(row, *FULL_NAME) or " ".join(filter(None, parts))


def read_roster(
    table: Table, assignment: str | None, id_column: str | None, files: Mapping[str, str]
) -> Gradebook:
    """Return the gradebook in a plain roster.

    `files` maps each notebook's name to the student number that is typed in it.
    """
    # Brightspace starts each id with #, to keep Excel from it.
    table = Table(table.header, [[cell.removeprefix("#") for cell in row] for row in table.rows])
    at = _id_column(table, files) if id_column is None else table.find(id_column)
    if at is None:
        raise ValueError(f"It has no column {id_column!r}. They are {', '.join(table.header)}.")
    number = table.find(*NUMBER)
    number = at if number is None or _only_counts(table, number) else number
    students = [
        Student(row[at], row[number], name := name_in(table, row), [row[at], name, ""])
        for row in table.rows
        if row[at]  # staff have none
    ]
    return Gradebook(System.ROSTER, students, [["number", "name", assignment or "mark"]], 0, 2)


def _id_column(table: Table, files: Mapping[str, str]) -> int:
    """Return the column whose values match the most files. Raise ValueError if that is unclear."""
    names = {table.find(name) for name in NAME}
    columns = [
        at
        for at in range(len(table.header))
        if at not in names and (at == table.find(*NUMBER) or _could_be_ids(table, at))
    ]
    # One that counts 1, 2, 3 would be borne out by any file that is called "1_…".
    with_digits = [at for at in columns if any(c.isdigit() for row in table.rows for c in row[at])]
    if not all(_only_counts(table, at) for at in with_digits):
        columns = [at for at in columns if not _only_counts(table, at)]
    owners = {at: _owners(table, at, files) for at in columns}
    best = max(columns, key=lambda at: len(owners[at]), default=0)
    if not owners.get(best):
        require_whole(cell for row in table.rows for cell in row)
        raise ValueError(
            f"No file, such as {next(iter(files))!r}, has a student's id in its name. Put the ids "
            f"into the files' names, or give --id-column with one of: {', '.join(table.header)}."
        )
    rivals = [at for at in columns if not owners[at].items() <= owners[best].items()]
    if rivals:
        raise ValueError(
            f"The files' names fit both {table.header[best]!r} and {table.header[rivals[0]]!r}, "
            "and not for the same students. Say which is the id, with --id-column."
        )
    return best


def _owners(table: Table, column: int, files: Mapping[str, str]) -> dict[str, int]:
    """Return the row that each file would belong to, if this column held the ids."""
    rows = {standard_form(row[column]): at for at, row in enumerate(table.rows) if row[column]}
    return {file: rows[standard_form(id)] for file, id, _how in match_by_number(files, rows)}


def _could_be_ids(table: Table, column: int) -> bool:
    """Return whether most values in a column differ, and none is an email address."""
    cells = {row[column] for row in table.rows} - {""}
    return 2 * len(cells) > len(table.rows) and not any("@" in cell for cell in cells)


def _only_counts(table: Table, column: int) -> bool:
    """Return whether a column only numbers the rows: 1, 2, 3 and so on."""
    cells = [row[column].removesuffix(".") for row in table.rows if row[column]]
    small = [c for c in cells if c.isdecimal() and int(c[:20]) <= max(2 * len(cells), 100)]
    return 2 * len(small) >= len(cells)  # not all, since a last row may say "Total"
