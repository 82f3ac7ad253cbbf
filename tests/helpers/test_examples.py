"""Every public name has an example in its docstring, and every example gives what it shows."""

import doctest
import inspect

import matplotlib.pyplot as plt
import pytest

import helpers
from helpers import plots
from helpers.language import ENGLISH, use_language
from regression_course import tasks

PUBLIC = {
    f"{module.__name__}.{name}": value
    for module in (helpers, plots, tasks)
    for name in module.__all__
    if inspect.isfunction(value := getattr(module, name)) or inspect.isclass(value)
}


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
