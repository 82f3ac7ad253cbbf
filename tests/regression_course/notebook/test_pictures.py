"""An instructor's pictures reach the slides, the printed notes and the Chinese edition."""

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from regression_course.course import read_course
from regression_course.notebook.pictures import Pictures, reader_of
from regression_course.slides.deck import slides_of
from regression_course.slides.printed_notes import printed_notes_of
from regression_course.translation.mirror import Mirror, picture_name
from tests.support.command import copy_of_sample, run_in
from tests.support.pictures import SVG, address, encoded, pasted, picture

FILES = {
    "notebooks/my plot.png": picture(),
    "notebooks/图/散点.JPG": picture("jpeg"),
    "notebooks/a.svg": picture("svg+xml"),
    "notebooks/secret.txt": b"secret",
}


def prepared(*cells):
    pictures = Pictures("notebooks/01_a.ipynb", FILES.get)
    lesson = new_notebook(cells=[new_markdown_cell("# A"), *cells])
    return pictures.in_notebook(lesson), list(pictures.missing)


def sources_in(html):
    return [each["src"] for each in BeautifulSoup(html, "html.parser").select("img")]


def on_slides(lesson):
    return "".join(s.words + "".join(b.html for b in s.shown) for s in slides_of(lesson))


@pytest.mark.parametrize(
    ("text", "attachments", "kind"),
    [
        ("![a $5 | *b*](attachment:a.gif)", pasted("a.gif", "gif"), "gif"),
        ("![](attachment:%E5%9B%BE%201.webp)", pasted("图 1.webp", "webp"), "webp"),
        ("![](attachment:a%20b.png)", pasted("a%20b.png"), "png"),
        ('<img src="attachment:a" width=50>', pasted("a", "jpeg"), "jpeg"),
        ("See this.\n![](my%20plot.png 'A title')\nIt **rises**.", {}, "png"),
        ("![](<my plot.png>)", {}, "png"),
        ("<center><IMG SRC='图/散点.JPG'></center>", {}, "jpeg"),
        ("![a][below]\n\n[below]: ./a.svg", {}, "svg+xml"),
        (f"![a]({address('svg+xml')})", {}, "svg+xml"),
        ("<!-- slide: figure\nLook\n-->\n\n![](a.svg)", {}, "svg+xml"),
    ],
)
def test_a_cells_picture_is_on_a_slide_and_on_paper(text, attachments, kind):
    lesson, missing = prepared(new_markdown_cell(f"## B\n\n{text}", attachments=attachments))
    assert sources_in(on_slides(lesson)) == sources_in(printed_notes_of(lesson)) == [address(kind)]
    assert missing == []


def test_a_slides_own_words_can_have_a_picture():
    lesson, _missing = prepared(new_markdown_cell("## B\n\n<!-- slide:\nLook\n![](a.svg)\n-->"))
    assert sources_in(on_slides(lesson)) == [address("svg+xml")]


def test_an_output_of_any_kind_is_a_figure():
    bundles = [{"image/svg+xml": SVG}, {"text/html": '<img src="my plot.png">'}]
    code = new_code_cell("", outputs=[new_output("display_data", each) for each in bundles])
    slide = new_markdown_cell("<!-- slide: last figure 2, last figure\nLook\n-->")
    assert sources_in(on_slides(prepared(code, slide)[0])) == [address("svg+xml"), address()]


def test_a_missing_picture_leaves_a_note_and_code_is_left_alone():
    text = "![](attachment:gone) ![](a%3Cb%3E.png) ![](secret.txt)"
    code = '`<img src="x.png">`\n\n```\n![](y.png)\n<img src="z.png">\n```'
    lesson, missing = prepared(new_markdown_cell(f"{text}\n\n{code}"))
    assert missing == ["attachment:gone", "a<b>.png", "secret.txt"]
    words = BeautifulSoup(printed_notes_of(lesson), "html.parser").text
    assert "The picture a<b>.png was not found." in words and '<img src="z.png">' in words


def test_the_command_shows_a_changed_file_and_names_a_missing_one(tmp_path):
    course = copy_of_sample(tmp_path / "course")
    for lesson in course.glob("notebooks/0[1-9]*.ipynb"):
        cell = new_markdown_cell("## B\n\n![](a.png) ![](attachment:b)", attachments=pasted("b"))
        nbformat.write(new_notebook(cells=[new_markdown_cell("# A"), cell]), lesson)
    assert "picture a.png, which was not found" in run_in(course, "slides", "../out")
    (course / "notebooks/a.png").write_bytes(picture(colour="blue"))
    assert "not found" not in run_in(course, "slides", "../out")
    notes = min((tmp_path / "out").glob("*-handout.html")).read_text("utf-8")
    assert sources_in(notes) == [address(colour="blue"), address()]


def test_the_chinese_edition_has_every_picture(tmp_path):
    course = copy_of_sample(tmp_path / "course", chinese=True)
    (course / "notebooks/图 1.png").write_bytes(picture(colour="blue"))
    chinese = course / "translations/zh" / picture_name(("image/gif", encoded("gif")))
    chinese.parent.mkdir(exist_ok=True)
    chinese.write_bytes(picture(colour="green"))
    text = (
        f'![](<图 1.png>) <img src="图%201.png"> ![](attachment:b) ![a line]({address("gif")}) '
        "![a][c]\n\n[c]: <图 1.png>\n\n<!-- slide:\nLook\n![](<图 1.png>)\n-->"
    )
    cells = [
        new_markdown_cell(text, attachments=pasted("b")),
        new_code_cell("'<img src=\"图 1.png\">'"),
    ]
    nbformat.write(new_notebook(cells=cells), course / "notebooks/09_mine.ipynb")
    mirror = Mirror(read_course(course))
    edition = mirror.notebook("notebooks/09_mine.ipynb")
    pictures = Pictures("notebooks/zh/09_mine.ipynb", reader_of(course))
    blue, green = address(colour="blue"), address(colour="green")
    shown = printed_notes_of(pictures.in_notebook(edition))
    assert sources_in(shown) == [blue, blue, address(), green, blue] and not pictures.missing
    assert '"../图 1.png"' in edition.cells[1].source
    assert not any("base64" in entry.id for entry in mirror.template)
