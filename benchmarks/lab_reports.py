"""The whole command on a made-up class of 180 lab reports, with two jobs."""

import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from benchmarks.timing import seconds
from helpers._course.shared.locations import INSTALLED

NUMBERS = [str(271000 + index) for index in range(180)]


def main() -> None:
    model = (INSTALLED / "notebooks/solutions/lab_report.ipynb").read_text("utf-8")
    with tempfile.TemporaryDirectory() as folder:
        with zipfile.ZipFile(Path(folder, "in.zip"), "w", zipfile.ZIP_DEFLATED) as download:
            for number in NUMBERS:
                report = model.replace(r"NUMBER = \"model\"", rf"NUMBER = \"{number}\"")
                download.writestr(f"{number}.ipynb", report.replace(" SOLUTION", ""))
        rows = ["number,name", *(f"{number},Student {number}" for number in NUMBERS)]
        Path(folder, "class.csv").write_text("\n".join(rows), "utf-8")
        words = [sys.executable, "-m", "regression_course.cli", "grade", "in.zip", "--jobs=2"]
        words.append("--gradebook=class.csv")
        taken = seconds(lambda: subprocess.run(words, cwd=folder, check=True, capture_output=True))
        size = Path(folder, "grades-marking.html").stat().st_size / 1e6
    print(f"{len(NUMBERS)} lab reports: {taken:.0f} s (target: 180 s), and a page of {size:.0f} MB")


if __name__ == "__main__":
    main()
