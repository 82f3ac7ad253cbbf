"""The files that install and run a handout: the helpers, run.py, its requirements and README."""

import io
import re
import tomllib
from pathlib import Path

from babel.messages.mofile import read_mo, write_mo
from packaging.requirements import Requirement

from helpers._course.shared.locations import INSTALLED, PACKAGE
from helpers._course.shared.update import Files
from helpers.language import CHINESE, _, speaking
from regression_course.course import Course, read_folder, read_merged
from regression_course.notebook.markdown import as_text
from regression_course.tasks.sheets import load_sheets

TEMPLATES = Path(__file__).with_name("templates")
PROGRAMS = ["run.py", "hatch_build.py", "binder/postBuild", "binder/runtime.txt"]
CATALOGUE = f"helpers/locale/{CHINESE}/messages.mo"
DEFAULT_LANGUAGE = re.compile(rb'(?<=^DEFAULT_LANGUAGE = ")\w+', re.MULTILINE)


def kit(course: Course, language: str) -> Files:
    """Return every file of a handout that is not a notebook, a file of checks or data."""
    files = read_folder(PACKAGE.parent, "helpers")
    if course.graded:
        files[CATALOGUE] = _without_keys(course, files[CATALOGUE])
    files |= {name: read_merged(INSTALLED / name) for name in PROGRAMS}
    files["run.py"] = DEFAULT_LANGUAGE.sub(language.encode(), files["run.py"])
    files["LICENSE"] = course.material("LICENSE").read_bytes()
    files[".gitignore"] = b".venv*/\n__pycache__/\n.ipynb_checkpoints/\n.pytest_cache/\n"
    for each in course.editions:
        with speaking(each):
            title = as_text(_(course.title))
        readme = (TEMPLATES / f"README.{each}.txt").read_text("utf-8")
        if CHINESE not in course.editions:
            readme = re.sub(".*--language.*\n", "", readme)
        name = "README.md" if each == language else f"README.{each}.md"
        files[name] = readme.format(title=title).encode()
    return files | _requirements(course)


def _requirements(course: Course) -> Files:
    """Return a handout's requirements.txt and pyproject.toml, which ask for a student's packages.

    Our pyproject.toml says which packages are only for instructors or for the tests. A package
    that an instructor has added to the course's requirements.txt goes to students too.
    """
    project = tomllib.loads((INSTALLED / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    left_out = {Requirement(need).name for need in [*extras["instructor"], *extras["test"]]}

    needs = [need for need in project["dependencies"] if Requirement(need).name != project["name"]]
    listed = "\n".join(f'    "{need}",' for need in needs)
    template = (TEMPLATES / "pyproject.txt").read_text("utf-8")
    settings = template.format(version=project["version"], needs=listed)

    lines = read_merged(course.material("requirements.txt")).decode().splitlines()
    pins = [line for line in lines if line and not line.startswith("#")]
    pins = [pin for pin in pins if pin.partition("==")[0].strip() not in left_out]
    return {
        "requirements.txt": "\n".join([*pins, ""]).encode(),
        "pyproject.toml": settings.encode(),
    }


def _without_keys(course: Course, compiled: bytes) -> bytes:
    """Return the compiled translations without the texts that give away graded sheets' answers.

    The catalogue holds each English text as well, including the reason for each right answer.
    """
    catalogue, sheets = read_mo(io.BytesIO(compiled)), load_sheets(course).values()
    secret = {text for sheet in sheets if sheet.is_graded for text in sheet.hints()}
    secret -= {text for sheet in sheets if not sheet.is_graded for text in sheet.hints()}
    for sheet in sheets:
        for task in sheet.tasks:
            secret -= set(task.section[1:] if task.is_question and task.section else [])
        for task in [*sheet.functions, *sheet.warm_ups]:
            secret -= {*task.words(), *(task.step_words() if sheet.has_hints else [])}
    for text in secret:
        catalogue.delete(text)
    write_mo(written := io.BytesIO(), catalogue)
    return written.getvalue()
