"""Which files make up a course."""

from collections.abc import Iterator
from pathlib import Path

from helpers._setup.launch import START_PAGE, in_edition
from helpers._setup.locations import MATERIAL
from helpers.language import CHINESE


def course_here() -> Path:
    """The course in this folder if there is one, and otherwise the installed course."""
    return Path.cwd() if Path(START_PAGE).is_file() else MATERIAL


def require_edition(course: Path, language: str) -> None:
    if not (course / in_edition(START_PAGE, language)).is_file():
        raise ValueError(
            f"There is no {in_edition(START_PAGE, language)}. Restore that folder, or leave "
            "out --language."
        )


def with_counterpart(solution: Path) -> list[Path]:
    """A solution, and its Chinese counterpart if it has one."""
    chinese = solution.resolve().parents[1] / CHINESE / "solutions" / solution.name
    return [solution, chinese] if chinese.is_file() else [solution]


def files_under(folder: Path) -> Iterator[Path]:
    """All but hidden files and caches. A link to a folder is followed, unless it leads back up."""
    for path in sorted(folder.iterdir()) if folder.is_dir() else []:
        if path.name.startswith((".", "~$")) or path.name == "__pycache__":
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not folder.resolve().is_relative_to(path.resolve()):
            yield from files_under(path)


def course_files(course: Path, *, solutions: bool) -> dict[str, bytes]:
    """Everything in notebooks/ and data/, the instructor's own files included."""
    files = {}
    for path in [*files_under(course / "notebooks"), *files_under(course / "data")]:
        place = path.relative_to(course)
        if solutions or "solutions" not in place.parts:
            files[place.as_posix()] = path.read_bytes()
    return files
