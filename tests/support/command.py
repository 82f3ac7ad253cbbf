import os
import subprocess
import sys
from importlib import import_module
from importlib.util import find_spec

PROGRAM = [sys.executable, "-c", "from regression_course.cli import main; main()"]


def _can_confine():
    if os.environ.get("COURSE_REQUIRE_CONFINEMENT"):
        return True
    return bool(find_spec("nono_py") and import_module("nono_py").is_supported())


# The tests' own notebooks are harmless, so they may run where there is no confinement.
CAN_CONFINE = _can_confine()


def course_command(*arguments, **options):
    """The command line for `regression-course`, run as a user would."""
    if arguments[:1] == ("grade",) and not CAN_CONFINE:
        arguments += ("--no-isolation",)
    return subprocess.run(
        [*PROGRAM, *map(str, arguments)],
        capture_output=True,
        text=True,
        errors="replace",
        **options,
    )
