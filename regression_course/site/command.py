"""Build the whole site. It is made from the handout, so it holds only the released solutions."""

import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

from helpers._course.shared.file_record import FileRecord
from helpers._course.shared.hashes import hashes_at
from helpers._course.shared.migration import SITE_LIST
from helpers._course.shared.safe_files import stays_inside
from helpers._course.shared.update import Files, update
from helpers.language import ENGLISH, speaking
from regression_course.course import Course
from regression_course.handout.command import as_handout, now, students_copy
from regression_course.notebook.files import read_notebook
from regression_course.notebook.kernel import run_notebooks
from regression_course.notebook.pictures import Pictures
from regression_course.site.licences import licences
from regression_course.site.lite import lite_files
from regression_course.site.pages import DOWNLOAD, Pages
from regression_course.site.sphinx_site import sphinx_files
from regression_course.slides.command import slide_files

TOOLS = ["myst_nb", "furo", "jupyterlite_core", "jupyterlite_pyodide_kernel"]


def site(course: Course, folder: Path, solutions: str, graded: str) -> Iterator[str]:
    if not all(map(find_spec, TOOLS)):
        raise ValueError('This needs more tools. In the clone, run: pip install -e ".[site]"')
    course.require_outside(folder)
    record = _record_of(folder)
    copy, lines = students_copy(course, folder, ENGLISH, solutions, graded)
    yield from lines
    made = now()

    # A sheet that stands among the lessons may have been held back.
    names = {each: [n for n in course.lessons_in(each) if n in copy] for each in course.editions}
    paths = {course.root / name: name for each in names.values() for name in each}
    lessons = {path: read_notebook(path, copy[name]) for path, name in paths.items()}
    # GitHub Pages would drop names that start with _, without .nojekyll.
    files = {".nojekyll": b"", "licences.txt": licences(copy).encode("utf-8-sig")}

    def edition(language: str) -> tuple[Files, list[str]]:
        pictures = [Pictures(name, copy.get) for name in names[language]]
        others = [Path(name).stem for each in names if each != language for name in names[each]]
        with speaking(language):
            run = {
                Path(p.name).stem: p.in_notebook(lessons[course.root / p.name]) for p in pictures
            }
            own = Pages(course, run, copy, language)
            pages, warnings = sphinx_files(own.sources(), course.title, language, others)
        warnings = [*(line for each in pictures for line in each.warnings()), *warnings]
        pages |= {
            f"practice/{n}.json": json.dumps(each).encode() for n, each in own.practice.items()
        }
        whole = copy
        if language != ENGLISH:
            whole = students_copy(course, folder, language, solutions, graded)[0]
        pages |= own.figures | {DOWNLOAD: as_handout(whole, made)}
        for name in names[language]:
            if not (stem := Path(name).stem).startswith("00"):
                slides = slide_files(course, run[stem], stem, language, f"../{stem}.html")
                pages |= {f"slides/{file}": page for file, page in slides.items()}
        within = "" if language == ENGLISH else f"{language}/"
        return {within + name: page for name, page in pages.items()}, warnings

    with ThreadPoolExecutor() as pool:
        lite = pool.submit(lite_files, course, copy)
        for path, fault in run_notebooks(course, lessons).items():
            if paths[path] in names[ENGLISH]:
                raise ValueError(f"{path} does not run: {fault}")
            yield f"{path} no longer runs, so it is published as it was saved, with still pictures."
        for pages, warnings in pool.map(edition, filter(names.get, names)):
            files |= pages
            yield from warnings
        files |= {f"lite/{name}": content for name, content in lite.result().items()}
    for name, spare in update(record, files, tidy="").beside.items():
        yield f"You have changed {name}, so it stays. The new version is {spare}."
    yield f"Wrote {folder}. To look at it, run this in that folder:"
    yield "  python -m http.server --bind 127.0.0.1"


def _record_of(folder: Path) -> FileRecord:
    """Return the record of the files that an earlier build wrote in this folder.

    The instructor's own files, such as a repository or a CNAME, are not in the record, so they
    stay.
    """
    record, earlier_list = FileRecord(folder), folder / SITE_LIST
    if earlier_list.is_file():
        names = filter(stays_inside, earlier_list.read_text("utf-8").splitlines()[1:])
        record.files = {name: hashes_at(folder / name) for name in [*names, SITE_LIST]}
    if ".nojekyll" not in record.files and folder.exists() and any(folder.iterdir()):
        raise ValueError(f"{folder} holds files that are not an earlier site. Choose a new folder.")
    return record
