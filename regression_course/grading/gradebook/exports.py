"""Recognise and read a gradebook's export. docs/gradebooks.md says where each format comes from."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook

from helpers.lab.own_data import standard_form
from regression_course.grading.gradebook.roster import Gradebook, Student, System

MAX_BYTES = 20_000_000
CANVAS_ASSIGNMENT = re.compile(r"(.*) \(\d+\)")
BLACKBOARD_ASSIGNMENT = re.compile(r"(.*?) *\[Total Pts: ([\d.,]+)[^\]]*\] *\|.+", re.IGNORECASE)
ROUNDED_BY_EXCEL = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
NUMBER = ("student number", "student no", "student id", "id number", "学号", "number", "id", "no")
FULL_NAME = ("name", "full name", "student name", "student", "姓名")
NAME = (*FULL_NAME, "first name", "last name", "surname")


@dataclass
class Table:
    header: list[str]
    rows: list[list[str]]

    def find(self, *names: str) -> int | None:
        """The column of the first of these names that is there."""
        plain = [" ".join(re.findall(r"[^\W_]+", cell.casefold())) for cell in self.header]
        return next((plain.index(name) for name in names if name in plain), None)

    def has(self, *names: str) -> bool:
        return all(self.find(name) is not None for name in names)

    def column(self, *names: str) -> int:
        if (found := self.find(*names)) is None:
            raise ValueError(f"It has no column called {names[0]!r}. Export it again.")
        return found

    def cell(self, row: list[str], *names: str) -> str:
        return "" if (found := self.find(*names)) is None else row[found]

    def name(self, row: list[str]) -> str:
        parts = [
            self.cell(row, "first name", "firstname"),
            self.cell(row, "last name", "lastname", "surname"),
        ]
        return self.cell(row, *FULL_NAME) or " ".join(filter(None, parts))

    def number(self, row: list[str], *names: str) -> str:
        if ROUNDED_BY_EXCEL.fullmatch(number := self.cell(row, *names)):
            raise ValueError(
                f"Excel has rounded an id to {number}, so its last digits are lost. Export the "
                "file again, and do not save it from Excel."
            )
        return number


def read_gradebook(path: Path, assignment: str | None, encoding: str) -> Gradebook:
    try:
        for table in _possible_tables(path, encoding):
            if read := _reader_for(table):
                return _with_sound_ids(read(table, assignment))
        raise ValueError(
            "It is not an export that grade knows. Give Canvas's gradebook export, Moodle's "
            "grading worksheet or Blackboard's download, made with the site in English; or a "
            "table whose header has the columns 'number' and 'name'."
        )
    except (ValueError, csv.Error) as error:
        raise ValueError(f"{path}: {error}") from None


def _possible_tables(path: Path, encoding: str) -> Iterator[Table]:
    """With each separator, and each of the first rows as the header. Known names tell which."""
    if not path.is_file() or path.stat().st_size > MAX_BYTES:
        raise ValueError(f"There is no such file, or it is over {MAX_BYTES // 10**6} MB.")
    for cells in _grids(path, encoding):
        rows = [row for raw in cells if any(row := [cell.strip() for cell in raw])]
        for start, header in enumerate(rows[:10]):
            while not header[-1]:
                header = header[:-1]
            padding = [""] * len(header)
            yield Table(header, [(row + padding)[: len(header)] for row in rows[start + 1 :]])


def _grids(path: Path, encoding: str) -> Iterator[list[list[str]]]:
    try:
        if path.suffix.lower() == ".xlsx":
            book = CalamineWorkbook.from_path(str(path))
            sheet = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
            yield [[f"{c:.15g}" if type(c) is float else str(c) for c in row] for row in sheet]
            return
        text = path.read_bytes().decode(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError, CalamineError):
        raise ValueError(
            f'It is neither {encoding} text nor an xlsx workbook. Save it as "CSV UTF-8", or add '
            "--encoding: gbk or cp1252 for Excel's plain CSV, utf-16 for Blackboard's .xls."
        ) from None
    for separator in ",;\t":
        yield list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))


def _reader_for(table: Table) -> Callable[[Table, str | None], Gradebook] | None:
    if table.has("id", "section") and any(map(CANVAS_ASSIGNMENT.fullmatch, table.header)):
        return _canvas
    if table.has("identifier", "grade"):
        return _moodle
    if table.has("username") and any(map(BLACKBOARD_ASSIGNMENT.fullmatch, table.header)):
        return _blackboard
    if table.has("last downloaded from this course"):
        raise ValueError(
            "Moodle's gradebook export lacks the ids that are in the names of the files. In the "
            "assignment's settings, tick 'Offline grading worksheet', and download that instead."
        )
    is_roster = table.find(*NUMBER) is not None and table.find(*NAME) is not None
    return _roster if is_roster else None


def _canvas(table: Table, assignment: str | None) -> Gradebook:
    id_column, section = table.column("id"), table.column("section")
    mark = _chosen(table, CANVAS_ASSIGNMENT, assignment)
    kept = [*range(section + 1), mark]  # the other assignments must not be uploaded again
    points = next((row for row in table.rows if row[0].casefold() == "points possible"), None)
    if points is None:
        raise ValueError("Its row 'Points Possible' is gone. Export it again.")
    students = [
        Student(
            table.number(row, "id"),
            table.number(row, "sis user id"),
            table.name(row),
            _only(row, kept),
        )
        for row in table.rows
        if row[id_column]
    ]
    maximum = _maximum(points[mark])
    top = [list(_only(table.header, kept)), [*points[: section + 1], f"{maximum:g}"]]
    return Gradebook(System.CANVAS, top, students, id_column, len(kept) - 1, maximum)


def _moodle(table: Table, _assignment: str | None) -> Gradebook:
    """A worksheet is for one assignment."""
    id_column, most = table.column("identifier"), table.column("maximum grade")
    students = [
        Student(
            row[id_column].rpartition(" ")[2],
            table.number(row, "id number"),
            table.name(row),
            tuple(row),
            late=bool(re.search(r"\blate\b", table.cell(row, "status"), re.IGNORECASE)),
        )
        for row in table.rows
    ]
    maximum = _maximum(table.rows[0][most]) if table.rows else None
    mark = table.column("grade")
    return Gradebook(System.MOODLE, [table.header], students, id_column, mark, maximum)


def _blackboard(table: Table, assignment: str | None) -> Gradebook:
    username, mark = table.column("username"), _chosen(table, BLACKBOARD_ASSIGNMENT, assignment)
    kept = [*range(username + 1), mark]
    students = [
        Student(
            table.number(row, "username"),
            table.number(row, "student id") or row[username],
            table.name(row),
            _only(row, kept),
        )
        for row in table.rows
    ]
    heading = BLACKBOARD_ASSIGNMENT.fullmatch(table.header[mark])
    assert heading
    top = [list(_only(table.header, kept))]
    return Gradebook(
        System.BLACKBOARD, top, students, username, len(kept) - 1, _maximum(heading[2])
    )


def _roster(table: Table, assignment: str | None) -> Gradebook:
    pairs = [(table.number(row, *NUMBER), table.name(row)) for row in table.rows]
    students = [Student(number, number, name, (number, name, "")) for number, name in pairs]
    header = ["number", "name", assignment or "mark"]
    return Gradebook(System.ROSTER, [header], students, 0, 2, None)


def _only(row: list[str], columns: list[int]) -> tuple[str, ...]:
    return tuple(row[column] for column in columns)


def _chosen(table: Table, pattern: re.Pattern[str], wanted: str | None) -> int:
    found = {
        at: match for at, cell in enumerate(table.header) if (match := pattern.fullmatch(cell))
    }
    chosen = [
        at
        for at, match in found.items()
        if wanted is None or standard_form(wanted) in map(standard_form, (match[0], match[1]))
    ]
    if len(chosen) != 1:
        names = [match[1] for match in found.values()]
        choices = [m[1] if names.count(m[1]) == 1 else m[0] for m in found.values()]
        raise ValueError(
            f"Add --assignment with one of these names: {', '.join(map(repr, choices))}."
        )
    return chosen[0]


def _maximum(text: str) -> float:
    if not re.fullmatch(r"\d+([.,]\d{1,2}|\.\d+)?", text) or not float(text.replace(",", ".")):
        raise ValueError(
            f"The assignment's maximum is {text!r}. Give it a number of points above zero in the "
            "gradebook, and export again."
        )
    return float(text.replace(",", "."))


def _with_sound_ids(book: Gradebook) -> Gradebook:
    if not book.students:
        raise ValueError("It has no students. Export it again, with no filter.")
    counts = Counter(standard_form(student.id) for student in book.students)
    for student in book.students:
        if not student.id or counts[standard_form(student.id)] > 1:
            raise ValueError(f"{student.label} has no id, or shares it. Give each row its own.")
    return book
