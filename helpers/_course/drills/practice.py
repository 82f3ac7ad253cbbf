"""Find a lesson's questions, and put them in the page."""

import gzip
import json
import random
import re
import uuid
import zlib
from pathlib import Path
from typing import Any

from helpers._course.shared.locations import checks_folders, course_in_use
from helpers.language import ENGLISH, N_, _, language_in_use

FORMAT, SUFFIX = 2, "_practice.json.gz"
MOST_VERSIONS = 200  # in one cell, since they are saved with the notebook
WORDS = {
    "lessons": N_("Lessons to practise"),
    "heading": N_("Question {number}, from lesson {lesson}"),
    "answer": N_("Your answer"),
    "choice": N_("Choose one"),
    "check": N_("Check"),
    "compare": N_("Compare with the model answer"),
    "model": N_("Model answer"),
    "rubric": N_("What earns the points"),
    "unmarked": N_(
        "Compare your answer with the model answer, and see which points it would earn. "
        "A written answer is not marked here, and does not count in your score."
    ),
    "unwritten": N_("Write your own answer first."),
    "show": N_("Show the working"),
    "next": N_("Next question"),
    "right": N_("Right."),
    "wrong": N_("Not yet."),
    "rounded": N_("Your number agrees with the answer, but it has too few decimal places."),
    "unknown": N_("Check your working, or look at ours."),
    "unreadable": N_("Type one number, such as 0.5, 1/2 or −3."),
    "unchosen": N_("Choose an option first."),
    "score": N_("Right at the first try: {right} of {tried}."),
    "none": N_("Tick at least one lesson."),
    "offline": N_("The questions could not be loaded. Check your connection, and reload the page."),
}


class Practice:
    """A set of questions that shows itself in a notebook."""

    def __init__(self, questions: dict[int, list[list[Any]]]) -> None:
        self.questions = questions  # by lesson; each question is a list of its versions

    def __repr__(self) -> str:
        return _("To practise, run this cell in a notebook.")

    def _repr_html_(self) -> str:
        data = json.dumps(self.questions, ensure_ascii=False).replace("<", r"\u003c")
        name, loader = f"practice-{uuid.uuid4().hex}", f"async (lesson) => ({data})[lesson]"
        return as_html(name, list(self.questions), loader, repr(self))


def practice(*lessons: int) -> Practice:
    """Ask one question after another, with fresh numbers each time.

    Parameters
    ----------
    *lessons : int
        The numbers of the lessons to practise. With none, the questions come from all lessons.

    Returns
    -------
    Practice
        It shows the questions when it is the last line of a notebook's cell.

    Examples
    --------
    >>> from helpers import practice
    >>> questions = practice()
    """
    paths = practice_paths()
    for lesson in lessons or [1] * (not paths):
        if type(lesson) is not int or lesson not in paths:
            message = _("There are no questions for {lesson}. Give numbers from these: {lessons}.")
            raise ValueError(message.format(lesson=repr(lesson), lessons=sorted(paths)))
    stored = {n: questions_in(paths[n].read_bytes()) for n in sorted(set(lessons or paths))}
    each = max(2, MOST_VERSIONS // sum(map(len, stored.values())))
    return Practice({n: [random.sample(q, min(each, len(q))) for q in stored[n]] for n in stored})


def practice_paths() -> dict[int, Path]:
    """Return the file of questions for each lesson that has one."""
    folders = checks_folders(Path(), course_in_use())
    paths = next(filter(None, (list(f.glob(f"[0-9][0-9]{SUFFIX}")) for f in folders)), [])
    return {int(path.name[:2]): path for path in paths}


def questions_in(packed: bytes) -> list[list[Any]]:
    """Return a file's questions in the language in use. Each is a list of its versions."""
    try:
        stored = json.loads(gzip.decompress(packed))
        if stored["format"] <= FORMAT:
            questions = list(stored.get(language_in_use(), stored[ENGLISH]))
            if stored["format"] == 1:
                return [list(map(_from_format_1, versions)) for versions in questions]
            return questions
    except (OSError, EOFError, ValueError, KeyError, zlib.error):
        pass
    raise ValueError(_("The questions are damaged, or from a newer release. Update your copy."))


def _from_format_1(version: dict[str, Any]) -> dict[str, Any]:
    """Add the precision to which a calculation is marked, since format 1 does not state it."""
    if version["options"]:
        return version
    _value, margin = version["answer"]
    if margin:
        statement = _("Give your answer exactly, or to three significant digits.")
    else:
        statement = _("Give your answer exactly.")
    return version | {"ask": f"{version['ask']}<p>{statement}</p>"}


def as_html(
    name: str, lessons: list[int], loader: str, without_scripts: str, *, owns_address: bool = False
) -> str:
    """Return the HTML that asks questions. `loader` is JavaScript that gets a lesson's.

    With `owns_address`, the page's address holds the chosen lessons, so a reload keeps them.
    """
    here = Path(__file__).parent
    # A script inside a page cannot import a file, so the two modules are joined.
    modules = "".join((here / n).read_text("utf-8") for n in ["typed_number.js", "practice.js"])
    script = re.sub(r"^import .*", "", modules, flags=re.MULTILINE)
    words = json.dumps({key: _(text) for key, text in WORDS.items()}).replace("<", r"\u003c")
    return (
        f'<div class="course-practice {name} tex2jax_ignore mathjax_ignore">{without_scripts}</div>'
        f"<style>{(here / 'practice.css').read_text('utf-8')}</style>"
        f'<script type="module">{script}\n'
        f'for (const place of document.querySelectorAll(".{name}"))\n'
        f"  mount(place, {words}, {lessons}, {loader}, {json.dumps(owns_address)});</script>"
    )
