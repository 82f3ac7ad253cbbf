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
    """Return the folder with notebooks/ and data/: the clone's top, or a wheel's share/."""
    if not (PACKAGE.parent / "data" / "nine_points.csv").is_file():
        for folder in PACKAGE.parents:
            if (shared := folder / "share" / "regression-course").is_dir():
                return shared
    return PACKAGE.parent


INSTALLED = _installed()


def course_around(folder: Path) -> Path | None:
    """Return the nearest course that is this folder or holds it, or None."""
    for place in (folder, *folder.parents):
        if os.path.isfile(place / SETTINGS) or os.path.isfile(place / START_PAGE):
            return place
    return None


def course_in_use() -> Path:
    """Return the course that a command has named, or the one around us, or the installed one."""
    return Path(os.environ.get(COURSE_VARIABLE) or course_around(Path.cwd()) or INSTALLED)


def material(course: Path, name: str) -> Path:
    """Return the course's own file or folder of this name, or else the installed one."""
    return course / name if os.path.exists(course / name) else INSTALLED / name


def in_edition(name: str, language: str) -> str:
    """Return a notebook's path in one language's edition. Both paths start at the top folder."""
    if language == ENGLISH:
        return name
    return name.replace("notebooks", f"notebooks/{language}", 1)


def checks_folders(here: Path, course: Path) -> list[Path]:
    """Return the folders that may hold checks files, the nearest first."""
    places = (".", "exercises", "../exercises", "../../exercises")
    nearby = [here / place / CHECKS for place in places]
    return [*nearby, course / COURSE_CHECKS, INSTALLED / COURSE_CHECKS]
