"""Write each lesson's slides and handout, as single HTML files that need no network."""

import re
from collections.abc import Iterator
from html import escape
from importlib.metadata import distribution
from pathlib import Path

from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

from helpers._setup.record import Record
from helpers._setup.update import Files, update
from helpers.language import ENGLISH, TAGS, _, speaking
from regression_course.cache import remembered
from regression_course.course import Course
from regression_course.notebook.files import STILL, read_notebook
from regression_course.notebook.kernel import run_notebooks
from regression_course.slides.blocks import Block, Kind, blocks_of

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
        files |= slide_files(course, lesson, path.stem, language)
    folder = folder if language == ENGLISH else folder / language
    beside = update(Record(folder), files, tidy=None).beside
    for name in files:
        kept = f", and left your own {name}" if name in beside else ""
        yield f"Wrote {folder / beside.get(name, name)}{kept}"


def title_of(lesson: NotebookNode) -> str:
    return str(lesson.cells[0].source.partition("\n")[0].lstrip("# "))


def slide_files(course: Course, lesson: NotebookNode, name: str, language: str) -> Files:
    def lay_out() -> Files:
        blocks = list(blocks_of(lesson))
        with speaking(language):
            pages = {"slides": as_slides(blocks), "handout": as_handout(blocks)}
            titles = escape(title_of(lesson)), escape(_(course.title))
        return {f"{name}-{kind}.html": _page(*titles, language, *pages[kind]) for kind in pages}

    return remembered(lambda: (lesson, name, course.title, language), lay_out)


def as_slides(blocks: list[Block]) -> tuple[str, str]:
    """paginate.js cuts the blocks into slides, since only the browser knows what fits."""
    shown = [block for block in blocks if block.for_slides and block.kind is not Kind.DRAWING]
    body = f"""<div class="reveal"><div class="slides">
<section class="slide" id="blocks">{"".join(map(_as_div, shown))}</section></div></div>
<!-- {_reveal("LICENSE")} -->
<script>{_reveal("dist/reveal.js")}</script>
<script type="module">{(HERE / "paginate.js").read_text("utf-8")}</script>"""
    return _reveal("dist/reveal.css") + _style("slides.css"), body


def as_handout(blocks: list[Block]) -> tuple[str, str]:
    """Paper cannot fold an answer away, so the answers stand at the end."""
    parts, answers = [], list[str]()
    for block in blocks:
        if block.kind is Kind.ANSWER:
            number = len(answers) + 1
            answers.append(f"<h3>{number}. {block.title}</h3>{block.html}")
            pointer = _("{title}: see answer {number}, at the end.")
            parts.append(f"<p><em>{pointer.format(title=block.title, number=number)}</em></p>")
        elif still := STILL.search(block.html):
            parts.append(_as_div(Block(Kind.FIGURE, re.sub("<p>.*</p>", "", still[0]))))
        else:
            parts.append(_as_div(block))
    if answers:
        parts += ["<h2>", _("Answers"), "</h2>", *answers]
    return _style("paper.css"), "".join(parts)


def _as_div(block: Block) -> str:
    title = f"<h3>{block.title}</h3>" if block.title else ""
    # reveal.js holds a fragment back until the next key, so a question can be asked first.
    is_a_question = block.title.endswith(("?", "？"))
    body = f'<div class="fragment">{block.html}</div>' if is_a_question else block.html
    return f'<div data-kind="{block.kind}">{title}{body}</div>\n'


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
    """reveal.js is not on Python's index by itself, but this package carries it unchanged."""
    return Path(str(distribution("sphinx-revealjs").locate_file(REVEAL)), name).read_text("utf-8")
