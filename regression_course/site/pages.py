"""The sources that Sphinx turns into the site's pages."""

import copy
import posixpath
import re
from html import escape
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from helpers import load_wine, split
from helpers._setup.launch import in_edition
from helpers.explorers.scenes.rates import rate_scene
from helpers.explorers.web_page import as_html
from helpers.explorers.widget import WIDGET_VIEW
from helpers.language import ENGLISH, _
from regression_course.site.lite import address_of
from regression_course.slides.blocks import DESCRIBING
from regression_course.slides.command import title_of

LINK = re.compile(r"\[([^\]]*)\]\((?![a-z]+:|#)([^)]+)\)")
TO_AN_ID = re.compile(r"\[([^\]]*)\]\((#[a-z-]+)\)")  # MyST knows only the ids of headings
GLOSSARY = re.compile(r"^## (Glossary|术语表)\n.*", re.MULTILINE | re.DOTALL)


class Pages:
    def __init__(self, lessons: dict[str, NotebookNode], course: Path, language: str) -> None:
        """`lessons` have been run, and are keyed by their file's stem."""
        self.lessons, self.course, self.language = lessons, course, language
        self.notebooks = in_edition("notebooks", language)
        self.top = "" if language == ENGLISH else "../"
        self.data_notes = "data/README.md" if language == ENGLISH else f"data/README.{language}.md"

    def write(self, folder: Path) -> None:
        glossary = ""
        for name, lesson in self.lessons.items():
            page = copy.deepcopy(lesson)
            for cell in page.cells:
                if cell.cell_type == "code":
                    _prepare_outputs(cell)
                elif cell.cell_type == "markdown":
                    cell.source = LINK.sub(self._on_the_site, cell.source)
                    cell.source = TO_AN_ID.sub(r'<a href="\2">\1</a>', cell.source)
                    if found := GLOSSARY.search(cell.source):
                        glossary, cell.source = found[0][1:], cell.source[: found.start()]
            title, _break, rest = page.cells[0].source.partition("\n")
            page.cells[0].source = f"{title}\n\n{_buttons(self._links_of(name))}\n{rest}"
            nbformat.write(page, folder / f"{name}.ipynb")

        (folder / "data.md").write_bytes((self.course / self.data_notes).read_bytes())
        (folder / "explorer.txt").write_text(_front_explorer(), "utf-8")
        if glossary:
            (folder / "glossary.md").write_text(glossary, "utf-8")
        others = ["glossary"] * bool(glossary) + ["data"]
        (folder / "index.md").write_text(self._front_page(others), "utf-8")

    def _from_the_top(self, target: str) -> str:
        return posixpath.normpath(f"{self.notebooks}/{target}")

    def _in_lite(self, target: str) -> str:
        return self.top + address_of(self._from_the_top(target), self.language)

    def _on_the_site(self, link: re.Match[str]) -> str:
        """A lesson has a page. Any other notebook opens in JupyterLite."""
        words, target = link[1], link[2]
        if target.removesuffix(".ipynb") in self.lessons:
            return link[0]
        if self._from_the_top(target) == self.data_notes:
            return f"[{words}](data.md)"
        if target.endswith(".ipynb"):
            return _anchor(words, self._in_lite(target))
        return _anchor(words, f"{self.top}lite/files/{self._from_the_top(target)}")

    def _links_of(self, name: str) -> dict[str, str]:
        links, sheet = {}, f"exercises/{name[:2]}_exercises.ipynb"
        if (self.course / self.notebooks / sheet).exists():
            links[_("Do the sheet")] = self._in_lite(sheet)
        links[_("Run this lesson")] = self._in_lite(f"{name}.ipynb")
        if not name.startswith("00"):
            links[_("Slides")] = f"slides/{name}-slides.html"
            links[_("Handout")] = f"slides/{name}-handout.html"
        return links | {_("Download the notebook"): f"notebooks/{name}.ipynb"}

    def _front_page(self, others: list[str]) -> str:
        lessons = self.lessons
        numbered = [name for name in lessons if not name.startswith("00")]
        links = {_("Start reading"): f"{numbered[0]}.html"} if numbered else {}
        if (self.course / self.notebooks / "lab_report.ipynb").exists():
            links[_("Open the lab report")] = self._in_lite("lab_report.ipynb")
        # The start page's map has each lesson's question, in the cell after its link.
        prose = "\n".join(cell.source for cell in next(iter(lessons.values())).cells)
        rows = []
        for name in numbered:
            title = title_of(lessons[name])
            question = re.search(rf"{re.escape(name)}\.ipynb\) \|([^|]*)", prose)
            rows.append(f"| [{title}]({name}.ipynb) | {question[1] if question else ''} |")
        words = {
            "title": _("The Linear Regression Course"),
            "about": _(
                "Derive least squares, write gradient descent, and predict exactly when it will "
                "break. Read each lesson here, then do its exercise sheet in your browser. There "
                "is nothing to install, and the sheets tell you which mistake you made."
            ),
            "try_it": _(
                "**Try it:** this is gradient descent, learning to rate wine. Drag the rate α to "
                "the right, past the black mark. Lesson 4 shows how to work out where that mark is."
            ),
            "lessons": _("Lessons"),
            "header": "| {} | {} |".format(_("Lesson"), _("The question")),
            "kept": _(
                "Your answers are kept in your own browser, and are sent nowhere. Download a "
                "sheet to keep a copy, or to hand it in."
            ),
            "licences": _anchor(_("Licences"), self.top + "licences.txt"),
        }
        template = Path(__file__).with_name("front_page.txt").read_text("utf-8")
        pages = "\n".join([*lessons, *others])
        return template.format(**words, buttons=_buttons(links), rows="\n".join(rows), pages=pages)


def _prepare_outputs(cell: NotebookNode) -> None:
    def is_for_jupyter(data: dict[str, str]) -> bool:
        return WIDGET_VIEW in data or "figure-description" in data.get("text/html", "")

    cell.outputs = [output for output in cell.outputs if not is_for_jupyter(output.get("data", {}))]
    for output in cell.outputs:
        if picture := output.get("metadata", {}).get("image/png"):
            options = {"alt": picture.get("alt", ""), "width": f"{picture.get('width', 680)}px"}
            cell.metadata.mystnb = {"image": options}
    cell.source = DESCRIBING.sub("", cell.source).rstrip()  # it is the picture's alt text
    folded = cell.metadata.get("jupyter", {})
    tags = ["hide-output"] * bool(folded.get("outputs_hidden"))
    tags += ["remove-input"] * bool(folded.get("source_hidden"))
    cell.metadata.tags = [*cell.metadata.get("tags", []), *tags]


def _anchor(words: str, address: str) -> str:
    download = " download" if address.startswith("notebooks/") else ""
    return f'<a href="{escape(address)}"{download}>{words}</a>'


def _buttons(links: dict[str, str]) -> str:
    anchors = "".join(_anchor(words, address) for words, address in links.items())
    return f'<div class="course-links">{anchors}</div>\n'


def _front_explorer() -> str:
    wine = load_wine()
    X, _X_test, y, _y_test = split(wine.drop(columns="quality"), wine["quality"])
    return as_html(rate_scene(X, y), "on-the-front-page")
