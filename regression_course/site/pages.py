"""Prepare the source files that Sphinx turns into the site's pages."""

import base64
import copy
import io
import json
import re
from html import escape
from pathlib import Path

from nbformat import NotebookNode
from PIL import Image

from helpers._course.drills.practice import SUFFIX as PRACTICE_SUFFIX
from helpers._course.drills.practice import as_html as practice_html
from helpers._course.drills.practice import questions_in
from helpers._course.shared.hashes import digest
from helpers._course.shared.locations import START_PAGE, in_edition
from helpers._course.shared.update import Files
from helpers.language import ENGLISH, _
from regression_course.cache import remembered
from regression_course.course import Course
from regression_course.notebook.asides import for_reading
from regression_course.notebook.files import read_notebook
from regression_course.notebook.markdown import Link, as_text, with_links
from regression_course.notebook.narrow_figures import NARROW
from regression_course.notebook.prose import DESCRIPTION, is_a_description
from regression_course.site.lite import address_of
from regression_course.slides.command import title_of
from regression_course.translation.mirror import CHINESE_DATA_NOTES, DATA_NOTES

FOLDS = {"outputs_hidden": "hide-output", "source_hidden": "remove-input"}  # Jupyter's, and MyST's
# Jupyter shows the first line of a folded cell. On the site, the fold has words of its own.
CLICK_TO_UNFOLD = re.compile(r"\A#.*(Click here|点击这里).*\n")
DOWNLOAD = "course.zip"  # a notebook alone would lack its helpers and its data
GLOSSARY = re.compile(r"^## (Glossary|术语表)\n.*", re.MULTILINE | re.DOTALL)


class Pages:
    """The pages of one edition. Calling `sources` also collects their pictures in `figures`."""

    def __init__(
        self, course: Course, lessons: dict[str, NotebookNode], files: Files, language: str
    ) -> None:
        """Take the lessons, by their files' stems, and the files of the handout.

        The lessons have been run, and have their pictures inside them.
        """
        self.title, self.lessons, self.files, self.language = course.title, lessons, files, language
        self.notebooks = in_edition("notebooks", language)
        self.top = "" if language == ENGLISH else "../"
        self.data_notes = DATA_NOTES if language == ENGLISH else CHINESE_DATA_NOTES
        self.figures: Files = {}
        self.practice = {
            int(Path(name).name[:2]): questions_in(packed)
            for name, packed in files.items()
            if name.endswith(PRACTICE_SUFFIX)
        }

    def sources(self) -> Files:
        texts, others = {}, []
        for name, lesson in self.lessons.items():
            page = copy.deepcopy(lesson)
            page.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
            page.cells = [c for c in page.cells if "remove-cell" not in c.metadata.get("tags", [])]
            for cell in page.cells:
                if cell.cell_type == "code":
                    self._prepare_outputs(cell)
                elif cell.cell_type == "markdown":
                    cell.source = with_links(for_reading(cell.source), self._on_the_site)
                    if found := GLOSSARY.search(cell.source):
                        texts["glossary.md"], others = found[0][1:], ["glossary"]
                        cell.source = cell.source[: found.start()]
            title, _break, rest = page.cells[0].source.partition("\n")
            page.cells[0].source = f"{title}\n\n{_buttons(self._links_of(name))}\n{rest}"
            texts[f"{name}.ipynb"] = json.dumps(page)

        wine = self.files.get("data/winequality-white.csv")
        texts["explorer.txt"] = remembered(lambda: (wine, self.language), _front_explorer)
        if self.practice:
            texts["practice.md"], texts["practice.txt"] = self._practice_page()
            others.insert(0, "practice")
        texts["index.md"] = self._front_page([*others, "data"])
        sources = {name: text.encode() for name, text in texts.items()}
        return sources | {"data.md": self.files[self.data_notes]}

    def _practice_page(self) -> tuple[str, str]:
        about = _("Work each question out on paper. Tick several lessons for a mixed review.")
        title = _("Practice")
        page = f"# {title}\n\n{about}\n\n```{{raw}} html\n:file: practice.txt\n```\n"
        loader = "async (lesson) => (await fetch(`practice/${lesson}.json`)).json()"
        lessons = sorted(self.practice)
        return page, practice_html("on-this-page", lessons, loader, "", owns_address=True)

    def _in_lite(self, name: str) -> str:
        return self.top + address_of(name, self.language)

    def _on_the_site(self, link: Link) -> str:
        """Rewrite a link for the site. A lesson has a page; other notebooks open in JupyterLite."""
        target = link.file_from(in_edition(START_PAGE, self.language))
        if link.target.startswith("#"):  # MyST knows only the ids of headings
            return _anchor(link.words, link.target)
        if not target or link.target.partition(".ipynb")[0] in self.lessons:
            return link.text
        if target == self.data_notes:
            return link.to("data.md")
        if target.endswith(".ipynb"):
            return _anchor(link.words, self._in_lite(target))
        return _anchor(link.words, f"{self.top}lite/files/{target}")

    def _links_of(self, name: str) -> dict[str, str]:
        """Return the words and the address of each button at the top of a lesson's page."""
        sheet = f"{name[:2]}_exercises.ipynb"
        # An instructor's lesson can share its number with one that names the sheet as its own.
        owners = [n for n in self.lessons if n[:2] == name[:2] and sheet in str(self.lessons[n])]
        sheet = sheet if name in owners or not owners else ""
        notebooks = {
            _("Do the sheet"): f"{self.notebooks}/exercises/{sheet}",
            _("The sheet's solution"): f"{self.notebooks}/solutions/{sheet}",
            _("Run this lesson"): f"{self.notebooks}/{name}.ipynb",
        }
        links = {words: self._in_lite(n) for words, n in notebooks.items() if n in self.files}
        if int(name[:2]) in self.practice:
            links[_("Practise")] = f"practice.html?lesson={int(name[:2])}"
        if not name.startswith("00"):
            links[_("Slides")] = f"slides/{name}-slides.html"
            links[_("Handout")] = f"slides/{name}-handout.html"
        return links | {_("Download the course"): DOWNLOAD}

    def _front_page(self, others: list[str]) -> str:
        lessons = self.lessons
        numbered = [name for name in lessons if not name.startswith("00")]
        links = {_("Start reading"): f"{numbered[0]}.html"} if numbered else {}
        for name, content in self.files.items():  # the sheets that stand with the lessons
            if name.rpartition("/")[0] == self.notebooks and b'"course_sheet"' in content:
                title = title_of(read_notebook(Path(name), content))
                links[escape(title)] = self._in_lite(name)
        # The start page's map has each lesson's question, in the cell after its link.
        prose = "\n".join(cell.source for cell in next(iter(lessons.values())).cells)
        rows = []
        for name in numbered:
            title = title_of(lessons[name])
            question = re.search(rf"{re.escape(name)}\.ipynb\) \|([^|]*)", prose)
            rows.append(f"| [{title}]({name}.ipynb) | {question[1] if question else ''} |")
        words = {
            "title": as_text(_(self.title)),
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

    def _prepare_outputs(self, cell: NotebookNode) -> None:
        cell.outputs = [output for output in cell.outputs if not is_a_description(output)]
        for output in (output for output in cell.outputs if "image/png" in output.get("data", {})):
            alt = escape(output.metadata.get("image/png", {}).get("alt", ""))
            html = f'<img {self._figure(output.data["image/png"], "src")} alt="{alt}">'
            if narrow := output.data.get(NARROW):
                html = f'<source media="(width < 520px)" {self._figure(narrow, "srcset")}>{html}'
            output.data = {"text/html": f"<picture>{html}</picture>"}
        cell.source = DESCRIPTION.sub("", cell.source).rstrip()  # it is the picture's alt text
        folded, tags = cell.metadata.get("jupyter", {}), cell.metadata.get("tags", [])
        if "hide-cell" in tags:  # that tag folds a whole cell, which is an exercise's answer
            cell.source = CLICK_TO_UNFOLD.sub("", cell.source)
            cell.metadata.mystnb = {
                "code_prompt_show": _("Show our answer"),
                "code_prompt_hide": _("Hide our answer"),
            }
        else:
            cell.metadata.tags = [*tags, *(tag for fold, tag in FOLDS.items() if folded.get(fold))]

    def _figure(self, encoded: str, attribute: str) -> str:
        """Add a picture to `figures`, and return the HTML attributes that show it.

        The picture has two pixels for each pixel of the page, so its size is halved.
        """
        picture = base64.b64decode(encoded)
        self.figures[name := f"figures/{digest(picture)[:16]}.png"] = picture
        width, height = Image.open(io.BytesIO(picture)).size
        return f'{attribute}="{name}" width="{width // 2}" height="{height // 2}"'


def _anchor(words: str, address: str) -> str:
    return f'<a href="{escape(address)}">{words}</a>'


def _buttons(links: dict[str, str]) -> str:
    anchors = "".join(_anchor(words, address) for words, address in links.items())
    return f'<div class="course-links">{anchors}</div>\n'


def _front_explorer() -> str:
    # These are slow to import, and not needed if nothing has changed.
    from helpers import load_wine, split
    from helpers.explorers.scenes.rates import rate_scene
    from helpers.explorers.web_page import as_html

    wine = load_wine()
    X, _X_test, y, _y_test = split(wine.drop(columns="quality"), wine["quality"])
    return as_html(rate_scene(X, y), "on-the-front-page")
