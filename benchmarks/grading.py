"""How grading time grows with the class. Every fifth submission has a wrong answer."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.timing import seconds
from helpers.locations import MATERIAL


def main() -> None:
    right = (MATERIAL / "notebooks/solutions/03_exercises.ipynb").read_bytes()
    wrong = right.replace(b"A @ theta - y", b"y - A @ theta")
    program = Path(sys.executable).with_name("regression-course")
    for size in (25, 50, 100):
        with tempfile.TemporaryDirectory() as folder:
            for number in range(size):
                (Path(folder) / f"{number}.ipynb").write_bytes(right if number % 5 else wrong)
            command = [str(program), "grade", ".", "--jobs=2"]
            elapsed = seconds(
                partial(subprocess.run, command, cwd=folder, check=True, capture_output=True)
            )
        work = f"grade {size} submissions, two at a time"
        print(f"{work:46} {elapsed:5.1f} s, {elapsed / size:.2f} s each  (target: 100 in 180 s)")


if __name__ == "__main__":
    main()
