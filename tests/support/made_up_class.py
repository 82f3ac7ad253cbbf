"""Made-up students, their lab reports, and the files that each system would make of them."""

import csv
import io
import json
import re
import zipfile
from datetime import datetime
from functools import cache

from helpers._course.shared.locations import in_edition
from tests.support.command import SAMPLE

TERM = "spring-27"
NAMES = ["Student Twin", "学生 甲", "Étudiante Deux", "Student Twin", "Студент Пять", "طالب ستة"]


def number_of(index):
    return f"00{271000 + index}"


def name_of(index):
    return NAMES[index] if index < len(NAMES) else f"Student {index:03}"


@cache
def _model(language):
    return (SAMPLE / in_edition("notebooks/solutions/lab_report.ipynb", language)).read_text(
        "utf-8"
    )


def report(number, *changes, term=TERM, language="en"):
    """The model report under this number, with pairs of (old text, new text) changed."""
    notebook, unused = json.loads(_model(language)), {old for old, _ in changes}
    for cell in notebook["cells"]:
        source = re.sub(r" *# (BEGIN|END) SOLUTION\n?", "", "".join(cell["source"]))
        source = source.replace('NUMBER = "model"', f'NUMBER = "{number}"')
        source = source.replace('CODE = "model"', f'CODE = "{term}"')
        for old, new in changes:
            unused -= {old} if old in source else set()
            source = source.replace(old, new)
        cell["source"] = source
    assert not unused
    return json.dumps(notebook)


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def as_csv(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def canvas_export(count):
    header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    return [
        [*header, "Quiz (77)", "Lab (78)", "Current Score"],
        [""] * 6 + ["Manual Posting", ""],
        ["    Points Possible", "", "", "", "", "5.00", "20.00", "(read only)"],
        *(
            [name_of(i), f"{500 + i}", number_of(i), f"u{i}", "A", "4", "", "80"]
            for i in range(count)
        ),
    ]


def canvas_name(index, file, upload=9000, late=False):
    name = re.sub(r"\W", "", name_of(index).lower())
    return f"{name}_{'LATE_' if late else ''}{500 + index}_{upload + index}_{file}"


def moodle_export(count):
    header = ["Identifier", "Full name", "ID number", "Status", "Grade", "Maximum grade"]
    rows = [[*header, "Last modified (submission)", "Last modified (grade)", "Feedback comments"]]
    for i in range(count):
        status = "Submitted for grading" + (" - 12 hours 1 min late" if i == 1 else "")
        student = [f"Participant {500 + i}", name_of(i), number_of(i)]
        rows.append(
            [*student, status, "", "20.00", moodle_time(16 if i == 1 else 10), "-", "- Good"]
        )
    return rows


def moodle_time(day):
    return f"{datetime(2027, 3, day):%A}, {day} March 2027, 12:00 PM"


def moodle_name(index, file, upload=None, late=None):
    return f"{name_of(index)}_{500 + index}_assignsubmission_file/{file}"


def blackboard_export(count):
    header = ["Last Name", "First Name", "Username", "Student ID", "Availability"]
    columns = ["Total [Total Pts: up to 25 Score] |1", "Quiz [Total Pts: 5 Score] |2"]
    return [
        [*header, *columns, "Lab [Total Pts: 20 Score] |3"],
        *(
            [
                *name_of(i).split()[::-1],
                number_of(i),
                number_of(i),
                "Yes",
                "4",
                "4",
                "Needs Grading",
            ]
            for i in range(count)
        ),
    ]


def blackboard_name(index, file, upload=9000, late=False):
    day = 15 + late if late else 10 + upload // 9000
    return f"Lab_1_{number_of(index)}_attempt_2027-03-{day}-12-00-00_{file}"


def roster_export(count):
    return [["No.", "Matric", "Name"], *([i + 1, number_of(i), name_of(i)] for i in range(count))]


def roster_name(index, file, upload=None, late=None):
    return f"1_{number_of(index)}{name_of(index)}/{file}"
