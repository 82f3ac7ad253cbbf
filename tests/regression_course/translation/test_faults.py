"""Cutting cells into passages, and what is refused as a translation."""

import ast

import pytest

from regression_course.translation.faults import faults
from regression_course.translation.passages import Context, translated

pytestmark = pytest.mark.chinese
PROSE, STRING = Context.PROSE, Context.STRING
# The English, a right translation, and then a change to it with the fault that this must give.
SLOPE = "**Predict:** is $a^2$ above −0.5 after 18 steps? See [lesson 4](04.ipynb) and `mse`."
RIGHT = "**先预测**：18 步之后，$a^2$ 会大于 −0.5 吗？见[第 4 课](04.ipynb)和 `mse`。"
CHANGES = [
    (PROSE, SLOPE, RIGHT, "18 步", "81 步", "lacks the number 18"),
    (PROSE, SLOPE, RIGHT, "−0.5", "0.5", "lacks the number −0.5"),
    (PROSE, SLOPE, RIGHT, "$a^2$", "$a^3$", "formula"),
    (PROSE, SLOPE, RIGHT, "(04.", "(05.", "link"),
    (PROSE, SLOPE, RIGHT, "`mse`", "`均方误差`", "code"),
    (PROSE, SLOPE, RIGHT, "**：", "：**", "outside bold text"),
    (PROSE, SLOPE, RIGHT, "之后，", "之后,", "full-width"),
    (PROSE, SLOPE, RIGHT, "预测", "龘", "font lacks"),
    (PROSE, "- one\n- two", "- 一\n- 二", "\n- ", "，", "list items"),
    (PROSE, r"$k \le \text{share}$", r"$k \le \text{比例}$", r"\le", r"\ge", "formula"),
    (STRING, "slope {slope:.2f}", "斜率 {slope:.2f}", ".2f", ".3f", "placeholder"),
    (STRING, "the mean", "“均值”", "“", '"', "break the code"),
    (None, "Row {row} is empty.", "第 {row} 行是空的。", "{row}", "{行}", "placeholder"),
    (None, "Row {row} is empty.", "第 {row} 行是空的。", "。", "}。", "break the code"),
]


@pytest.mark.parametrize(("context", "english", "chinese", "old", "new", "fault"), CHANGES)
def test_a_change_is_found(context, english, chinese, old, new, fault):
    assert list(faults(context, english, chinese)) == []
    assert fault in "; ".join(faults(context, english, chinese.replace(old, new)))


def test_only_the_words_of_code_are_translated():
    source = (
        'θ = wine["alcohol"]; print(f"the mean: {θ.mean():.2f}", "x")  # a remark\n'
        '# BEGIN SOLUTION\nsave("my.csv", color="black", label=\'not # a comment\')'
    )
    marked = translated("code", source, lambda context, text: f"«{context}:{text}»")
    assert marked == (
        'θ = wine["alcohol"]; print(f"«string:the mean: {θ.mean():.2f}»", "x")  '
        "# «comment:a remark»\n# BEGIN SOLUTION\n"
        'save("my.csv", color="black", label=\'«string:not # a comment»\')'
    )
    ast.parse(marked)


def test_prose_goes_by_paragraph_and_a_bare_formula_stays():
    source = "## Title\n\nOne.\nTwo.\n\n$$\\theta = 1$$\n\n</details>\n"
    marked = translated("markdown", source, lambda context, text: f"«{text}»")
    assert marked == "«## Title»\n\n«One.\nTwo.»\n\n$$\\theta = 1$$\n\n</details>\n"
