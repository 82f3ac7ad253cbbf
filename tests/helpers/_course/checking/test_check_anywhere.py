"""check() off the tidy path: odd results, scripts, the middle of a cell, another language."""

import decimal
import gettext
import random
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from helpers import check, language
from helpers._course.checking.feedback import body, headline
from helpers._course.checking.findings import Outcome
from tests.helpers._course.checking.test_checks import RIGHT, WRONG
from tests.support.answers import TASKS, define
from tests.support.command import execute


class Touchy:
    def __array__(self, *_, **__):
        raise RuntimeError

    def __repr__(self):
        raise RuntimeError


ENDLESS = []
ENDLESS += [ENDLESS, ENDLESS]
ODD = [None, "3", b"3", {}, {1}, [], (), ..., True, 1j, np.nan, -np.inf, 1e308, 10**400, 2**63]
ODD += [Touchy(), ENDLESS, len, iter([]), range(10**30), decimal.Decimal("NaN"), np.ones(10**6)]
ODD += [np.array(["a"]), np.array([None]), np.empty((0, 3)), np.ones((1,) * 40), np.ma.masked]
ODD += [np.datetime64("2020"), pd.NA, pd.DataFrame({"a": ["x"], "b": [1]}), pd.Series([1.0, None])]


def odd_result(chance, inputs, right, depth=0):
    """The right result, an input, an array of any shape or an oddity; or a group of those."""
    kind = chance.randrange(5 if depth < 2 else 4)
    if kind == 0:
        return chance.choice(ODD)
    if kind == 1:
        return chance.choice(inputs)
    if kind == 2:
        shape = [chance.choice([0, 1, 2, 3, 4, 6]) for _ in range(chance.randrange(4))]
        return np.full(shape, chance.choice([0, 1, 7])).astype(chance.choice("?if"))
    if kind == 3:
        return right if depth else [right, right]
    parts = [odd_result(chance, inputs, right, depth + 1) for _ in range(chance.randrange(2, 4))]
    return chance.choice([list, tuple])(parts)


@pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)
def test_odd_results_get_a_cross_and_an_example(task):
    for seed in range(16):
        varying = random.Random(f"{task.name} {seed}")

        def odd(*inputs, seed=seed, varying=varying):
            chance = varying if seed % 4 == 0 else random.Random(f"{task.name} {seed}")
            return odd_result(chance, inputs, task.answer(*inputs))

        odd.__name__ = task.name
        feedback = check(odd)
        assert "✗" in feedback._repr_html_()[0] and "returned: " in feedback.message
        assert len(feedback.message) < 6000


def script(text):
    start = "from helpers import check\ndef predict_line(x, slope, intercept): return slope * x\n"
    return subprocess.run([sys.executable, "-c", start + text], capture_output=True, text=True)


@pytest.mark.parametrize("line", ["check(f)", "print(check(f))", "print(check(f).message)"])
def test_a_script_shows_the_feedback_once(line):
    assert script(f"f = predict_line\n{line}").stdout.count("known mistake: no intercept") == 1


def test_ctrl_c_still_ends_a_script():
    run = script("def predict_line(*_): raise KeyboardInterrupt\ncheck(predict_line)\nprint('on')")
    assert run.returncode != 0 and "interrupted" in run.stdout and "on\n" not in run.stdout


def test_check_needs_numpy_alone_and_no_answer():
    run = script("import sys\ncheck(predict_line)\nprint(*sys.modules, file=sys.stderr)")
    loaded = {name.split(".")[0] for name in run.stderr.split() if not name.startswith("_")}
    assert loaded - sys.stdlib_module_names - {"cython_runtime", "sitecustomize"} == {
        "helpers",
        "numpy",
    }


def test_importing_a_library_is_not_using_all_of_it():
    run = script("""
import numpy as np
def leave_one_out_mse(A, y):
    from sklearn.linear_model import LinearRegression
    fits = [LinearRegression().fit(np.delete(A, i, 0), np.delete(y, i)) for i in range(len(y))]
    return np.mean([(fit.predict(A)[i] - y[i]) ** 2 for i, fit in enumerate(fits)])
check(leave_one_out_mse)
""")
    assert run.stdout == "leave_one_out_mse: correct on all 12 inputs.\n"


def test_a_notebook_shows_the_feedback_once_wherever_the_call_stands(tmp_path):
    sources = [
        "from helpers import check\ndef predict_line(x, slope, intercept): return slope * x",
        "check(predict_line)",
        "check(predict_line)\nx = 1",
        "result = check(predict_line)\nresult",
        "def predict_line(*_):\n    raise KeyboardInterrupt\ncheck(predict_line)",
    ]
    notebook = new_notebook(cells=[new_code_cell(source) for source in sources])
    execute(notebook, tmp_path)
    for cell in notebook.cells[1:]:
        (output,) = cell.outputs
        assert "✗ predict_line" in output.data["text/html"]
    assert "It stopped at line 2 of predict_line" in output.data["text/plain"]


class Marked(gettext.NullTranslations):
    def gettext(self, message):
        return f"«{message}»"

    def ngettext(self, singular, plural, count):
        return f"«{plural}»"


def test_a_translation_changes_every_sentence_and_no_decision(monkeypatch):
    answers = [define(name, text) for name, text, *_ in WRONG + RIGHT]
    english = [check(answer).verdict for answer in answers]
    monkeypatch.setattr(language, "catalogue", Marked())
    for answer, before in zip(answers, english, strict=True):
        after = check(answer).verdict
        assert (after.outcome, after.causes) == (before.outcome, before.causes)
        sentences = [headline(after), *(line.text for line in body(after) if not line.is_code)]
        assert all(text.startswith("«") and text.endswith("»") for text in sentences)
        assert after.outcome is Outcome.PASSED or sentences[0].count("«") == 1 + len(after.causes)
