"""Find a course, and read its settings. Every command asks the Course where its files are."""

import os
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from helpers._course.checking.lookup import read_checks
from helpers._course.shared.file_record import FileRecord
from helpers._course.shared.locations import (
    CHECKS_SUFFIX,
    COURSE_CHECKS,
    INSTALLED,
    SETTINGS,
    START_PAGE,
    course_around,
    in_edition,
    material,
)
from helpers.language import CHINESE, ENGLISH, LANGUAGES, N_

FORMAT = 1
EDITION, SOLUTIONS = f"notebooks/{CHINESE}", "notebooks/solutions"
TASKS_SUFFIX, DRILLS_SUFFIX = "_tasks.py", "_drills.py"
# `exam` puts this in every file that it writes, and `handout` refuses any file that contains it.
EXAM_LABEL = b"regression-course exam, format"  # in every file of an exam, of any format
NUMBERED = re.compile(r"(\d\d)_.*(?:\.ipynb|\.tasks\.json|\.json\.gz|tasks\.py|drills\.py)")
LESSON = re.compile(r"notebooks/\d\d_(?!.*-(new|Copy)\d*\.).*")
CONFLICT_MARKER = re.compile(rb"^(<{7}|>{7}) ", re.MULTILINE)  # as Git leaves it in a text file
KINDS = {"format": int, "title": str, "editions": list, "lessons": str, "own_sheets": list}
KINDS |= {"graded": list, "graded_hints": bool, "term": str}


@dataclass(frozen=True)
class Course:
    """A course's top folder, with its settings from course.toml and the command line."""

    root: Path
    title: str = N_("The Linear Regression Course")
    editions: list[str] = field(default_factory=lambda: [ENGLISH])
    lessons: list[int] | None = None  # those in use, unless all are
    own_sheets: list[Path] = field(default_factory=list)
    graded: list[str] = field(default_factory=list)  # sheets, by name
    graded_hints: bool = False
    term: str = ""
    was_found: bool = True  # or else it is the installed course, for want of another

    def __post_init__(self) -> None:
        if unknown := set(self.lessons or []) - self.numbers:
            last = max(self.numbers, default=0)
            raise ValueError(f"There is no lesson {min(unknown)}. The last is {last}.")

    def material(self, name: str) -> Path:
        """Return the course's own file or folder of this name, or else the installed one."""
        return material(self.root, name)

    @cached_property
    def numbers(self) -> set[int]:
        """The numbers of all the lessons and sheets, whether or not they are in use."""
        paths = [*self.root.glob("notebooks/*"), *self.root.glob("notebooks/exercises/*")]
        return {int(found[1]) for path in paths if (found := NUMBERED.fullmatch(path.name))}

    @cached_property
    def _lessons_of(self) -> dict[str, int]:
        """The lesson that each sheet goes with, for sheets that declare one with `after_lesson`."""
        pattern = f"{COURSE_CHECKS}/[!.]*{CHECKS_SUFFIX}"
        paths = [*INSTALLED.glob(pattern), *self.root.glob(pattern)] if self.lessons else []
        stored = [(path.name.removesuffix(CHECKS_SUFFIX), read_checks(path)) for path in paths]
        return {name: checks["lesson"] for name, checks in stored if "lesson" in checks}

    def leaves_out(self, number: int) -> bool:
        """Return whether the course has a lesson of this number that is not in use."""
        return self.lessons is not None and number in self.numbers - {0, *self.lessons}

    def uses(self, name: str) -> bool:
        """Return whether a file, by its path from the top folder, belongs to what is in use."""
        if CHINESE not in self.editions and f"{name}/".startswith(
            (f"{EDITION}/", "data/README.zh")
        ):
            return False
        file = name.rpartition("/")[2]
        if lesson := self._lessons_of.get(file.removesuffix(TASKS_SUFFIX).partition(".")[0]):
            return not self.leaves_out(lesson)
        return not ((found := NUMBERED.fullmatch(file)) and self.leaves_out(int(found[1])))

    def notebooks(self) -> list[str]:
        """Return the paths of all English notebooks from the top folder, in reading order."""
        folders = [self.root / "notebooks" / name for name in ("", "solutions", "exercises")]
        paths = [path for folder in folders for path in sorted(folder.glob("[!.]*.ipynb"))]
        return [path.relative_to(self.root).as_posix() for path in paths]

    def lessons_in(self, language: str) -> list[str]:
        """Return the lessons in use in one edition, with the start page first.

        Copies, such as `03_…-new.ipynb`, are left out.
        """
        names = [in_edition(name, language) for name in self.notebooks() if LESSON.fullmatch(name)]
        return [name for name in names if self.uses(name) and self.has(name)]

    def has(self, name: str) -> bool:
        return (self.root / name).is_file()

    @property
    def is_a_clone(self) -> bool:
        """Whether the course's folder has its own copy of this command's code."""
        return self.has("regression_course/course.py")

    @property
    def python_path(self) -> str:
        """A value for PYTHONPATH that makes a subprocess import this course's own code."""
        return os.pathsep.join(filter(None, [str(self.root), os.environ.get("PYTHONPATH")]))

    def require_edition(self, language: str) -> None:
        if language not in self.editions or not self.has(in_edition(START_PAGE, language)):
            raise ValueError(
                f"This course has no {in_edition(START_PAGE, language)} in use. Restore it, and "
                f"list {language!r} under editions in {SETTINGS}; or leave out --language."
            )

    def require_own(self) -> None:
        """Refuse to go on with the installed course. Commands that change a course call this."""
        if not self.was_found:
            raise ValueError("There is no course here. Run this in yours, or give --course.")

    def require_outside(self, target: Path) -> None:
        """Refuse a place to write to if it is the course's top folder, or among its material."""
        parts = [self.root / name for name in ("notebooks", "data", "helpers")]
        if target.resolve() == self.root or any(map(target.resolve().is_relative_to, parts)):
            raise ValueError(f"{target} is part of the course. Choose a new name beside it.")

    def task_files(self, suffix: str = TASKS_SUFFIX) -> list[Path]:
        """Return the course's files of tasks or, with that suffix, its files of drills.

        A folder without course.toml uses the installed files, except for those that have been
        changed in that folder.
        """
        pattern = f"{SOLUTIONS}/[!.]*{suffix}"
        paths = list(self.root.glob(pattern))
        if not self.has(SETTINGS):
            record = FileRecord(self.root)
            changed = [path for path in paths if not record.is_ours(f"{SOLUTIONS}/{path.name}")]
            paths = [*paths, *INSTALLED.glob(pattern), *changed]
        return list({path.name: path for path in paths}.values())

    def files(self) -> dict[str, bytes]:
        """Return the content of every file in use in notebooks/ and data/, solutions included."""
        files = read_folder(self.root, "notebooks") | read_folder(
            self.material("data").parent, "data"
        )
        return {name: content for name, content in files.items() if self.uses(name)}


def find_course(named: Path | None) -> Course:
    """Return the named course, or else the one around the current folder, or the installed one."""
    root = course_around(named.resolve() if named else Path.cwd())
    if named and not (root and named.exists()):
        raise ValueError(f"{named} is not a course. Give the folder that holds {SETTINGS}.")
    return read_course(root or INSTALLED, was_found=root is not None)


def read_course(root: Path, was_found: bool = True) -> Course:
    """Return the course in this folder, with the settings of its course.toml if it has one."""
    options: dict[str, Any] = {
        "editions": [each for each in LANGUAGES if (root / in_edition("notebooks", each)).is_dir()]
    }
    if not (path := root / SETTINGS).is_file():
        return Course(root, was_found=was_found, **options)
    try:
        options |= _checked(tomllib.loads(path.read_text("utf-8-sig")))
        options["own_sheets"] = [root / Path(n).expanduser() for n in options.get("own_sheets", [])]
        return Course(root, was_found=was_found, **options)
    except UnicodeError:
        raise ValueError(f"{path} is not in UTF-8. Save it in that encoding.") from None
    except tomllib.TOMLDecodeError as error:
        remedy = 'Put text in straight quotes, as in "1-4", and write / in a path.'
        raise ValueError(f"{path}: {error}. {remedy}") from None
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def _checked(settings: dict[str, Any]) -> dict[str, Any]:
    """Validate the settings of course.toml, and return them as arguments for Course."""
    if settings.pop("format", FORMAT) != FORMAT:
        raise ValueError(f"this release reads only format = {FORMAT}. Install a newer one.")
    if isinstance(settings.get("lessons"), list):
        settings["lessons"] = ",".join(map(str, settings["lessons"]))
    if isinstance(settings.get("graded"), list):
        settings["graded"] = sheet_names(",".join(map(str, settings["graded"])))
    for name, value in settings.items():
        if name not in KINDS:
            raise ValueError(f"there is no setting {name}. They are {', '.join(KINDS)}.")
        if KINDS[name] is bool and not isinstance(value, bool):
            raise ValueError(f"write {name} = true or false, with no quotes.")
        parts = value if isinstance(value, list) else []
        if not (isinstance(value, KINDS[name]) and all(isinstance(part, str) for part in parts)):
            example = '["…"]' if KINDS[name] is list else '"…"'
            raise ValueError(f"write {name} = {example}, with the quotes.")
    if "editions" in settings and not {ENGLISH} <= set(settings["editions"]) <= set(LANGUAGES):
        raise ValueError(
            'editions is ["en"] or ["en", "zh"]: the Chinese is made from the English.'
        )
    return settings | {"lessons": lesson_numbers(settings.get("lessons", "all"))}


def lesson_numbers(text: str) -> list[int] | None:
    """Parse a list of lessons, such as "1-4,8". Return None for "all"."""
    if text.lower() == "all":
        return None
    numbers: list[int] = []
    for part in re.split("[,，]", text):
        ends = re.fullmatch(r" *(\d\d?)(?: *[-–] *(\d\d?))? *", part)
        if not ends or int(ends[2] or ends[1]) < int(ends[1]):
            raise ValueError(f"{text!r} is not a list of lessons, such as 1-4,8")
        numbers += range(int(ends[1]), int(ends[2] or ends[1]) + 1)
    return numbers


def sheet_names(text: str) -> list[str]:
    """Parse a list of sheets, such as "1-2,lab_report". A number means that lesson's sheet."""
    names: list[str] = []
    for part in filter(None, map(str.strip, text.split(","))):
        if re.fullmatch(r"\d\d?( *[-–] *\d+)?", part):
            names += [f"{number:02}_exercises" for number in lesson_numbers(part) or []]
        else:
            names.append(part.removesuffix(".ipynb"))
    return names


def is_generated(root: Path, path: Path) -> bool:
    """Return whether `refresh` makes this file from other files, in the course at `root`."""
    has_a_solution = (path.parent / "solutions" / path.name).exists()
    is_blank = has_a_solution or path.parent.name == "exercises"
    return is_blank or any(path.is_relative_to(root / part) for part in (EDITION, COURSE_CHECKS))


def files_under(folder: Path) -> Iterator[Path]:
    """Yield every file under a folder, except for hidden files and caches.

    A symbolic link to a folder is followed, unless it leads back to a folder above it.
    """
    for path in sorted(folder.iterdir()) if folder.is_dir() else []:
        if path.name.startswith((".", "~$")) or path.name == "__pycache__":
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not folder.resolve().is_relative_to(path.resolve()):
            yield from files_under(path)


def read_folder(root: Path, part: str = "") -> dict[str, bytes]:
    """Return the content of each file under root/part, by its path from root."""
    return {
        path.relative_to(root).as_posix(): read_merged(path) for path in files_under(root / part)
    }


def read_merged(path: Path) -> bytes:
    """Return a file's content, and refuse a text file in which a merge has left two versions."""
    content = path.read_bytes()
    if b"\0" not in content and CONFLICT_MARKER.search(content):
        raise ValueError(f"{path} has two versions from a merge, at <<<<<<< or >>>>>>>. Keep one.")
    return content
