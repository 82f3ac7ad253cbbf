"""Where the course's files are, whatever the working directory."""

import os
from pathlib import Path

from helpers.language import ENGLISH

PACKAGE = Path(__file__).resolve().parents[2]
SETTINGS, START_PAGE = "course.toml", "notebooks/00_start_here.ipynb"
COURSE_VARIABLE = "REGRESSION_COURSE"  # by which a command tells the programs that it starts
CHECKS = "checks"  # the folder, beside the sheets, that holds their tasks
CHECKS_SUFFIX = ".tasks.json"
COURSE_CHECKS = f"notebooks/exercises/{CHECKS}"


def _installed() -> Path:
    """In a clone, notebooks/ and data/ stand beside this package. A wheel puts them in share/."""
    if not (PACKAGE.parent / "data" / "nine_points.csv").is_file():
        for folder in PACKAGE.parents:
            if (shared := folder / "share" / "regression-course").is_dir():
                return shared
    return PACKAGE.parent


INSTALLED = _installed()


def course_around(folder: Path) -> Path | None:
    """The nearest course that is this folder, or holds it."""
    for place in (folder, *folder.parents):
        if os.path.isfile(place / SETTINGS) or os.path.isfile(place / START_PAGE):
            return place
    return None


def course_in_use() -> Path:
    return Path(os.environ.get(COURSE_VARIABLE) or course_around(Path.cwd()) or INSTALLED)


def material(course: Path, name: str) -> Path:
    """The course's own file or folder of this name or, if it has none, the installed one."""
    return course / name if os.path.exists(course / name) else INSTALLED / name


def in_edition(name: str, language: str) -> str:
    """notebooks/zh/ mirrors notebooks/. `name` is a path from the course's top folder."""
    if language == ENGLISH:
        return name
    return name.replace("notebooks", f"notebooks/{language}", 1)


def checks_folders(here: Path, course: Path) -> list[Path]:
    """They stand beside the English sheets. The nearest copy comes first, and counts."""
    places = (".", "exercises", "../exercises", "../../exercises")
    nearby = [here / place / CHECKS for place in places]
    return [*nearby, course / COURSE_CHECKS, INSTALLED / COURSE_CHECKS]
