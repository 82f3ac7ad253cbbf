"""Declaring what a sheet asks for, in a file beside its solution. See docs/own-sheets.md."""

from helpers._course.checking.compiled import Inputs
from helpers._course.checking.observation import Function
from regression_course.tasks.declarations import (
    after_lesson,
    given,
    number,
    own_data,
    own_rows,
    question,
    slip,
    task,
    write_up,
)
from regression_course.tasks.drills import Plot, drill
from regression_course.tasks.model import Mistake, Worked

__all__ = ["Mistake", "after_lesson", "given", "number", "own_data", "own_rows", "question"]
__all__ += ["Plot", "Worked", "drill", "slip", "task", "write_up"]
__all__ += ["Function", "Inputs"]  # for type annotations
