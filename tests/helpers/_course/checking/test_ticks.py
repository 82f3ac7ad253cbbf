"""A tick must mean that the function is right, and a right function must get one."""

from collections import Counter

import pytest

from helpers import check
from helpers._course.checking.lookup import task_for
from tests.support.answers import TASKS, run_cell, typed
from tests.support.styles import right_answers

RIGHT = list(right_answers())
DESCENT = (
    "t = np.zeros(A.shape[1])\nfor _ in range({}): t -= {} * (A @ t - y) @ A / len(y)\nreturn t"
)
LASSO = "return [w - np.sign(w) * penalty if abs(w) > penalty else {} for w in weights]"
STEPS = "k = {}\nwhile abs(1 - learning_rate * curvature) ** k > share: k += 1\nreturn k"


@pytest.mark.shipped
def test_every_task_has_right_answers_in_several_styles():
    counts = Counter(task for task, _source in RIGHT)
    assert [name for name in TASKS if counts[name] < 2] == []


@pytest.mark.parametrize("name", sorted(TASKS.keys() & dict(RIGHT)))
def test_every_style_of_a_right_answer_gets_a_tick(name):
    sources = [source for task, source in RIGHT if task == name]
    assert all(check(run_cell(source)[name]).passed for source in sources)


@pytest.mark.parametrize(
    ("name", "body", "right", "wrong"),
    [
        ("lasso_weights", LASSO, ["0"], ["int(w)"]),
        ("descend", DESCENT, ["steps", "learning_rate"], ["len(t)", "learning_rate"]),
        ("steps_needed", STEPS, ["0"], ["2"]),
        ("add_ones", "return np.c_[np.ones(len(X)), X[:, :{}]]", [""], ["3"]),
    ],
)
def test_a_slip_that_shows_only_on_some_inputs_gets_no_tick(name, body, right, wrong):
    assert check(typed(name, body.format(*right))).passed
    assert not check(typed(name, body.format(*wrong))).passed


@pytest.mark.parametrize("name", TASKS)
@pytest.mark.shipped
def test_no_count_among_the_inputs_always_equals_a_size(name):
    """Code that takes the number of steps for the number of columns must not pass."""
    trials = task_for(TASKS[name].answer, {}).trials
    arguments = list(zip(*trials, strict=True))
    counts = [values for values in arguments if type(values[0]) is int]
    shapes = [[v.shape for v in values] for values in arguments if hasattr(values[0], "shape")]
    for sizes in (sizes for each in shapes for sizes in zip(*each, strict=True)):
        for values in counts:
            assert len({size - count for size, count in zip(sizes, values, strict=True)}) > 2
    assert len(trials) >= 12
