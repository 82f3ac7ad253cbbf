"""Parse Markdown as JupyterLab does, so that code and formulas are not taken for links or prose."""

import posixpath
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple
from urllib.parse import unquote

from markdown_it import MarkdownIt, rules_inline
from markdown_it.helpers import parseLinkLabel
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

FORMULA = re.compile(r"\$\$.+?\$\$|\$[^$\n]+\$", re.DOTALL)
PARAGRAPH = re.compile(r"\S.*(?:\n[ \t]*\S.*)*")
Rule = Callable[[StateInline, bool], bool]


class Link(NamedTuple):
    """A link or a picture in Markdown text, and the position at which it starts."""

    start: int
    text: str  # all of it, as it was typed
    words: str
    target: str

    def file_from(self, name: str) -> str:
        """Return the path that the link leads to from the file `name`, or "" if it is no file's."""
        if re.match("[a-zA-Z]+:|#|/|$", self.target):
            return ""
        path = unquote(self.target.partition("#")[0])
        return posixpath.normpath(posixpath.join(posixpath.dirname(name), path))

    def to(self, target: str) -> str:
        """Return the link's Markdown with another target."""
        words, bracket, rest = self.text.rpartition(self.target)
        if bracket and self.text.endswith(")"):
            return words + target + rest
        return f"{self.text.partition('[')[0]}[{self.words}](<{target}>)"


def _formula(state: StateInline, silent: bool) -> bool:
    if not (found := FORMULA.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("formula", "", 0).content = found[0]
    state.pos = found.end()
    return True


def _with_its_place(rule: Rule) -> Rule:
    """Wrap a rule of the parser, so that it also records where in the text each link starts."""

    def noting(state: StateInline, silent: bool) -> bool:
        start, earlier = state.pos, len(state.tokens)
        is_found = rule(state, silent)
        if is_found and not silent:
            token = next(t for t in state.tokens[earlier:] if t.type in ("link_open", "image"))
            bracket = state.src.index("[", start)
            words = state.src[bracket + 1 : parseLinkLabel(state, bracket)]
            target = str(token.attrs.get("href", token.attrs.get("src")))
            token.meta["link"] = Link(start, state.src[start : state.pos], words, target)
        return is_found

    return noting


def new_parser(*, with_html: bool) -> MarkdownIt:
    """Return a parser that knows tables and formulas. Without HTML, a < is only text."""
    parser = MarkdownIt("commonmark", {"html": with_html}).enable("table")
    vars(parser)["normalizeLink"] = str  # targets stay as they were typed
    vars(parser)["validateLink"] = lambda target: True  # it would not see SVG as a picture
    parser.inline.ruler.before("link", "formula", _formula)
    parser.inline.ruler.at("link", _with_its_place(rules_inline.link))
    parser.inline.ruler.at("image", _with_its_place(rules_inline.image))
    return parser


PARSER = new_parser(with_html=True)


def links_in(text: str) -> Iterator[Link]:
    """Yield a text's links and pictures, in order. A picture inside a link follows the link."""
    if "]" not in text:
        return
    definitions: dict[str, Any] = {}
    blocks = PARSER.parse(text, definitions)
    others = [block.map for block in blocks if block.type in ("fence", "code_block", "html_block")]
    others += [definition["map"] for definition in definitions.get("references", {}).values()]
    lines = text.split("\n")
    for first, end in filter(None, others):
        lines[first:end] = [" " * len(line) for line in lines[first:end]]
    for paragraph in PARAGRAPH.finditer("\n".join(lines)):
        for token in PARSER.inline.parse(paragraph[0], PARSER, definitions, []):
            if link := token.meta.get("link"):
                yield link._replace(start=link.start + paragraph.start())


def with_links(text: str, rewrite: Callable[[Link], str]) -> str:
    """Return the text with each link replaced by what `rewrite` returns for it."""
    pieces, done = [], 0
    for link in links_in(text):
        if link.start >= done:
            words = with_links(link.words, rewrite)
            inner = link._replace(words=words, text=link.text.replace(link.words, words, 1))
            pieces += [text[done : link.start], rewrite(inner)]
            done = link.start + len(link.text)
    return "".join(pieces) + text[done:]


def paragraphs_in(text: str) -> list[list[Token]]:
    """Return the inline tokens of each paragraph, heading, list item and table cell."""
    return [block.children for block in PARSER.parse(text) if block.children]


def misread_sign(text: str) -> str:
    """Return $ or * if a pair of them is probably not meant as Markdown, and otherwise "".

    The prices in "$5 and $6" would become a formula, and the 3 in "2*3*4" would be in italics.
    """
    for tokens in paragraphs_in(text):
        texts = ["", *(token.content if token.type == "text" else "" for token in tokens), ""]
        for before, token, after in zip(texts, tokens, texts[2:], strict=False):
            is_inline_formula = token.type == "formula" and not token.content.startswith("$$")
            if is_inline_formula and re.search(r"^\$\s|\s\$.?$|\$\d$", token.content + after[:1]):
                return "$"
            if token.type == "em_open" and re.search(r"[a-zA-Z\d)α-ω]$", before):
                return "*"
    return ""


def as_text(words: str) -> str:
    """Escape these words, so that nothing in them is taken for Markdown."""
    return re.sub(r"[\\`*_\[\]<>&$#|{}]", r"\\\g<0>", " ".join(words.split()))
