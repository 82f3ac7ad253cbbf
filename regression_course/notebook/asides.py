"""Find the parts of a Markdown cell that are meant only for slides, or only for Jupyter."""

import re

# A comment, which Jupyter does not show. Its first line lists what the slide shows.
SLIDE = re.compile(r"^<!-- slide\b:?(.*?)(?:\n(?s:(.*?)))?\s*-->[ \t]*$", re.MULTILINE)
IN_JUPYTER = re.compile(r' ?<span class="in-jupyter">.*?</span>', re.DOTALL)


def for_reading(source: str) -> str:
    """Return a cell's prose without those parts, for a web page, printed notes or a speaker."""
    return IN_JUPYTER.sub("", SLIDE.sub("", source)).rstrip()


def with_slides_as_prose(source: str) -> str:
    """Return a cell's Markdown with each slide's comment replaced by the words of that slide."""
    return SLIDE.sub(lambda slide: slide[2] or "", source)
