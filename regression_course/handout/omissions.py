"""Remove a handout's links to what it leaves out, and list the sentences that still mention it."""

import re
from collections.abc import Iterator
from pathlib import Path

import nbformat

from helpers._course.shared.update import Files
from regression_course.course import EDITION, Course
from regression_course.notebook.files import read_notebook
from regression_course.notebook.markdown import Link, links_in, paragraphs_in, with_links

LESSONS_NAMED = re.compile(r"\b(?:lesson|sheet)s? \d+(?:(?:, | and | or | to )\d+)*", re.IGNORECASE)
# A table that has no rows left, and the subsection that leads up to it.
EMPTIED = re.compile(r"^(###.*\n([^#|\n].*\n|\n)*)?\|.*\n\|[-:| ]+$(?!\n\|)", re.MULTILINE)
SENTENCE_END = re.compile(r"(?<=[^\d][.?!]) |(?<=\d[.?!]) (?=[A-Z])")


def mend_links(course: Course, files: Files) -> Iterator[str]:
    """Take the dead links out of `files`, in place, as the result is iterated over.

    Yield lines for the instructor, which list those links and the sentences that now lead nowhere.
    """
    present = {place.as_posix() for name in files for place in Path(name).parents} | set(files)
    sentences = []
    for name, content in files.items():
        dead: list[Link] = []
        is_english = not name.startswith(f"{EDITION}/")  # the Chinese would only repeat each line
        if name.endswith(".md"):
            mended = _mend(content.decode("utf-8", "surrogateescape"), name, present, dead)
            content = mended.encode("utf-8", "surrogateescape")
        elif name.endswith(".ipynb"):
            notebook = read_notebook(Path(name), content)
            for number, cell in enumerate(notebook.cells, start=1):
                if cell.cell_type == "markdown":
                    earlier = len(dead)
                    cell.source = _mend(cell.source, name, present, dead)
                    stranded = _stranded(course, cell.source, dead[earlier:]) if is_english else []
                    sentences += [f"  {name}, cell {number}: {each}" for each in stranded]
            content = (nbformat.writes(notebook) + "\n").encode() if dead else content
        if dead:
            files[name] = content
            if is_english:
                targets = dict.fromkeys(link.target for link in dead)
                yield f"{name}: took out its links to {', '.join(targets)}"
    if sentences:
        yield "These sentences still speak of what is left out:"
        yield from sentences


def _mend(text: str, name: str, present: set[str], dead: list[Link]) -> str:
    """Return the Markdown text without its dead links, and add those links to `dead`."""

    def is_dead(link: Link) -> bool:
        return bool(target := link.file_from(name)) and target not in present

    links = list(links_in(text))
    dead += filter(is_dead, links)
    fates: dict[int, set[bool]] = {}
    for link in links:
        fates.setdefault(text.count("\n", 0, link.start), set()).add(is_dead(link))
    # Such as the start page's row for a lesson that is left out.
    lines = enumerate(text.split("\n"))
    kept = [line for at, line in lines if not (line.startswith("|") and fates.get(at) == {True})]
    text = EMPTIED.sub("", "\n".join(kept)) if dead else text
    return with_links(text, lambda link: link.words if is_dead(link) else link.text)


def _stranded(course: Course, text: str, dead: list[Link]) -> Iterator[str]:
    """Yield the sentences that had a dead link, or that name a lesson that is left out."""
    for pieces in paragraphs_in(text) if dead or course.lessons else []:
        paragraph = "".join(" " if p.type == "softbreak" else p.content for p in pieces)
        for sentence in SENTENCE_END.split(paragraph):
            numbers = re.findall(r"\d+", " ".join(LESSONS_NAMED.findall(sentence)))
            was_linked = any(link.words and link.words in sentence for link in dead)
            if was_linked or any(course.leaves_out(int(number)) for number in numbers):
                yield sentence
