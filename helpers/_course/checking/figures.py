"""Find the pictures that a saved notebook holds. No file and no web address is ever opened.

The text may be any student's, so each pattern limits how far it searches.
"""

import base64
import html
import re
from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import unquote

from helpers._course.shared.hashes import digest

KINDS = ("image/png", "image/jpeg", "image/svg+xml", "image/gif", "image/webp")
IMG = r"""(?i:<img\s)(?:[^<>"']++|"[^"]*+"|'[^']*+'){0,60}+>"""
SRC = re.compile(r"""\ssrc\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s>]++))""", re.IGNORECASE)
BASE64 = re.compile(r"data:[\w/+.;=-]{0,80};base64,[A-Za-z0-9+/=]++")
PICTURE = re.compile(
    rf"(?P<tag>{IMG})"
    r"|!\[[^\[\]]{0,1000}+\]\((?P<inline>(?:[^()]++|\([^()]*+\)){1,20}+)\)"
    r"|^ {0,3}\[[^\[\]\n]{1,100}+\]: *+(?P<defined><?(?:data|attachment):.*)"
    rf"|(?P<bare>{BASE64.pattern})",
    re.MULTILINE,
)
TITLE = re.compile(r"""\s["'][^"']{0,500}["']$""")
# A button's drawing is an icon, such as those that Colab puts beside every table.
DRAWING = re.compile(r"<(button|script|svg)\b.*?(?:</\1>|\Z)", re.DOTALL)

Figure = tuple[str, str]  # the media type, and the content as the notebook has it
Bundle = Mapping[str, Any]  # one output or attachment, by media type


class Illustrated(NamedTuple):
    """A text, taken apart into its words and its pictures."""

    words: str
    figures: list[Figure]
    missing: list[str]  # the addresses of pictures that the notebook does not hold


def taken_apart(text: str, attachments: Mapping[str, Bundle]) -> Illustrated:
    """Separate the pictures in some Markdown or HTML from the rest of it."""
    figures, missing = list[Figure](), list[str]()

    def take(found: re.Match[str]) -> str:
        if found["tag"]:
            address = address_in(found[0])
        else:
            address = TITLE.sub("", found[found.lastgroup or 0].strip()).strip(" <>")
        if figure := figure_at(address, attachments):
            figures.append(figure)
        else:
            missing.append(short_name(address))
        return ""

    return Illustrated(PICTURE.sub(take, text), figures, missing)


def address_in(tag: str) -> str:
    """Return the `src` of an <img> tag, or "" if it has none."""
    found = SRC.search(tag)
    return html.unescape(found[found.lastindex or 0]).strip() if found else ""


def short_name(address: str) -> str:
    """Return an address in a form that is short enough for a message."""
    return unquote((address.partition(",")[0] if address.startswith("data:") else address)[:200])


def figure_at(address: str, attachments: Mapping[str, Bundle]) -> Figure | None:
    """Return the picture at a `data:` or `attachment:` address, or None if there is none."""
    scheme, _colon, rest = address.partition(":")
    if scheme == "attachment":  # some editors percent-encode the stored name too
        return figure_in(attachments.get(rest) or attachments.get(unquote(rest)) or {})
    header, _comma, content = rest.partition(",")
    kind = header.partition(";")[0].lower().replace("/jpg", "/jpeg")
    return (kind, unquote(content)) if scheme == "data" and kind in KINDS and content else None


def figure_in(bundle: Bundle) -> Figure | None:
    return next(((kind, "".join(bundle[kind])) for kind in KINDS if kind in bundle), None)


def figures_shown_by(output: Bundle) -> list[Figure]:
    """Return an output's picture, or else those inside its HTML or Markdown."""
    if figure := figure_in(output):
        return [figure]
    markup, drawings = "".join(output.get("text/html") or output.get("text/markdown", "")), []

    def take(found: re.Match[str]) -> str:
        if found[1] == "svg":  # outside a page, a drawing needs its namespace
            has_one = "xmlns=" in found[0].partition(">")[0]
            namespace = "" if has_one else ' xmlns="http://www.w3.org/2000/svg"'
            drawings.append(("image/svg+xml", f"<svg{namespace}{found[0][4:]}"))
        return ""

    return [*taken_apart(DRAWING.sub(take, markup), {}).figures, *drawings]


def data_address(figure: Figure) -> str:
    """Return a figure as a `data:` address. As an image's source, even SVG cannot run a script."""
    kind, content = figure
    if content.lstrip().startswith("<"):
        content = base64.b64encode(content.encode("utf-8", "replace")).decode()
    return f"data:{kind};base64,{''.join(content.split())}"


def hash_of_figure(figure: Figure) -> str:
    """Return a short hash, by which a sheet's own picture is told from a student's."""
    return digest(data_address(figure).encode("utf-8", "replace"))[:12]
