"""A few lines that show themselves as text, or as HTML in a notebook."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from itertools import groupby
from textwrap import indent
from typing import Any, NamedTuple
from urllib.parse import quote

COLOURS = {"✓": "#009E73", "✗": "#D55E00", "○": "#999999", "●": "#0072B2", "?": "#E69F00"}
CODE_STYLE = "white-space: pre-wrap; font-family: monospace; margin-left: 2em"


class Line(NamedTuple):
    """One paragraph of a notice: a sentence, a link, or a piece of code."""

    text: str
    is_code: bool = False
    highlighted: Sequence[tuple[int, int]] = ()  # where each suspect part starts and stops
    link: str = ""

    def as_text(self) -> str:
        text = f"{self.text} ({self.link})" if self.link else self.text
        if self.highlighted:
            signs = [
                " ^"[self._is_highlighted(at)] if c != "\n" else c for at, c in enumerate(text)
            ]
            pairs = zip(text.split("\n"), "".join(signs).split("\n"), strict=True)
            text = "\n".join(f"{code}\n{under.rstrip()}" for code, under in pairs)
        return indent(text, "    ") if self.is_code else text

    def _is_highlighted(self, position: int) -> bool:
        return any(start <= position < stop for start, stop in self.highlighted)

    def as_html(self) -> str:
        html = ""
        for is_highlighted, positions in groupby(range(len(self.text)), self._is_highlighted):
            part = _escaped("".join(self.text[at] for at in positions))
            html += f"<mark>{part}</mark>" if is_highlighted else part
        if self.link:
            address = quote(self.link, safe="/#=")
            html = f'<a href="{address}">{html}</a>'
        return f'<div style="{CODE_STYLE}">{html}</div>' if self.is_code else f"<div>{html}</div>"


@dataclass(repr=False, eq=False)
class Notice:
    """A headline with a sign such as ✓, and the lines under it."""

    headline: str
    sign: str
    body: Sequence[Line]

    @property
    def message(self) -> str:
        return "\n".join([self.headline, *(line.as_text() for line in self.body)])

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> Any:
        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="border-left: 4px solid '
            f'{COLOURS[self.sign]}; padding: 6px 12px; line-height: 1.6"><b>{self.sign} '
            f"{_escaped(self.headline)}</b>{''.join(line.as_html() for line in self.body)}</div>"
        )


def _escaped(text: str) -> str:
    """Return text as HTML. Each $ gets a tag, or JupyterLab would typeset $…$ as a formula."""
    return escape(text).replace("$", "<span>$</span>")
