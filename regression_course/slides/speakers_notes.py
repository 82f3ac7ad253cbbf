"""Share out a lesson's prose among its slides, as the speaker's notes.

The prose stays in its order, and each passage goes to one slide. A passage can go to a slide of its
own cell, or to the nearest slide before or after that cell. Shared words decide among those.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from html import escape
from math import log
from typing import NamedTuple

from bs4 import BeautifulSoup, NavigableString, Tag

from regression_course.slides.blocks import BlockKind, kind_of

# Chinese has no spaces, so two characters stand for a word. An English word loses its ending.
WORD = re.compile(r"(?=([\u4e00-\u9fff]{2}))|(\d+(?:\.\d+)?)|([a-z]{3,5})[a-z]*")
SENTENCE_END = re.compile(r"(?<=[.?!])(?= )|(?<=[。？！])")

# What each fact adds to the score of a division. A passage with all of a slide's words scores 1.
IS_IN_ITS_CELL = 0.15
LEADS_UP_TO_IT = 0.03
STARTS_AT_A_HEADING = 0.5
IS_ITS_QUESTION_OR_IS_SHOWN = 2.0
MAY_ANSWER_ITS_QUESTION = -1.0
HAS_NOTES = 5.0


class Topic(NamedTuple):
    """What a slide says and shows, and the number of the cell that it comes from."""

    cell: int
    words: str
    shown: list[str]
    is_a_question: bool


class Passage(NamedTuple):
    """A paragraph, with the headings before it and the formulas, tables or lists after it."""

    cell: int
    html: str
    has_a_heading: bool = False
    is_a_question: bool = False


def notes_for(topics: list[Topic], prose: list[str]) -> list[str]:
    """Return the notes of each slide, given the HTML of each cell's prose."""
    cells = [topic.cell for topic in topics]
    passages = [p for n, html in enumerate(prose) for p in _passages(n, html, cells.count(n))]
    said = [_words_in(passage.html) for passage in passages]
    counts = Counter(word for words in said for word in words)
    rarities = [
        {word: log(1 + len(said) / counts[word]) for word in _words_in(topic.words) & set(counts)}
        for topic in topics
    ]

    # For each slide, this holds the best division so far that gives it the latest passage.
    best: dict[int, tuple[float, list[int]]] = {-1: (0, [])}
    for passage, words in zip(passages, said, strict=True):
        first = max(bisect_left(cells, passage.cell) - 1, 0)
        last = min(bisect_right(cells, passage.cell), len(topics) - 1)
        for_starting = HAS_NOTES + STARTS_AT_A_HEADING * passage.has_a_heading
        earlier, best = best, {}
        for slide in range(first, last + 1):
            rarity = rarities[slide]
            shared = sum(rarity[w] for w in sorted(words & set(rarity)))
            fit = shared / (sum(sorted(rarity.values())) or 1) + _ties(passage, topics[slide])
            best[slide] = max(
                (score + fit + for_starting * (before < slide), [*owners, slide])
                for before, (score, owners) in earlier.items()
                if before <= slide
            )
    notes = [""] * len(topics)
    for passage, slide in zip(passages, max(best.values())[1], strict=True):
        notes[slide] += passage.html
    return notes


def _ties(passage: Passage, topic: Topic) -> float:
    """Return a score for what ties a passage to a slide, apart from their words."""
    if passage.cell < topic.cell:
        return LEADS_UP_TO_IT
    if passage.cell > topic.cell:
        return MAY_ANSWER_ITS_QUESTION * topic.is_a_question
    if topic.is_a_question and passage.is_a_question:
        return IS_IN_ITS_CELL + IS_ITS_QUESTION_OR_IS_SHOWN
    is_shown = any(html in passage.html for html in topic.shown)
    return IS_IN_ITS_CELL + IS_ITS_QUESTION_OR_IS_SHOWN * is_shown


def _words_in(html: str) -> set[str]:
    return {"".join(found) for found in WORD.findall(re.sub("<[^>]*>", " ", html).lower())}


def _passages(cell: int, html: str, slides: int) -> list[Passage]:
    """Divide a cell's prose into passages, and into sentences if it has too few for its slides."""
    passages, headings, has_a_heading = list[Passage](), "", False
    for part in _unfolded(html).children:
        if isinstance(part, Tag) and part.name != "hr":
            kind, name, text = kind_of(part), part.name, str(part)
        elif type(part) is NavigableString and part.strip():
            kind, name, text = BlockKind.TEXT, "", escape(part, quote=False)
        else:
            continue
        is_a_question = kind is BlockKind.PREDICTION
        is_a_paragraph = name == "p" and kind is not BlockKind.FORMULA
        if kind is BlockKind.HEADING or name == "header":
            headings += text
            has_a_heading |= kind is BlockKind.HEADING
        elif passages and not (headings or is_a_paragraph or is_a_question):
            passages[-1] = passages[-1]._replace(html=passages[-1].html + text)
        else:
            passages.append(Passage(cell, headings + text, has_a_heading, is_a_question))
            headings, has_a_heading = "", False
    if len(passages) < slides:
        passages = [piece for passage in passages for piece in _sentences(passage)]
    return [*passages, Passage(cell, headings, has_a_heading)] if headings else passages


def _unfolded(html: str) -> BeautifulSoup:
    """Return the prose with every folded answer open, since a speaker has no time to click."""
    page = BeautifulSoup(html, "html.parser")
    for summary in page.select("summary"):
        summary.name = "b"
        summary.wrap(page.new_tag("header"))
    for details in page.select("details"):
        details.unwrap()
    return page


def _sentences(passage: Passage) -> Iterator[Passage]:
    """Yield a passage in pieces, cut where a sentence of its paragraph ends."""
    pieces = [""]
    for part in BeautifulSoup(passage.html, "html.parser").children:
        if not isinstance(part, Tag) or part.name != "p":
            pieces[-1] += str(part) if isinstance(part, Tag) else escape(str(part), quote=False)
            continue
        sentences = [""]
        for child in part.children:
            if type(child) is NavigableString:
                end, *others = SENTENCE_END.split(escape(child, quote=False))
                sentences = [*sentences[:-1], sentences[-1] + end, *others]
            elif isinstance(child, Tag):
                sentences[-1] += str(child)
        opening, *rest = [f"<p>{each}</p>" for each in sentences if each.strip()] or [""]
        pieces = [*pieces[:-1], pieces[-1] + opening, *rest]
    for number, piece in enumerate(pieces):
        yield passage._replace(html=piece, has_a_heading=passage.has_a_heading and not number)
