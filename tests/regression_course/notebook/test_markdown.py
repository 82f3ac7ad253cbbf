"""Links are what Markdown takes for links, and nothing else."""

import pytest

from regression_course.notebook.markdown import links_in, with_links


@pytest.mark.parametrize(
    "text",
    [
        "`models[0](X.T)`",
        "``a ` [b](c.d)``",
        "$[a+b](h/2)$",
        "$$\n[a+b](h/2)\n- [c](d/2)\n$$",
        "```\nfits[0](x.y)\n\nfits[1](x.y)\n```",
        "Code:\n\n    fits[0](x.y)",
        r"\[a](b.c)",
        "<!-- [a](b.c) -->",
    ],
)
def test_what_only_looks_like_a_link_is_left_alone(text):
    assert with_links(f"{text}\n\n[a](b.c)", lambda link: "gone") == f"{text}\n\ngone"


@pytest.mark.parametrize(
    ("text", "files"),
    [
        ('[a [1]](b(1).csv "title")', ["n/b(1).csv"]),
        ("[a](<my file.csv>) and [b](my%20file.csv#top)", ["n/my file.csv"] * 2),
        ("| x |\r\n|---|\r\n| `$` [a](../d.csv) `$` |", ["d.csv"]),
        ("[![a](p.png)](q.ipynb)", ["n/q.ipynb", "n/p.png"]),
        ("[a][r]\n\n[r]: b.csv", ["n/b.csv"]),
        ("[a](https://example.org/a) [b](#here) ![c](attachment:p.png)", ["", "", ""]),
    ],
)
def test_a_link_however_it_is_written(text, files):
    assert [link.file_from("n/lesson.ipynb") for link in links_in(text)] == files
    assert with_links(text, lambda link: link.text) == text
    moved = with_links(text, lambda link: link.to("x"))
    assert [link.target for link in links_in(moved)] == ["x"] * len(files)
