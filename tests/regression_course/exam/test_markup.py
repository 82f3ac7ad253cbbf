"""The HTML of a question's text."""

import pytest

from regression_course.exam.markup import as_html


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("x = 3 and y = −12?", "x~=~3 and y~=~−12?"),
        ("**α = 0.5**", "<strong>α~=~0.5</strong>"),
        ("residual = actual − predicted", "residual = actual − predicted"),
        ("`w = 0`", "<code>w = 0</code>"),  # a student may copy it into Python
    ],
)
def test_a_line_cannot_break_between_a_name_and_its_number(markdown, expected):
    assert as_html(markdown, inline=True) == expected.replace("~", "\N{NO-BREAK SPACE}")
