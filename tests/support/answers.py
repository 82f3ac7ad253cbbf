"""The course's tasks, and a way to write an answer to one in a line or two."""

import linecache
import textwrap

import numpy as np
import pandas as pd
import pytest
from sklearn import linear_model, metrics, preprocessing

import helpers
from helpers._course.shared.locations import INSTALLED
from regression_course.course import read_course
from regression_course.tasks.sheets import load_sheets

SHEETS = load_sheets(read_course(INSTALLED))
EVERYTHING = [task for sheet in SHEETS.values() for task in sheet.checked]
TASKS = {task.name: task for task in EVERYTHING if not task.is_question}
QUESTIONS = {task.name: task for task in EVERYTHING if task.is_question}


def parameters_of(name):
    if name not in TASKS:
        pytest.skip(f"the task {name} has been taken out of this course")
    return ", ".join(TASKS[name].parameters)


def define(name, body, parameters=None):
    namespace = {"np": np, "pd": pd, "helpers": helpers, "metrics": metrics}
    namespace |= {"linear_model": linear_model, "preprocessing": preprocessing}
    parameters = parameters or parameters_of(name)
    exec(f"def {name}({parameters}):\n{textwrap.indent(body, '    ')}", namespace)
    return namespace[name]


def run_cell(source, **variables):
    """As in a notebook, where the source of a function can be read back. Gives its variables."""
    name, namespace = f"<cell {hash(source)}>", {"np": np, "helpers": helpers} | variables
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    exec(compile(source, name, "exec"), namespace)
    return namespace


def typed(name, body, above="", **variables):
    head = f"def {name}({parameters_of(name)}):"
    return run_cell(f"{above}\n{head}\n{textwrap.indent(body, '    ')}\n", **variables)[name]
