"""Declaring a sheet's tasks, in a file beside its solution notebook. See docs/own-sheets.md."""

from regression_course.tasks.declarations import Mistake, question, task

__all__ = ["Mistake", "question", "task"]
