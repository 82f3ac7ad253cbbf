"""Each lesson's run-all time, kernel start included, and peak memory. One core; Linux only."""

import os
import uuid
from functools import partial

import nbformat

from benchmarks.timing import seconds
from helpers._course.shared.locations import INSTALLED
from regression_course.course import read_course
from regression_course.notebook.kernel import run_notebooks

PEAK_KILOBYTES = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"


def main() -> None:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})  # the kernels inherit this
    for path in sorted(INSTALLED.glob("notebooks/*.ipynb")):
        lesson = nbformat.read(path, 4)
        never_run_before = f"{PEAK_KILOBYTES}  # {uuid.uuid4()}"
        lesson.cells.append(nbformat.v4.new_code_cell(never_run_before))
        elapsed = seconds(partial(run_notebooks, read_course(INSTALLED), {path: lesson}))
        peak = int(lesson.cells[-1].outputs[0].text) / 1024
        print(f"{path.stem:46} {elapsed:5.1f} s {peak:5.0f} MB  (aim: 10 s, 400 MB)", flush=True)
    os.sched_setaffinity(0, cores)


if __name__ == "__main__":
    main()
