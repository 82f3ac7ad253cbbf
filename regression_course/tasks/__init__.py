"""Declare what a sheet asks for, and turn those declarations into what students get.

An instructor imports the names below in a file of tasks, `solutions/NAME_tasks.py`, or in a file of
drills, such as `solutions/04_drills.py`. docs/own-sheets.md and docs/own-drills.md are the guides.
The examples in these names' docstrings belong in such a file, which `refresh` loads.
In a notebook, a declaration has no sheet to join, and raises an error.

Start reading at model.py, which says what a sheet is. Then:

declarations.py  @task, question, @number and the other declarations of a sheet
drills.py        @drill, for practice and exams
sheets.py        finds and loads the files of tasks (with rubrics.py and migration.py)
compiler.py      runs a task's right answer and its mistakes, and keeps only their results
numbers.py       works out the right numbers for one student's data
checks_file.py   makes NAME.tasks.json, which check() reads
blank_sheet.py   makes the student's notebook from the solution

common_mistakes.py and random_data.py have ready-made parts for files of tasks.
"""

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
# For type annotations: a Function is any callable, and Inputs is the tuple of one call's arguments.
__all__ += ["Function", "Inputs"]
