"""The drills that we ship, over 1,000 seeds each."""

import gzip
import re
from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest

from helpers._course.shared.locations import INSTALLED
from helpers.language import speaking
from regression_course.course import read_course
from regression_course.exam.bank import load_bank
from regression_course.exam.markup import as_html, question_html
from regression_course.exam.practice import VERSIONS, practice_files
from regression_course.exam.versions import draws, in_words, shown
from regression_course.tasks.drills import by_name
from tests.regression_course.exam.independent import answer_to

pytestmark = pytest.mark.shipped
COURSE = read_course(INSTALLED)
BANK = load_bank(COURSE)
each_drill = pytest.mark.parametrize("drill", BANK, ids=lambda drill: drill.name)
NUMBERS_THAT_NEED_AN_IDEA = {
    "weight_in_another_unit",
    "the_missing_residual",
    "limit_after_rescaling",
    "the_pass_that_is_kept",
    "another_reference",
}


def test_each_lesson_has_five_and_a_third_test_understanding():
    counts = Counter(drill.lesson for drill in BANK)
    assert counts.keys() == COURSE.numbers - {0} and min(counts.values()) >= 5
    ideas = [d for d in BANK if d.options or d.name in NUMBERS_THAT_NEED_AN_IDEA]
    assert 3 * len(ideas) >= len(BANK)


@each_drill
def test_a_thousand_seeds(drill):
    found = {repr(draw.inputs): draw for seed in range(1000) for draw in draws(drill, 1, seed)}
    assert len(found) >= 60
    right_places = Counter()
    for draw in found.values():
        inputs = dict(zip(drill.parameters, draw.inputs, strict=True))
        plot = drill.figure and by_name(drill.figure, draw.variables)
        expected = answer_to(
            drill.name, SimpleNamespace(**inputs, plot=plot, options=drill.options)
        )
        assert draw.answer == pytest.approx(expected, rel=1e-5, abs=1e-5), inputs

        version = in_words(drill, draw)
        right_places[version.answer] += 1
        assert len(set(version.options)) == len(version.options)
        assert not re.search(
            r"nan|inf\b|[a-z_]\}(?<!pmatrix\})|[-−+×] −\d", version.ask + version.working
        )
        assert version.options or len(version.wrong) >= 2 or drill.name == "ridge_on_one_feature"
        for wrong in version.wrong:
            assert abs(wrong.value - version.answer) > wrong.margin + version.margin
        # Three digits are enough, and the question rounds none of its own numbers.
        assert not version.margin or abs(float(f"{expected:.3g}") - expected) <= version.margin
        for value in (v for each in draw.inputs for v in np.ravel(each) if v.dtype.kind == "f"):
            assert float(shown(value).replace("−", "-")) == pytest.approx(value, abs=1e-9)
    assert max(right_places.values()) < 0.6 * len(found)  # no answer can be learned by heart


@each_drill
def test_no_exam_version_is_ever_practised(drill):
    def looks(found):
        versions = (in_words(drill, draw) for draw in found)
        return {(version.ask, version.figure, *sorted(version.options)) for version in versions}

    practised = looks(draws(drill, VERSIONS))
    assert len(practised) == VERSIONS and not practised & looks(draws(drill, 150, seed=1))


@pytest.mark.chinese
@each_drill
def test_the_chinese_has_the_same_numbers(drill):
    for draw in draws(drill, 12):
        english = in_words(drill, draw)
        with speaking("zh"):
            chinese = in_words(drill, draw)
        assert (english.answer, english.margin) == (chinese.answer, chinese.margin)
        for part in ("ask", "working"):
            texts = [getattr(version, part) for version in (english, chinese)]
            assert set(re.findall(r"\d+", texts[0])) == set(
                re.findall(r"\d+", texts[1].replace("全 1", ""))
            )
            assert re.search("[\u4e00-\u9fff]", texts[1])
        assert not re.search(r"\$|\|--", question_html(chinese) + as_html(chinese.working))


def test_the_stored_versions_are_those_of_the_bank():
    for name, packed in practice_files(COURSE).items():
        assert gzip.decompress((INSTALLED / name).read_bytes()) == gzip.decompress(packed), name
