"""Our grader, confined, against nbgrader: one job each, on the same answers to sheet 3.

Also its memory, and how much sooner it grades an unchanged class again.
"""

import csv
import re
import subprocess
import sys
import tempfile
import time
import zipfile
from functools import partial
from pathlib import Path
from statistics import median

import nbformat
import psutil
from nbformat import NotebookNode

from benchmarks.timing import seconds
from helpers._course.shared.locations import INSTALLED
from regression_course.tasks.blank_sheet import CHOICE

CLASS_SIZE, WHOLE_CLASS = 100, 180
NBGRADER = "nbgrader==0.9.6"
SOLUTION = INSTALLED / "notebooks/solutions/03_exercises.ipynb"
GRADE = [str(Path(sys.executable).with_name("regression-course")), "grade", "--jobs=1"]


def main() -> None:
    against_nbgrader()
    memory()
    again()


def against_nbgrader() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run = partial(subprocess.run, cwd=folder, check=True, capture_output=True)
        nbgrader = _install_nbgrader(folder / "venv")
        _write(_with_test_cells(nbformat.read(SOLUTION, 4)), folder / "source/sheet/3.ipynb")
        run([*nbgrader, "generate_assignment", "sheet"])
        released = nbformat.read(folder / "release/sheet/3.ipynb", 4)
        for number in range(CLASS_SIZE):
            _write(_answered(released, number), folder / f"submitted/s{number}/sheet/3.ipynb")

        ours = seconds(partial(run, [*GRADE, "submitted", "--out=ours.csv"]))
        theirs = seconds(partial(run, [*nbgrader, "autograde", "sheet"]))
        run([*nbgrader, "export", "--to=theirs.csv"])
        our_marks = {
            r["submission"].split("/")[0]: float(r["total"]) for r in _rows(folder / "ours.csv")
        }
        their_marks = {r["student_id"]: float(r["score"]) for r in _rows(folder / "theirs.csv")}
    assert our_marks == their_marks and set(our_marks.values()) == {3, 5}
    print(
        f"grade {CLASS_SIZE} submissions: {ours:.1f} s against nbgrader's {theirs:.0f} s, "
        f"{theirs / ours:.1f}×, with the same marks  (target: 30×)"
    )


def memory() -> None:
    solution = nbformat.read(SOLUTION, 4)
    for size in (100, 1000):
        with tempfile.TemporaryDirectory() as name:
            for number in range(size):
                _write(_answered(solution, number), Path(name, f"in/{number}.ipynb"))
            quiet = subprocess.DEVNULL
            peak, started = 0, time.perf_counter()
            with psutil.Popen([*GRADE, "in"], cwd=name, stdout=quiet, stderr=quiet) as grader:
                while grader.poll() is None:
                    peak = max(peak, grader.memory_info().rss)
                    time.sleep(0.05)
            assert grader.returncode == 0
        elapsed = time.perf_counter() - started
        print(f"grade {size} submissions: {elapsed:.1f} s, the grader's peak {peak / 1e6:.0f} MB")


def again() -> None:
    """Grade a class, and then the same download again, which must give the same reports."""
    for path in (SOLUTION, SOLUTION.with_name("lab_report.ipynb")):
        model = path.read_text("utf-8").replace(" SOLUTION", "")
        with tempfile.TemporaryDirectory() as name:
            folder, numbers = Path(name), range(271000, 271000 + WHOLE_CLASS)
            with zipfile.ZipFile(folder / "in.zip", "w", zipfile.ZIP_DEFLATED) as download:
                for number in numbers:  # no two files are the same, and every fifth has a mistake
                    work = model.replace(r"NUMBER = \"model", rf"NUMBER = \"{number}")
                    work = work.replace("import numpy as np", f"import numpy as np  # {number}")
                    if number % 5 == 0:
                        work = work.replace("A @ theta - y", "y - A @ theta")
                    download.writestr(f"{number}.ipynb", work)
            rows = ["number,name", *(f"{number},Student {number}" for number in numbers)]
            (folder / "class.csv").write_text("\n".join(rows), "utf-8")
            words = [*GRADE, "in.zip", "--gradebook=class.csv", "--jobs=2"]
            run = partial(subprocess.run, words, cwd=folder, check=True, capture_output=True)
            first, reports = seconds(run), _reports_in(folder)
            later = median(seconds(run) for _ in range(5))
            assert _reports_in(folder) == reports
        print(
            f"grade {WHOLE_CLASS} × {path.stem} again: {later:.2f} s against {first:.1f} s, "
            f"{first / later:.1f}×, with the same reports  (target: under 1 s, and 10×)"
        )


def _reports_in(folder: Path) -> dict[str, bytes]:
    """All but the record and the zip file of letters, which hold the time of the run."""
    paths = [*folder.glob("grades*.*"), *folder.glob("grades-feedback/*")]
    return {path.name: path.read_bytes() for path in paths if path.suffix not in (".json", ".zip")}


def _install_nbgrader(venv: Path) -> list[str]:
    """In an environment of its own, since it would add its menus to the course's JupyterLab."""
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    python = str(venv / "bin/python")
    install = [python, "-m", "pip", "install", "-r", "requirements.txt", NBGRADER]
    subprocess.run(install, cwd=INSTALLED, check=True, capture_output=True)
    return ["env", f"PATH={venv / 'bin'}:/usr/bin:/bin", "nbgrader"]


def _with_test_cells(solution: NotebookNode) -> NotebookNode:
    """nbgrader's form: each check moves to a cell of its own, as an assertion worth one point."""
    cells = []
    for cell in _without_questions(solution).cells:
        cells.append(cell)
        if found := re.search(r"^check\((\w+)\)", cell.source, re.MULTILINE):
            cell.source = cell.source[: found.start()]
            test = nbformat.v4.new_code_cell(f"assert {found[0]}.passed")
            common = {"schema_version": 3, "locked": False, "task": False}
            cell.metadata.nbgrader = common | {
                "grade_id": found[1],
                "solution": True,
                "grade": False,
            }
            test.metadata.nbgrader = common | {
                "grade_id": f"test_{found[1]}",
                "solution": False,
                "grade": True,
                "points": 1,
            }
            cells.append(test)
    solution.cells = cells
    return solution


def _without_questions(sheet: NotebookNode) -> NotebookNode:
    """The comparison is of running code, and a concept question runs none."""
    sheet.cells = [cell for cell in sheet.cells if not CHOICE.search(cell.source)]
    return sheet


def _answered(sheet: NotebookNode, number: int) -> NotebookNode:
    """Every fifth student has the gradient's sign wrong, which also costs them descend."""
    answers = {cell.id: cell.source for cell in nbformat.read(SOLUTION, 4).cells}
    answered = nbformat.reads(nbformat.writes(sheet), 4)
    for cell in answered.cells:
        if cell.source.startswith("def "):
            answer = (
                answers[cell.id]
                if "check(" in cell.source
                else answers[cell.id].split("\ncheck(")[0]
            )
            cell.source = re.sub(r" *# (BEGIN|END) SOLUTION\n", "", answer)
            if number % 5 == 0:
                cell.source = cell.source.replace("A @ theta - y", "y - A @ theta")
    return answered


def _write(notebook: NotebookNode, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


if __name__ == "__main__":
    main()
