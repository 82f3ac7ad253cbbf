"""What sets a student's copy up, and runs it."""

import io
import re
import tomllib
from pathlib import Path

from babel.messages.mofile import read_mo, write_mo

from helpers._course.shared.locations import INSTALLED, PACKAGE
from helpers._course.shared.update import Files
from helpers.language import CHINESE, _, speaking
from regression_course.course import Course, read_folder
from regression_course.notebook.markdown import as_text
from regression_course.tasks.sheets import load_sheets

TEMPLATES = Path(__file__).with_name("templates")
PROGRAMS = ["run.py", "hatch_build.py", "binder/postBuild", "binder/runtime.txt"]
ONLY_FOR_INSTRUCTORS = re.compile(
    r"(nono-py|cryptography|pyseccomp|psutil|tqdm|openpyxl|latex2mathml|sphinx-revealjs|babel|"
    r"markdown-it-py|beautifulsoup4|platformdirs|pygments|nbdime|rapidfuzz|cattrs|text2qti)\b"
)
CATALOGUE = f"helpers/locale/{CHINESE}/messages.mo"
DEFAULT_LANGUAGE = re.compile(rb'(?<=^DEFAULT_LANGUAGE = ")\w+', re.MULTILINE)


def kit(course: Course, language: str) -> Files:
    files = read_folder(PACKAGE.parent, "helpers")
    if course.graded:
        files[CATALOGUE] = _without_keys(course, files[CATALOGUE])
    files |= {name: (INSTALLED / name).read_bytes() for name in PROGRAMS}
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

    project = tomllib.loads((INSTALLED / "pyproject.toml").read_text("utf-8"))["project"]
    needs = [f'    "{n}",' for n in project["dependencies"] if not ONLY_FOR_INSTRUCTORS.match(n)]
    settings = (TEMPLATES / "pyproject.txt").read_text("utf-8")
    settings = settings.format(version=project["version"], needs="\n".join(needs))
    pins = course.material("requirements.txt").read_text("utf-8").splitlines()
    pins = [pin for pin in pins if pin[:1] not in "#" and not ONLY_FOR_INSTRUCTORS.match(pin)]
    files["requirements.txt"] = "\n".join([*pins, ""]).encode()
    return files | {"pyproject.toml": settings.encode()}


def _without_keys(course: Course, compiled: bytes) -> bytes:
    """The catalogue holds the English too, and so the reason for each right answer."""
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
