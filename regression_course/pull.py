"""Merge a later release into an edited course.

Generated files are rebuilt and never merged, so only what people wrote can conflict.
"""

import shlex
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from regression_course.course import Course

GENERATED = ":(attr:course-generated)"  # see .gitattributes
# nbdime merges a notebook cell by cell. Whose outputs stay does not matter: they are made again.
NBDIME = "-m nbdime.vcs.git.mergedriver merge --output-strategy use-local %O %A %B %L %P"
FINISH = "run `regression-course refresh`, and commit. Or go back with `git merge --abort`."


def pull(course: Course, source: list[str]) -> Iterator[str]:
    course.require_own()

    def git(*words: str, check: bool = True) -> str:
        run = subprocess.run(["git", *words], cwd=course.root, capture_output=True, text=True)
        if check and run.returncode != 0:
            raise ValueError(f"git says: {run.stderr}")
        return run.stdout.strip()

    if git("status", "--porcelain", "--untracked-files=no"):
        raise ValueError("Commit your changes first, with `git commit -a`, so that none is lost.")
    git("fetch", "--", *source)
    if not git("rev-list", "HEAD..FETCH_HEAD"):
        yield "There is nothing new."
        return
    driver = f"merge.jupyternotebook.driver={shlex.quote(Path(sys.executable).as_posix())} {NBDIME}"
    try:
        git("-c", driver, "merge", "--no-commit", "--no-ff", "FETCH_HEAD")
    except ValueError:
        if not git("rev-parse", "--verify", "--quiet", "MERGE_HEAD", check=False):
            raise

    def generated(*options: str) -> list[str]:
        return git("ls-files", "-z", *options, GENERATED).split("\0")[:-1]

    # Put ours back, all of them, so that they agree with their record until they are made again.
    for name in (either := generated("--with-tree=HEAD")):
        (course.root / name).unlink(missing_ok=True)
    git("reset", "--quiet", "HEAD", "--", *either)
    git("checkout-index", "--", *generated())
    if conflicts := git("diff", "--name-only", "--diff-filter=U").splitlines():
        raise ValueError(
            f"You and the release have changed the same lines of {', '.join(conflicts)}. Choose "
            f"between the versions marked <<<<<<< there, {FINISH}"
        )
    # In a new process, since the command itself may have changed.
    refresh = [sys.executable, "-m", "regression_course.cli", "refresh"]
    if subprocess.call(refresh, cwd=course.root) != 0:
        raise ValueError(f"The release is merged, but not committed. Mend the above, {FINISH}")
    git("add", "--update")
    git("add", "--", *generated("--others", "--exclude-standard"))
    git("commit", "--no-edit")
    yield "Merged, rebuilt and committed. Now run: python run.py test"
