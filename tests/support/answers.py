"""The course's tasks, and a way to write an answer to one in a line or two."""

import textwrap

import numpy as np
import pandas as pd
from sklearn import linear_model, metrics, preprocessing

import helpers
from helpers._setup.locations import INSTALLED
from regression_course.course import read_course
from regression_course.tasks.sheets import load_sheets

SHEETS = load_sheets(read_course(INSTALLED))
EVERYTHING = [task for sheet in SHEETS.values() for task in sheet.tasks]
TASKS = {task.name: task for task in EVERYTHING if not task.is_question}
QUESTIONS = {task.name: task for task in EVERYTHING if task.is_question}


def define(name, body, parameters=None):
    namespace = {"np": np, "pd": pd, "helpers": helpers, "metrics": metrics}
    namespace |= {"linear_model": linear_model, "preprocessing": preprocessing}
    parameters = parameters or ", ".join(TASKS[name].parameters)
    exec(f"def {name}({parameters}):\n{textwrap.indent(body, '    ')}", namespace)
    return namespace[name]
