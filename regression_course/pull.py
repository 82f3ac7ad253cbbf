"""Merge a later release into an edited course.

Generated files are rebuilt and never merged, so only what people wrote can conflict. Git merges
the other files, except for notebooks: their outputs would mislead it about edits and renames.
"""

import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from helpers._course.shared.safe_files import write_whole
from regression_course.course import CONFLICT_MARKER, Course
from regression_course.notebook.files import read_notebook
from regression_course.notebook.merge import ALIKE, has_conflicts, is_edited, likeness, merged, note

GENERATED = "course-generated"  # an attribute: see .gitattributes
FINISH = (
    "Then run `regression-course refresh` and `git commit -a`. Or go back with `git reset --hard`."
)
Tree = dict[str, str]  # Git's id for the content of each file in a commit, by the file's path


@dataclass(frozen=True)
class Repository:
    """The Git repository that holds a course. Paths start from the course's top folder."""

    root: Path

    def output(self, *words: str, check: bool = True) -> bytes:
        run = subprocess.run(["git", *words], cwd=self.root, capture_output=True)
        if check and run.returncode != 0:
            raise ValueError(f"git says: {run.stderr.decode(errors='replace')}")
        return run.stdout

    def run(self, *words: str, check: bool = True) -> str:
        return self.output(*words, check=check).decode(errors="replace").strip()

    def entries(self, command: str, *words: str) -> list[str]:
        """Return what a command lists, with file names unquoted."""
        return self.output(command, "-z", *words).decode().split("\0")[:-1]

    def generated(self, *options: str) -> list[str]:
        return self.entries("ls-files", *options, f":(attr:{GENERATED})")

    def notebooks(self, commit: str) -> Tree:
        """Return the notebooks of a commit that are not generated."""
        files = [entry.split("\t", 1) for entry in self.entries("ls-tree", "-r", commit)]
        tree = {name: about.split()[2] for about, name in files if name.endswith(".ipynb")}
        found = self.entries("check-attr", GENERATED, "--", *tree) if tree else []
        return {
            name: tree[name]
            for name, value in zip(tree, found[2::3], strict=True)
            if value != "set"
        }

    def read(self, tree: Tree, name: str) -> NotebookNode:
        return read_notebook(Path(name), self.output("cat-file", "blob", tree[name]) or b" ")


def pull(course: Course, source: list[str]) -> Iterator[str]:
    course.require_own()
    git = Repository(course.root)
    if git.run("status", "--porcelain", "--untracked-files=no"):
        raise ValueError("Commit your changes first, with `git commit -a`, so that none is lost.")
    git.run("fetch", "--", *source)
    if not git.run("rev-list", "HEAD..FETCH_HEAD"):
        yield "There is nothing new."
        return
    _merge(git)
    # In a new process, since the command itself may have changed.
    refresh = [sys.executable, "-m", "regression_course.cli", "refresh"]
    if subprocess.call(refresh, cwd=course.root) != 0:
        raise ValueError(f"The release is merged, but not committed. Mend the above. {FINISH}")
    git.run("add", "--update")  # and no untracked file, which may be a student's notebook
    git.run("commit", "--no-edit")
    yield "Merged, rebuilt and committed. Now run: python run.py test"


def _merge(git: Repository) -> None:
    """Merge what was fetched, without committing. Raise ValueError if a person has to choose."""
    try:
        notebooks, marked = _merged_notebooks(git)
    except ValueError as error:
        raise ValueError(f"Nothing was changed. {error}") from None
    try:
        # The driver `false` keeps Git, and any tool set up for it, from merging a notebook.
        driver = "merge.jupyternotebook.driver=false"
        git.run("-c", driver, "merge", "--no-commit", "--no-ff", "FETCH_HEAD")
    except ValueError:
        if not git.run("rev-parse", "--verify", "--quiet", "MERGE_HEAD", check=False):
            raise
    try:
        _put_in_place(git, notebooks)
    except BaseException:  # half done, it would look like a merge that is ready to commit
        git.run("reset", "--hard", "--quiet")
        raise

    unmarked: list[str] = []
    for name in dict.fromkeys(git.entries("diff", "--name-only", "--relative", "--diff-filter=U")):
        path = git.root / name
        has_markers = path.is_file() and CONFLICT_MARKER.search(path.read_bytes())
        (marked if has_markers else unmarked).append(name)
    lines = []
    if marked:
        lines.append(
            f"You and the release have changed the same parts of {', '.join(marked)}. Choose "
            "between the versions marked <<<<<<< there."
        )
    if unmarked:
        lines.append(
            f"You and the release have both changed, moved or deleted {', '.join(unmarked)}, and "
            "Git cannot mark the versions there. `git status` says what each side did. To take the "
            "release's version of a file, run `git checkout MERGE_HEAD -- FILE`."
        )
    if lines:
        raise ValueError("\n".join([*lines, FINISH]))


def _put_in_place(git: Repository, notebooks: dict[str, bytes | None]) -> None:
    """Replace what Git has made of the notebooks and of the generated files."""
    for name, content in notebooks.items():
        path = git.root / name
        if content is None:
            git.run("--literal-pathspecs", "rm", "--force", "--ignore-unmatch", "--", name)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, content)
            git.run("update-index", "--add", "--", name)
    # Put ours back, all of them, so that they agree with their record until they are made again.
    for name in (either := git.generated("--with-tree=HEAD")):
        (git.root / name).unlink(missing_ok=True)
    # The release's new ones stay in Git's index, so that they are committed once they are made.
    new = git.entries(
        "diff", "--cached", "--name-only", "--relative", "--no-renames", "--diff-filter=A"
    )
    if ours := set(either).difference(new):
        git.run("reset", "--quiet", "HEAD", "--", *ours)
        git.run("checkout-index", "--", *ours.intersection(git.generated()))


def _merged_notebooks(git: Repository) -> tuple[dict[str, bytes | None], list[str]]:
    """Return each changed notebook's content, or None to remove it, and those with conflicts."""
    if not (ancestor := git.run("merge-base", "HEAD", "FETCH_HEAD", check=False)):
        raise ValueError("That repository shares no history with your course. Check its address.")
    base, ours, theirs = map(git.notebooks, (ancestor, "HEAD", "FETCH_HEAD"))
    our_names, their_names = _names_now(git, base, ours), _names_now(git, base, theirs)
    results: dict[str, bytes] = {}
    marked = []

    def keep(name: str, content: bytes) -> None:
        if results.setdefault(name, content) != content:
            raise ValueError(
                f"You and the release each have a different notebook called {name}. Rename yours, "
                "commit, and pull again."
            )

    for side, names in ((ours, our_names), (theirs, their_names)):
        for name in side.keys() - names.values():
            keep(name, git.output("cat-file", "blob", side[name]))
    changed = [name for name in base if not base[name] == ours.get(name) == theirs.get(name)]
    for old in changed:
        mine, new = our_names.get(old, ""), their_names.get(old, "")
        if mine and new:
            if len({old, mine, new}) == 3:
                raise ValueError(
                    f"You have renamed {old} to {mine}, and the release has renamed it to {new}. "
                    "Give yours the release's name, commit, and pull again."
                )
            name = new if mine == old else mine
            if base[old] in (ours[mine], theirs[new]):
                blob = theirs[new] if ours[mine] == base[old] else ours[mine]
                keep(name, git.output("cat-file", "blob", blob))
                continue
            notebook = merged(git.read(base, old), git.read(ours, mine), git.read(theirs, new))
        elif name := mine or new:
            side = ours if mine else theirs
            if side.get(old) == base[old]:
                continue
            if name == old and not is_edited(git.read(base, old), git.read(side, name)):
                continue
            notebook = git.read(side, name)
            sides = ["This notebook was changed." if n else "It was deleted." for n in (mine, new)]
            notebook.cells.insert(0, note(*sides))
            notebook = merged(notebook, notebook, notebook)  # which gives the note an id
        else:
            continue
        keep(name, f"{nbformat.writes(notebook)}\n".encode())
        if has_conflicts(notebook):
            marked.append(name)
    gone = [*changed, *(our_names.get(old, old) for old in changed)]
    return {name: results.get(name) for name in [*gone, *results]}, marked


def _names_now(git: Repository, base: Tree, side: Tree) -> dict[str, str]:
    """Return the name that each notebook of `base` has on one side, unless it was deleted."""

    def texts(tree: Tree, other: Tree) -> dict[str, str]:
        only_here = sorted(tree.keys() - other.keys())
        return {n: "\n".join(cell.source for cell in git.read(tree, n).cells) for n in only_here}

    names = {name: name for name in base if name in side}
    if gone := texts(base, side):
        added = texts(side, base)
        scores = [(likeness(gone[old], added[new]), old, new) for old in gone for new in added]
        for score, old, new in sorted(scores, reverse=True):
            if score >= ALIKE and old not in names and new not in names.values():
                names[old] = new
    return names
