"""One module for each sheet. Importing them fills TASKS, in the order of the course."""

import pkgutil
from importlib import import_module

from helpers.exercises.task import TASKS

__all__ = ["TASKS"]

for _module in pkgutil.iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
