"""The drills that we ship, over up to 1,000 versions each."""

import gzip
import re
from collections import Counter
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest

from helpers._course.shared.locations import INSTALLED
from helpers.language import speaking
from regression_course.course import read_course
from regression_course.exam.bank import load_bank
from regression_course.exam.markup import as_html, question_html
from regression_course.exam.practice import VERSIONS, practice_files
from regression_course.exam.selection import chosen, total_points, written_points
from regression_course.exam.texts import shown
from regression_course.exam.versions import draws, in_words
from regression_course.tasks.drills import by_name
from tests.regression_course.exam.by_hand import with_rounded_steps
from tests.regression_course.exam.independent import answer_to

pytestmark = pytest.mark.shipped
COURSE = read_course(INSTALLED)
BANK = load_bank(COURSE)
each_drill = pytest.mark.parametrize("drill", BANK, ids=lambda drill: drill.name)


def of_lessons(*lessons):
    return [drill for drill in BANK if drill.lesson in lessons]


@pytest.mark.parametrize("lesson", sorted(COURSE.numbers - {0}))
def test_each_lesson_has_written_questions_for_a_third_of_its_points(lesson):
    drills = of_lessons(lesson)
    assert sum(drill.written for drill in drills) >= 2 and len(drills) >= 7
    assert 0.29 < written_points(drills) / total_points(drills) < 0.4
    assert all(len(drill.rubric) >= 2 for drill in drills if drill.points >= 2)


@pytest.mark.parametrize("final_lessons", [range(1, 5), range(1, 12)])
def test_a_midterm_and_a_final_need_share_no_question(final_lessons):
    midterm = chosen(of_lessons(1, 2, 3, 4), 50, 20)
    final = chosen([d for d in of_lessons(*final_lessons) if d not in midterm], 120, None)
    assert total_points(midterm) == 20 and 45 <= sum(d.minutes for d in midterm) <= 50
    assert 118 <= sum(drill.minutes for drill in final) <= 120
    assert len({drill.lesson for drill in midterm if drill.written}) == 3
    assert {drill.lesson for drill in final} == set(final_lessons)
    for drills in (midterm, final):
        assert 0.27 < written_points(drills) / total_points(drills) <= 0.4


@cache
def many_versions(name):
    (drill,) = (drill for drill in BANK if drill.name == name)
    return [(draw, in_words(drill, draw)) for draw in draws(drill, 1000, seed=0)]


@each_drill
def test_up_to_a_thousand_versions(drill):
    found = many_versions(drill.name)
    assert len(found) >= 70  # enough for an exam and two resits
    for draw, version in found:
        inputs = dict(zip(drill.parameters, draw.inputs, strict=True))
        plot = drill.figure and by_name(drill.figure, draw.variables)
        seen = SimpleNamespace(**inputs, plot=plot, options=drill.options, version=version)
        expected = answer_to(drill, seen)
        if drill.written:
            needed = [fact if isinstance(fact, str) else shown(fact) for fact in expected]
            assert needed and all(fact in version.working for fact in needed), (needed, version)
        else:
            exact = draw.variables["answer"]
            assert exact == pytest.approx(float(expected), rel=1e-5, abs=1e-5), inputs

        assert len(set(version.options)) == len(version.options)
        texts = " ".join([version.ask, version.working, *version.rubric])
        assert not re.search(r"\bnan\b|\binf\b|[a-z_]\}(?<!pmatrix\})|[-−+×] −\d", texts)
        # The question rounds none of its own numbers.
        for value in (v for each in draw.inputs for v in np.ravel(each) if v.dtype.kind == "f"):
            assert float(shown(value).replace("−", "-")) == pytest.approx(value, abs=1e-9)


@each_drill
def test_no_answer_can_be_learned_by_heart(drill):
    versions = [version for _draw, version in many_versions(drill.name)]
    answers = Counter(
        v.working if drill.written else v.options[v.answer] if v.options else v.answer
        for v in versions
    )
    assert max(answers.values()) < 0.6 * len(versions)
    if drill.options:
        right = {draw.variables["answer"] for draw, _version in many_versions(drill.name)}
        # One option may be the right one by design, if its text differs between versions.
        assert len(right) in (1, len(drill.options)), "an option is never right"
        assert len({version.answer for version in versions}) == len(drill.options)


@pytest.mark.parametrize("drill", [d for d in BANK if not d.written], ids=lambda d: d.name)
def test_an_answer_that_obeys_the_question_is_accepted(drill):
    """The decimals are read from the question's own words, as a student reads them."""
    for draw, version in many_versions(drill.name):
        exact, asked = draw.variables["answer"], re.search(r"to (\d) dec", question_html(version))
        if not asked:
            assert version.options or "as a whole number." in question_html(version)
            assert version.margin == 0
            assert with_rounded_steps(drill.answer, 3, 1)(*draw.inputs) == exact, draw.inputs
            continue
        decimals = int(asked[1])
        assert decimals == drill.decimals <= 4, "every paper asks for the same precision"

        def is_accepted(number, version=version):
            return abs(number - version.answer) <= version.margin + 1e-9

        by_hand = with_rounded_steps(drill.answer, 4, decimals + 1)(*draw.inputs)
        for number in (exact, round(exact, decimals), round(by_hand, decimals)):
            assert is_accepted(number), (number, draw.inputs)
        for whole in range(round(exact) - 2, round(exact) + 3):
            assert is_accepted(whole) == (whole == version.answer), draw.inputs
        assert not any(is_accepted(wrong.value) for wrong in version.wrong)
        assert len(version.wrong) >= 2 or drill.name == "ridge_on_one_feature"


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
        assert all(re.search("[\u4e00-\u9fff]", line) for line in chinese.rubric)
        assert not re.search(r"\$|\|--", question_html(chinese) + as_html(chinese.working))


def test_the_stored_versions_are_those_of_the_bank():
    for name, packed in practice_files(COURSE).items():
        assert gzip.decompress((INSTALLED / name).read_bytes()) == gzip.decompress(packed), name
