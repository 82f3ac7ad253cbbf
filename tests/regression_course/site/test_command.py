"""The site's files, on a small course. tests/browser/ uses the real one in a browser."""

import shutil

import pytest

from tests.support.classroom import hand_in
from tests.support.command import STORED, edit, refusal_in, run_in
from tests.support.tools import require

require("myst-nb")
pytestmark = pytest.mark.shipped  # the first build needs the network


def test_settings_solutions_and_a_site_of_the_earlier_release(course, tmp_path):
    site = hand_in(tmp_path / "site", {"CNAME": "mine", "09_is_the_effect_real.html": "old"})
    assert "not an earlier site" in refusal_in(course, "site", site)
    shutil.copy(STORED / "release_1_1/course-site.txt", site / ".course-site")
    edit(course / "course.toml", "A Sample Course", "R&D <b>101 *now*")
    edit(course / "notebooks/03_descent.ipynb", "That is all.", "`models[0](X.T)` is $[a+b](h/2)$.")
    shutil.copy(course / "notebooks/05_batches.ipynb", course / "notebooks/03_mine.ipynb")

    assert "WARNING" not in run_in(course, "site", site, "--lessons=3-4", "--solutions=3")
    front, lesson, other = (
        (site / f"{name}.html").read_text("utf-8") for name in ("index", "03_descent", "04_rates")
    )
    assert "<h1>R&amp;D &lt;b&gt;101 *now*<" in front and "<b>101" not in front + lesson
    assert "R&amp;D &lt;b&gt;101 *now*</title>" in lesson and "models[0](X.T)" in lesson
    assert "solutions/03_exercises" in lesson and "solutions/" not in other
    mine = (site / "03_mine.html").read_text("utf-8")  # as one's own 10_NAME is, beside ours
    assert "Do the sheet" in lesson and "Do the sheet" not in mine and "03_mine.html" in front
    assert [path.name for path in site.glob("lite/files/*/solutions/*")] == ["03_exercises.ipynb"]
    assert not [*site.glob("zh"), *site.glob("lite/*zh"), *site.glob("09*"), *site.glob(".*-site")]
    assert "other-edition" not in lesson and (site / "CNAME").read_text() == "mine"
