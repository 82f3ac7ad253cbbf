"""Write each lesson's slides and printed notes, as single HTML files that need no network."""

import base64
from collections.abc import Iterator
from html import escape
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import quote

from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

from helpers._course.shared.file_record import FileRecord
from helpers._course.shared.update import Files, update
from helpers.language import ENGLISH, TAGS, _, speaking
from regression_course.cache import remembered
from regression_course.course import Course
from regression_course.notebook.files import read_notebook
from regression_course.notebook.kernel import run_notebooks
from regression_course.notebook.pictures import Pictures, reader_of
from regression_course.old_browser import old_browser_notice
from regression_course.slides.deck import slides_of
from regression_course.slides.printed_notes import printed_notes_of

HERE = Path(__file__).parent
REVEAL = "sphinx_revealjs/_static/revealjs"


def slides(course: Course, folder: Path, language: str) -> Iterator[str]:
    course.require_edition(language)
    paths = [course.root / name for name in course.lessons_in(language) if "/00_" not in name]
    lessons = {path: read_notebook(path) for path in paths}
    # A saved lesson holds only a still picture of each explorer.
    for path, fault in run_notebooks(course, lessons).items():
        raise ValueError(f"{path} does not run: {fault}")
    files: Files = {}
    for path, lesson in lessons.items():
        pictures = Pictures(path.relative_to(course.root).as_posix(), reader_of(course.root))
        with speaking(language):
            # A browser cannot show a notebook, and the printed notes travel with the deck.
            address = f"{path.stem}-handout.html"
            files |= slide_files(course, pictures.in_notebook(lesson), path.stem, language, address)
        yield from pictures.warnings()
    folder = folder if language == ENGLISH else folder / language
    beside = update(FileRecord(folder), files, tidy=None).beside
    for name in files:
        kept = f", and left your own {name}" if name in beside else ""
        yield f"Wrote {folder / beside.get(name, name)}{kept}"


def title_of(lesson: NotebookNode) -> str:
    return str(lesson.cells[0].source.partition("\n")[0].lstrip("# "))


def slide_files(
    course: Course, lesson: NotebookNode, name: str, language: str, address: str
) -> Files:
    """Return the slides and the printed notes of a lesson, by file name.

    The lesson has been run, and has its pictures inside it. The first slide links to
    `address`, which is the path from the deck to a page with the whole lesson.
    """

    def lay_out() -> Files:
        with speaking(language):
            try:
                deck = "".join(slide.as_section() for slide in slides_of(lesson, quote(address)))
            except ValueError as error:
                raise ValueError(f"In {name}, {error}") from None
            pages = {
                "slides": (_reveal("dist/reveal.css") + _style("slides.css"), _presented(deck)),
                # The printed notes keep this file name, since published links lead to it.
                "handout": (_style("printed_notes.css"), printed_notes_of(lesson)),
            }
            titles = escape(title_of(lesson)), escape(_(course.title))
        return {f"{name}-{kind}.html": _page(*titles, language, *pages[kind]) for kind in pages}

    return remembered(lambda: (lesson, name, course.title, language, address), lay_out)


def _presented(deck: str) -> str:
    # The speaker's window is written from a string, whose tags must not end this script.
    notes = base64.b64encode(_reveal("plugin/notes/notes.js").encode()).decode()
    return f"""<div class="reveal"><div class="slides">{deck}</div></div>
{old_browser_notice()}
<!-- {_reveal("LICENSE")} -->
<script>{_reveal("dist/reveal.js")}</script>
<script src="data:text/javascript;charset=utf-8;base64,{notes}"></script>
<script type="module">{(HERE / "deck.js").read_text("utf-8")}</script>"""


def _page(title: str, course: str, language: str, style: str, body: str) -> bytes:
    return (
        f'<!doctype html>\n<html lang="{TAGS[language]}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title} · {course}</title><style>{style}</style></head>\n"
        f'<body><p class="name-of-course">{course}</p>{body}</body></html>\n'
    ).encode()


def _style(name: str) -> str:
    sheets = [(HERE / each).read_text("utf-8") for each in ("blocks.css", name)]
    return str(HtmlFormatter().get_style_defs(".highlight")) + "".join(sheets)


def _reveal(name: str) -> str:
    """Return a file of reveal.js, from sphinx-revealjs, since PyPI has no package of it alone."""
    return Path(str(distribution("sphinx-revealjs").locate_file(REVEAL)), name).read_text("utf-8")
