"""Build the whole site from the student's copy, so that it can hold no solution."""

import shutil
import tempfile
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from helpers.language import ENGLISH, LANGUAGES, speaking
from regression_course.handout.command import hand_out
from regression_course.notebook.files import read_notebook
from regression_course.site import downloads
from regression_course.site.licences import licences
from regression_course.site.lite import build_lite
from regression_course.site.pages import Pages
from regression_course.site.sphinx_site import build_reading_site
from regression_course.slides.command import lessons_in, run_lesson, write_slides

TOOLS = ["myst_nb", "furo", "jupyterlite_core", "jupyterlite_pyodide_kernel"]
CONTENTS = ".course-site"  # lists what was built, so that a later build replaces only that


def build_site(folder: Path, *, lessons: list[int] | None, tasks: list[Path]) -> Iterator[str]:
    if not all(map(find_spec, TOOLS)):
        raise ValueError(
            'This needs more tools. In the course\'s clone, run: pip install ".[site]"'
        )
    if folder.exists() and not (folder / CONTENTS).exists() and any(folder.iterdir()):
        raise ValueError(f"{folder} holds files that are not an earlier site. Choose a new folder.")
    if any(folder.resolve().is_relative_to(Path(name).resolve()) for name in ("notebooks", "data")):
        raise ValueError(f"{folder} is part of the course. Choose a new name beside it.")
    yield "Fetching Python for the browser, unless it is in the cache."
    downloads.pyodide()
    downloads.wheels()

    with tempfile.TemporaryDirectory() as scratch:
        student_copy, lite, site = (Path(scratch, n).resolve() for n in ("course", "lite", "site"))
        handout = list(hand_out(student_copy, lessons=lessons, tasks=tasks))
        yield from handout[:-1]  # the last line is about the scratch folder
        editions = {language: lessons_in(student_copy, language) for language in LANGUAGES}
        for language in filter(editions.get, LANGUAGES):
            others = [
                p.stem for each in editions if each != language for p in editions[each].values()
            ]
            with speaking(language):
                yield from _build_edition(student_copy, site, language, others)
        yield "Building JupyterLite."
        build_lite(student_copy, lite, site / "lite")
        (site / "licences.txt").write_text(licences(student_copy), "utf-8-sig")
        (site / ".nojekyll").touch()  # or GitHub Pages would drop names that start with _
        _put_in_place(site, folder)
    yield f"Wrote {folder}. To look at it, run this in that folder:"
    yield "  python -m http.server --bind 127.0.0.1"


def _build_edition(course: Path, site: Path, language: str, others: list[str]) -> Iterator[str]:
    target, run = site if language == ENGLISH else site / language, {}
    (target / "notebooks").mkdir(parents=True)
    for number, path in lessons_in(course, language).items():
        yield f"Running {path.relative_to(course).as_posix()}"
        try:
            run[path.stem] = run_lesson(path)
        except ValueError:
            if language == ENGLISH:
                raise
            yield "  It no longer runs, so it is published as it was saved, with still pictures."
            run[path.stem] = read_notebook(path)
        if number > 0:
            write_slides(run[path.stem], path.stem, target / "slides", language)
        shutil.copyfile(path, target / "notebooks" / path.name)
    (sources := course.with_name(f"pages-{language}")).mkdir()
    Pages(run, course, language).write(sources)
    yield from build_reading_site(sources, target, language, others)


def _put_in_place(site: Path, folder: Path) -> None:
    """Files of the instructor's own, such as a repository or a CNAME, stay."""
    record = folder / CONTENTS
    earlier = set(record.read_text("utf-8").splitlines()[1:]) if record.exists() else set()
    now = {path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file()}
    folder.mkdir(parents=True, exist_ok=True)
    record.write_text("\n".join(["format 1", *sorted(earlier | now)]), "utf-8")
    shutil.copytree(site, folder, dirs_exist_ok=True)
    for name in earlier - now:
        if (folder / name).resolve().is_relative_to(folder.resolve()):
            (folder / name).unlink(missing_ok=True)
    record.write_text("\n".join(["format 1", *sorted(now)]), "utf-8")
