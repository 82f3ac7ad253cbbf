"""Load the question bank: all the drills of the course, and of the instructor's own folders."""

from pathlib import Path

from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file

from regression_course.course import DRILLS_SUFFIX, Course
from regression_course.tasks.drills import Drill, bank_being_loaded
from regression_course.tasks.sheets import FOLDERS, run_declarations


def bank_files(course: Course) -> dict[Path, bool]:
    """Return each file of drills, with whether students may practise its drills by default.

    They may practise the course's drills. Those in an instructor's own folder are kept for exams.
    """
    folders = [path / folder for path in course.own_sheets for folder in FOLDERS]
    own = [file for folder in folders for file in folder.glob(f"[!.]*{DRILLS_SUFFIX}")]
    files = {path.resolve(): False for path in own}
    files |= {path.resolve(): True for path in course.task_files(DRILLS_SUFFIX)}
    for path in files:
        if not path.name[:2].isdecimal():
            raise ValueError(f"Begin the name of {path} with its lesson's number, as in 04_.")
    return dict(sorted(files.items(), key=lambda file: file[0].name))


def load_bank(course: Course) -> list[Drill]:
    """Return the drills of the lessons in use, in the order of the lessons."""
    bank: dict[str, Drill] = {}
    for drill in (drill for file in bank_files(course).items() for drill in drills_in(*file)):
        if (other := bank.setdefault(drill.name, drill)) is not drill:
            raise ValueError(f"{other.path} and {drill.path} both have {drill.name}. Rename one.")
    in_use = course.numbers if course.lessons is None else course.lessons
    return [drill for drill in bank.values() if drill.lesson in in_use]


def drills_in(path: Path, practice: bool = True) -> list[Drill]:
    """Run a file of drills, and return the drills that it declares."""
    drills: list[Drill] = []
    run_declarations(path, bank_being_loaded, ({"path": path, "practice": practice}, drills))
    return drills


def figure_words_in(path: Path) -> list[str]:
    """Return the texts that a file of drills wraps in N_ to have them translated.

    These are the words that its drills draw at random, or put in a figure.
    """
    return [str(found[1]) for found in extract_from_file("python", path, DEFAULT_KEYWORDS)]
