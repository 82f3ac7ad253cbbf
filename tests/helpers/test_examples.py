"""Every public name has an example in its docstring, and every example gives what it shows."""

import doctest
import inspect
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

import helpers
from helpers import plots
from helpers._course.checking.form import Form
from helpers.language import ENGLISH, use_language
from regression_course import tasks
from regression_course.exam.versions import draws, in_words
from regression_course.tasks.checks_file import checks_as_json
from regression_course.tasks.declarations import sheet_being_loaded
from regression_course.tasks.drills import bank_being_loaded
from regression_course.tasks.model import Sheet

PUBLIC = {
    f"{module.__name__}.{name}": value
    for module in (helpers, plots, tasks)
    for name in module.__all__
    if inspect.isfunction(value := getattr(module, name)) or inspect.isclass(value)
}


@pytest.fixture
def as_in_a_file_of_tasks():
    """Collect an example's declarations, and require that `refresh` could build them."""
    path, drills = Path("04_example.py"), []
    sheet = Sheet("example", path, Path("example.tasks.json"), Form("example"))
    sheet_token = sheet_being_loaded.set(sheet)
    bank_token = bank_being_loaded.set(({"path": path, "practice": True}, drills))
    yield
    sheet_being_loaded.reset(sheet_token)
    bank_being_loaded.reset(bank_token)
    checks_as_json(sheet)
    for drill in drills:
        in_words(drill, draws(drill, 1)[0])


@pytest.mark.usefixtures("as_in_a_file_of_tasks")
@pytest.mark.parametrize("name", PUBLIC)
def test_the_example_in_its_docstring_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = inspect.getdoc(PUBLIC[name]) or ""
    example = doctest.DocTestParser().get_doctest(text, {}, name, None, 0)
    assert "\nExamples\n--------\n" in text and example.examples
    try:
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert doctest.DocTestRunner(optionflags=flags).run(example).failed == 0
    finally:
        plt.close("all")
        use_language(ENGLISH)
