"""The `regression-course` command: building the notebooks, handing them out and grading them."""

import os

JOBS = min(4, os.cpu_count() or 1)  # notebooks at a time
