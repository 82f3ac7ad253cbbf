"""The whole command on a made-up class of 180 lab reports, with two jobs."""

import tempfile
from pathlib import Path

from benchmarks.timing import seconds
from tests.support import made_up_class as made_up
from tests.support.command import course_command

CLASS = 180


def main() -> None:
    reports = {
        made_up.canvas_name(index, "lab.ipynb"): made_up.report(made_up.number_of(index))
        for index in range(CLASS)
    }
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "in.zip").write_bytes(made_up.zipped(reports))
        Path(folder, "class.csv").write_text(made_up.as_csv(made_up.canvas_export(CLASS)), "utf-8")
        words = ["grade", "in.zip", "--gradebook=class.csv", "--assignment=Lab", "--jobs=2"]
        taken = seconds(lambda: course_command(*words, cwd=folder, check=True))
        size = Path(folder, "grades-marking.html").stat().st_size / 1e6
    print(f"{CLASS} lab reports: {taken:.0f} s (target: 180 s), and a page of {size:.0f} MB")


if __name__ == "__main__":
    main()
