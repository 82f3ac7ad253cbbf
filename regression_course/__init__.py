"""The instructor's command, `regression-course`, which builds, hands out and grades the course.

Start reading at cli.py, which lists the subcommands, and then at course.py, whose Course each
subcommand is given. The subcommands are in:

handout/      `handout` and `start`: the students' copy
grading/      `grade` and `explain`
exam/         `exam`, and the questions for practice
slides/       `slides`: slides and printed notes
site/         `site`: the website
translation/  `translate`: the Chinese edition
refresh.py, pull.py and link.py: the subcommands of those names

They share tasks/ (what a sheet asks for), notebook/ (reading, running and saving notebooks),
cache.py and zip_files.py. pytest_plugin.py adds the course's checks to `pytest --nbval`.
"""

import os
import sys
from typing import Any

JOBS = min(4, os.cpu_count() or 1)  # notebooks at a time

# nbformat imports jsonschema, which then spends most of a second on building a parser for web
# addresses, if that optional parser is installed. No notebook needs it, so we say that it is not.
NOT_INSTALLED: Any = None
sys.modules.setdefault("rfc3987_syntax", NOT_INSTALLED)
