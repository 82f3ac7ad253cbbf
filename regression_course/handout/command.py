"""What a student gets: lessons, sheets, data, helpers and run.py, with no answer among them."""

import io
import re
import tomllib
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import nbformat

from helpers._setup.locations import MATERIAL, PACKAGE
from helpers._setup.safe_files import write_whole
from helpers._setup.update import RECORD, as_record, fingerprint, update
from helpers.checking.lookup import CHECKS, CHECKS_SUFFIX, COURSE_CHECKS
from helpers.lab.lab_report import LAB_REPORT
from helpers.language import CHINESE, ENGLISH, LANGUAGES
from regression_course.course import course_files, course_here, files_under, require_edition
from regression_course.handout.omissions import mend_links
from regression_course.notebook.files import read_notebook
from regression_course.tasks.blank_sheet import (
    fingerprint_of,
    is_untouched,
    sheet_from,
    sheet_path_of,
)
from regression_course.tasks.compiler import require_current
from regression_course.tasks.sheets import COURSE_SOLUTIONS, load_sheets
from regression_course.translation.command import orphans
from regression_course.translation.drift import report_on
from regression_course.translation.mirror import EDITION, english_notebooks

TEMPLATES = Path(__file__).with_name("templates")
COPIED = ["run.py", "hatch_build.py", "LICENSE", "binder/postBuild", "binder/runtime.txt"]
ONLY_FOR_INSTRUCTORS = re.compile(
    r"(nono-py|cryptography|pyseccomp|psutil|tqdm|nbgitpuller|openpyxl|"
    r"latex2mathml|sphinx-revealjs|babel|markdown-it-py)\b"
)
NUMBERED = re.compile(
    rf"notebooks/(?:{CHINESE}/)?(?:exercises/(?:{CHECKS}/)?)?(\d\d)_[^/]*\.(?:ipynb|tasks\.json)"
)
ANSWER_KEY = re.compile(rb"(?i)# *BEGIN SOLUTION|from regression_course\.tasks")
DEFAULT_LANGUAGE = re.compile(rb'(?<=^DEFAULT_LANGUAGE = ")\w+', re.MULTILINE)
LAB_REPORTS_LESSON = 4  # it goes along with this one
EXERCISES = "notebooks/exercises/"


def hand_out(
    target: Path, *, lessons: list[int] | None, tasks: list[Path], language: str = ENGLISH
) -> Iterator[str]:
    course = course_here()
    require_edition(course, language)
    place = target.resolve()
    inside = [course.resolve() / name for name in ("notebooks", "data", "helpers")]
    if (place / "notebooks/solutions").exists() or any(map(place.is_relative_to, inside)):
        raise ValueError(
            f"{target} is part of a course with solutions. Choose a new name beside it."
        )

    files = _with_checks(course_files(course, solutions=False))
    for path in orphans(course):  # what is withdrawn in English is withdrawn in Chinese
        files.pop(path.relative_to(course).as_posix(), None)
    files = _chosen(files, lessons) | _own_sheets(tasks)
    _refuse_answers(files)
    _refuse_stale_sheets(course, files)
    yield f"From the course in {course}:"
    yield from (f"  {name}" for name in files if f"/{CHECKS}/" not in name and EDITION not in name)
    if any(name.startswith(EDITION) for name in files):
        yield f"  {EDITION}/, with the notebooks in Chinese"
    files |= _kit(course, language)
    yield from mend_links(files)
    yield from report_on(course, [name for name in english_notebooks(course) if name in files])
    if target.suffix.lower() == ".zip":
        _write_zip(target, files)
        yield f"Wrote {target}. Students unzip it, and run: python run.py"
    else:
        yield str(update(target, files, assumed={}, tidy=""))
        (target / "binder/postBuild").chmod(0o755)


def _with_checks(files: dict[str, bytes]) -> dict[str, bytes]:
    """A folder from `start` relies on the installed tasks, which a student will not have."""
    notebooks = {PurePosixPath(name).name for name in files}
    installed = {
        f"{EXERCISES}{CHECKS}/{path.name}": path.read_bytes()
        for path in files_under(COURSE_CHECKS)
        if path.name.replace(CHECKS_SUFFIX, ".ipynb") in notebooks
    }
    return dict(sorted((installed | files).items()))


def _chosen(files: dict[str, bytes], lessons: list[int] | None) -> dict[str, bytes]:
    numbers = {name: int(found[1]) for name in files if (found := NUMBERED.fullmatch(name))}
    numbers |= {name: LAB_REPORTS_LESSON for name in files if f"/{LAB_REPORT}." in name}
    if lessons is None:
        return files
    if unknown := set(lessons) - set(numbers.values()):
        raise ValueError(f"There is no lesson {min(unknown)}. The last is {max(numbers.values())}.")
    return {name: data for name, data in files.items() if numbers.get(name, 0) in (0, *lessons)}


def _own_sheets(paths: list[Path]) -> dict[str, bytes]:
    """The blank sheets of these solutions, and the other files that stand with them."""
    sheets = [s for s in load_sheets(paths).values() if s.path.parent != COURSE_SOLUTIONS]
    files = {}
    for sheet in sheets:
        exercises = sheet.checks.parents[1]
        blank = exercises / f"{sheet.name}.ipynb"
        if not (blank.is_file() and sheet.checks.is_file()):
            raise ValueError(
                f"{sheet.name} is not built. Run: regression-course refresh {sheet.path}"
            )
        require_current(sheet)
        others = [
            p for p in files_under(exercises) if p.suffix != ".ipynb" and CHECKS not in p.parts[-2:]
        ]
        for path in [blank, sheet.checks, *others]:
            files[EXERCISES + path.relative_to(exercises).as_posix()] = path.read_bytes()
    return files


def _refuse_answers(files: dict[str, bytes]) -> None:
    for name, content in files.items():
        if ANSWER_KEY.search(content):
            raise ValueError(f"{name} holds solutions. Move it into a folder called solutions.")
        if PurePosixPath(name).suffix == ".ipynb" and b'"blank_sheet"' in content:
            sheet = nbformat.reads(content.decode(), as_version=4)
            if not is_untouched(sheet):
                raise ValueError(
                    f"{name} has been worked in, so it may hold answers. Move it elsewhere. "
                    "`regression-course refresh` writes a blank one from its solution, which is "
                    "also the place to change its wording."
                )


def _refuse_stale_sheets(course: Path, files: dict[str, bytes]) -> None:
    for path in (course / "notebooks/solutions").glob("[!.]*.ipynb"):
        name = sheet_path_of(path).relative_to(course).as_posix()
        if name in files:
            wanted = sheet_from(read_notebook(path), path.stem)
            if fingerprint_of(wanted) != fingerprint_of(read_notebook(course / name)):
                raise ValueError(
                    f"{path} has changed since its sheet was made. Run: regression-course "
                    f"refresh {path}"
                )


def _kit(course: Path, language: str) -> dict[str, bytes]:
    """What sets the course up and runs it."""

    def own_or_installed(name: str) -> bytes:
        return (course / name if (course / name).is_file() else MATERIAL / name).read_bytes()

    package = course / "helpers" if (course / "helpers").is_dir() else PACKAGE
    files = {
        f"helpers/{p.relative_to(package).as_posix()}": p.read_bytes() for p in files_under(package)
    }
    files |= {name: own_or_installed(name) for name in COPIED}
    files["run.py"] = DEFAULT_LANGUAGE.sub(language.encode(), files["run.py"])
    for each in LANGUAGES if (course / EDITION).is_dir() else [ENGLISH]:
        name = "README.md" if each == language else f"README.{each}.md"
        files[name] = (TEMPLATES / f"README.{each}.txt").read_bytes()

    project = tomllib.loads(own_or_installed("pyproject.toml").decode())["project"]
    needs = [f'    "{n}",' for n in project["dependencies"] if not ONLY_FOR_INSTRUCTORS.match(n)]
    settings = (TEMPLATES / "pyproject.txt").read_text("utf-8")
    pins = own_or_installed("requirements.txt").decode().splitlines()
    pins = [pin for pin in pins if pin[:1] not in "#" and not ONLY_FOR_INSTRUCTORS.match(pin)]
    return files | {
        "pyproject.toml": settings.format(
            version=project["version"], needs="\n".join(needs)
        ).encode(),
        "requirements.txt": "\n".join([*pins, ""]).encode(),
        ".gitignore": b".venv*/\n__pycache__/\n.ipynb_checkpoints/\n.pytest_cache/\n",
    }


def _write_zip(target: Path, files: dict[str, bytes]) -> None:
    if not target.parent.is_dir():
        raise ValueError(f"There is no folder {target.parent}. Make it first.")
    if target.exists() and not (
        zipfile.is_zipfile(target) and zipfile.Path(target, RECORD).exists()
    ):
        raise ValueError(f"{target} exists, and is not an earlier handout. Choose another name.")
    record = as_record({name: fingerprint(name, content) for name, content in files.items()})
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in (files | {RECORD: record}).items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o100644 << 16  # an ordinary file, which anyone may read
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    write_whole(target, packed.getvalue())
