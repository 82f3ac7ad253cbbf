"""Load the bank from the files of drills, the course's and the instructor's own."""

from pathlib import Path

from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file

from regression_course.course import DRILLS_SUFFIX, Course
from regression_course.tasks.drills import Drill, bank_being_loaded
from regression_course.tasks.sheets import FOLDERS, run_declarations


def bank_files(course: Course) -> dict[Path, bool]:
    """And whether each is the course's, and so practised. An own folder's are kept for exams."""
    folders = [path / folder for path in course.own_sheets for folder in FOLDERS]
    own = [file for folder in folders for file in folder.glob(f"[!.]*{DRILLS_SUFFIX}")]
    files = {path.resolve(): False for path in own}
    files |= {path.resolve(): True for path in course.task_files(DRILLS_SUFFIX)}
    for path in files:
        if not path.name[:2].isdecimal():
            raise ValueError(f"Begin the name of {path} with its lesson's number, as in 04_.")
    return dict(sorted(files.items(), key=lambda file: file[0].name))


def load_bank(course: Course) -> list[Drill]:
    """For the lessons in use, in their order."""
    bank: dict[str, Drill] = {}
    for drill in (drill for file in bank_files(course).items() for drill in drills_in(*file)):
        if (other := bank.setdefault(drill.name, drill)) is not drill:
            raise ValueError(f"{other.path} and {drill.path} both have {drill.name}. Rename one.")
    in_use = course.numbers if course.lessons is None else course.lessons
    return [drill for drill in bank.values() if drill.lesson in in_use]


def drills_in(path: Path, practice: bool = True) -> list[Drill]:
    drills: list[Drill] = []
    run_declarations(path, bank_being_loaded, ({"path": path, "practice": practice}, drills))
    return drills


def figure_words_in(path: Path) -> list[str]:
    """Words that a drill draws or plots, which stand in N_("…") so that they can be translated."""
    return [str(found[1]) for found in extract_from_file("python", path, DEFAULT_KEYWORDS)]
