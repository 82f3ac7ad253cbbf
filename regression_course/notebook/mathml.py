"""Turn a LaTeX formula into MathML, which a browser shows with no script and no network."""

import re
from xml.etree.ElementTree import tostring
from xml.sax.saxutils import unescape

from latex2mathml.converter import convert_to_element

# latex2mathml lays out `aligned` only under the name that it has outside a formula.
ALIGNED = re.compile(r"(\\(?:begin|end))\{aligned\}")
BOX = {"class": "boxed", "style": "padding: 0.3em 0.5em; border-width: 1.5px; border-style: solid"}


def as_mathml(latex: str, is_block: bool) -> str:
    """Return a formula's MathML. With `is_block`, the formula stands on its own line."""
    latex = ALIGNED.sub(r"\1{align*}", latex)
    formula = convert_to_element(latex, display="block" if is_block else "inline")
    # Chromium draws no <menclose>, and the other browsers draw it badly when it has a border too.
    for boxed in formula.findall(".//menclose[@notation='box']"):
        boxed.tag, boxed.attrib = "mrow", dict(BOX)
    # The tree's text already holds character references, which tostring escapes again.
    return unescape(tostring(formula, encoding="unicode"))
