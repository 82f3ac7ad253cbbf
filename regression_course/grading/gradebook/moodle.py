"""Moodle's grading worksheet, in the languages whose words we know."""

import re
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from regression_course.grading.gradebook.roster import Gradebook, Student, System, maximum_from
from regression_course.grading.gradebook.table_file import Table

CLOCK = re.compile(r"(\d\d?):(\d\d) ?([AP]M)?", re.IGNORECASE)
NO_GROUPS = (
    "Its files then have the ids of groups, which would be taken for students'. Grade it without "
    "--gradebook, and enter each group's mark from grades.csv."
)


class Words(NamedTuple):
    """Moodle's wording in one language: eleven column headings, then two words of a status."""

    identifier: str
    name: str
    number: str
    status: str
    group: str
    grade: str
    maximum: str
    scale: str
    graded_at: str
    handed_in_at: str
    due: str
    draft: str
    late: str


WORDS = {
    "en": "Identifier|Full name|ID number|Status|Group|Grade|Maximum grade|Scale|"
    "Last modified (grade)|Last modified (submission)|Due date|Draft|late",
    "zh": "标识符|全名|学号|状态|小组|成绩|最高分|量表|上次修改（评分）|上次修改|到期日期|草稿|迟",
    "de": "ID|Vollständiger Name|ID-Nummer|Status|Gruppe|Bewertung|Bestwertung|Skala|"
    "Zuletzt geändert (Bewertung)|Zuletzt geändert|Fälligkeitsdatum|Entwurf|zu spät",
    "fr": "Identifiant|Nom complet|Numéro d’identification|Statut|Groupe|Note|Note maximale|Barème|"
    "Dernière modification (note)|Dernière modification|Date limite|Brouillon|En retard",
    "es": "Identificador|Nombre completo|Número de ID|Estado|Grupo|Calificación|"
    "Calificación máxima|Escala|Última modificación (calificación)|Última modificación|"
    "Fecha de entrega|Borrador|después",
}


def language_of(table: Table) -> str | None:
    """Return the language of a Moodle worksheet, or None if the table is not one."""
    for language, text in WORDS.items():
        words = Words(*text.split("|"))
        if table.has(words.identifier, words.grade):
            return language
    return None


def read_worksheet(table: Table, language: str, downloaded: datetime) -> Gradebook:
    """Return the gradebook in a Moodle worksheet, with the students' times and due dates.

    Moodle skips an uploaded row whose mark has changed since the time in the row's "Last modified
    (grade)". It writes that time in the teacher's language and zone, but reads it as English in the
    server's zone. So the time goes back as `downloaded`, in a form that states its own zone.
    """
    words = Words(*WORDS[language].split("|"))
    if table.has(words.group):
        raise ValueError(f"This assignment is handed in by groups. {NO_GROUPS}")
    if table.has(words.scale):
        raise ValueError(
            "This assignment is marked on a scale, and Moodle would skip every number. Set its "
            "grade type to Point, and download the worksheet again."
        )
    # Any other column, and the comments above all, would be written back over Moodle's own.
    wanted = [words.identifier, words.name, words.number, words.grade, words.graded_at]
    kept = sorted(at for name in wanted if (at := table.find(name)) is not None)
    graded_at = table.column(words.graded_at)  # Moodle refuses an upload without it
    id_column, mark = table.column(words.identifier), table.column(words.grade)
    times = [
        at
        for at, heading in enumerate(table.header)
        if heading.startswith(words.handed_in_at) and at not in kept
    ]

    def student(row: list[str]) -> Student:
        status = table.cell(row, words.status)
        due = _moment(table.cell(row, words.due), language)
        cells = {at: row[at] for at in kept}
        if CLOCK.search(row[graded_at]):
            cells[graded_at] = downloaded.isoformat(timespec="seconds")
        return Student(
            re.sub(r"^\D*", "", row[id_column]),
            *(table.cell(row, words.number), table.cell(row, words.name)),
            cells=list(cells.values()),
            previous=row[mark],
            late=words.late in status,
            is_draft=status.startswith(words.draft),
            time=_moment(row[times[0]], language) if times else None,
            due=due and due.replace(second=59),  # as for --due, the whole minute is in time
            extension=_moment(status, language),
        )

    students, top = list(map(student, table.rows)), [[table.header[at] for at in kept]]
    maximum = maximum_from(table.rows[0][table.column(words.maximum)]) if students else None
    return Gradebook(System.MOODLE, students, top, kept.index(id_column), kept.index(mark), maximum)


def _moment(text: str, language: str) -> datetime | None:
    """Return the date and time in a text, or None if it has none.

    Moodle writes "Monday, 15 March 2027, 2:14 PM", or "2027年03月15日 星期一 14:14".
    """
    if not (clock := CLOCK.search(text)):
        return None
    from babel.dates import get_month_names  # slow, and only Moodle needs it

    date = text[: clock.start()].casefold()
    numbers = [int(number) for number in re.findall(r"\d+", date)]
    names = get_month_names(locale=language).items()
    months = [month for month, name in names if name.casefold() in re.findall(r"\w+", date)]
    hour = int(clock[1]) % 12 + 12 * (clock[3].upper() == "PM") if clock[3] else int(clock[1])
    with suppress(ValueError, IndexError):
        day, year = sorted(numbers[-2:])
        year, month, day = (year, months[-1], day) if months else numbers[-3:]
        return datetime(year, month, day, hour, int(clock[2]))
    return None
