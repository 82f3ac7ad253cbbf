"""What we add to Sphinx: formulas as MathML, which needs no script, and search in Chinese."""

import re
from typing import Any

from docutils.nodes import SkipNode
from sphinx.search.en import SearchEnglish

from regression_course.notebook.mathml import as_mathml

HAN = r"\u4e00-\u9fff"


class SearchChinese(SearchEnglish):
    """Indexes Chinese text by pairs of characters.

    Sphinx's own search indexes the words of a dictionary, and so misses terms such as 学习率.
    """

    lang = "zh"
    js_splitter_code = rf"""
var splitQuery = (query) => (query.match(/[{HAN}]+|\w+/g) ?? []).flatMap((run) =>
  /^[{HAN}]./.test(run) ? [...run.slice(1)].map((second, i) => run[i] + second) : [run]);
"""

    def split(self, input: str) -> list[str]:
        pairs = re.findall(rf"(?=([{HAN}]{{2}}))", input)
        return pairs + re.findall(rf"[{HAN}]|[^\W{HAN}]+", input)


def setup(app: Any) -> None:
    def inline(writer: Any, node: Any) -> None:
        writer.body.append(as_mathml(node.astext(), is_block=False))
        raise SkipNode

    def block(writer: Any, node: Any) -> None:
        writer.body.append(f'<div class="formula">{as_mathml(node.astext(), is_block=True)}</div>')
        raise SkipNode

    app.add_html_math_renderer("mathml", (inline, None), (block, None))
    app.add_search_language(SearchChinese)
