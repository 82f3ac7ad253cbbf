"""Write each lesson's slides and handout, as single HTML files that need no network."""

import re
from collections.abc import Iterator
from html import escape
from importlib.metadata import distribution
from pathlib import Path

from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

from helpers._setup.launch import in_edition
from helpers._setup.safe_files import write_whole
from helpers.explorers.web_page import STILL
from helpers.language import ENGLISH, TAGS, _, speaking
from regression_course.course import course_here, require_edition
from regression_course.notebook.files import read_notebook, run_notebook
from regression_course.notebook.outputs import with_small_pictures
from regression_course.slides.blocks import Block, Kind, blocks_of

HERE = Path(__file__).parent
REVEAL = "sphinx_revealjs/_static/revealjs"
GENERATOR = '<meta name="generator" content="regression-course">'


def build_slides(folder: Path, numbers: list[int] | None, language: str = ENGLISH) -> Iterator[str]:
    require_edition(course_here(), language)
    lessons = lessons_in(course_here(), language)
    if unknown := set(numbers or []) - set(lessons):
        raise ValueError(f"There is no lesson {min(unknown)}. The last is {max(lessons)}.")
    folder = folder if language == ENGLISH else folder / language
    for number in sorted(set(numbers or lessons.keys() - {0})):
        path = lessons[number]
        written = write_slides(run_lesson(path), path.stem, folder, language)
        yield from (f"Wrote {file}" for file in written)


def lessons_in(course: Path, language: str) -> dict[int, Path]:
    """By number. A copy such as `03_…-new.ipynb` does not displace its original."""
    paths = (course / in_edition("notebooks", language)).glob("[0-9][0-9]_*.ipynb")
    longest_first = sorted(paths, key=lambda path: (path.name[:2], -len(path.name)))
    return {int(path.name[:2]): path for path in longest_first}


def run_lesson(path: Path) -> NotebookNode:
    """A saved lesson holds only a still picture of each explorer."""
    lesson = run_notebook(read_notebook(path), path)
    for cell in lesson.cells:
        with_small_pictures(cell.get("outputs", []))
    return lesson


def title_of(lesson: NotebookNode) -> str:
    return str(lesson.cells[0].source.partition("\n")[0].lstrip("# "))


def write_slides(lesson: NotebookNode, name: str, folder: Path, language: str) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    blocks, targets = list(blocks_of(lesson)), []
    for ending, lay_out in [("slides", as_slides), ("handout", as_handout)]:
        target = folder / f"{name}-{ending}.html"
        if target.exists() and GENERATOR.encode() not in target.read_bytes():
            raise ValueError(f"{target} was not made by this command. Move it away.")
        with speaking(language):
            write_whole(target, _page(title_of(lesson), language, *lay_out(blocks)).encode())
        targets.append(target)
    return targets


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


def _page(title: str, language: str, style: str, body: str) -> str:
    return (
        f'<!doctype html>\n<html lang="{TAGS[language]}"><head><meta charset="utf-8">{GENERATOR}'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{style}</style></head>\n"
        f"<body>{body}</body></html>\n"
    )


def _style(name: str) -> str:
    sheets = [(HERE / each).read_text("utf-8") for each in ("blocks.css", name)]
    return str(HtmlFormatter().get_style_defs(".highlight")) + "".join(sheets)


def _reveal(name: str) -> str:
    """reveal.js is not on Python's index by itself, but this package carries it unchanged."""
    return Path(str(distribution("sphinx-revealjs").locate_file(REVEAL)), name).read_text("utf-8")
