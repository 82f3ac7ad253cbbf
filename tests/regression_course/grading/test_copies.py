"""Write-ups that are the model's or a classmate's, and those that are not."""

import json
import re
from pathlib import Path

import pytest

from regression_course.course import read_course
from regression_course.grading.scoring.copies import MODEL, find_copies
from regression_course.tasks.sheets import load_sheets
from tests.support.command import SAMPLE

SHEET = load_sheets(read_course(SAMPLE))["lab_report"]
ANSWERS = json.loads(Path(__file__).with_name("independent_answers.json").read_bytes())["answers"]


def sources(position, **more):
    texts = {f"s{index}": own[position] for index, own in enumerate(ANSWERS)} | more
    answers = {name: (name.removesuffix("_again"), text) for name, text in texts.items()}
    found = find_copies(answers, SHEET.write_ups[position].models, SHEET.wording.lines)
    return {name: [copy.source for copy in copies] for name, copies in found.items()}


@pytest.mark.parametrize("position", range(4))
def test_independent_answers_are_not_flagged_even_if_they_repeat_the_question(position):
    question = SHEET.write_ups[position].brief
    assert sources(position, a=question, b=question + " I do not know.", c="") == {}


@pytest.mark.parametrize("edition", [0, 1])
def test_the_model_with_other_numbers_is_flagged_and_its_copiers_are_not_paired(edition):
    model = SHEET.write_ups[2].models[edition]
    a, b = (re.sub(r"\d+", digits, model) for digits in ("7", "31"))
    assert sources(2, a=a, b=b) == {"a": [MODEL], "b": [MODEL]}


def test_a_classmates_answer_is_found_reordered_and_reworded_a_little():
    words = ". ".join(reversed(ANSWERS[0][3].split(". "))).split(" ")
    copy = " ".join("thing" if at % 8 == 7 else word for at, word in enumerate(words))
    assert sources(3, copier=copy) == {"s0": ["copier"], "copier": ["s0"]}


def test_a_second_attempt_is_no_copy_of_the_first():
    assert sources(3, s0_again=ANSWERS[0][3]) == {}
