"""Gather what each notebook does, running only those for which nothing valid has been kept."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from regression_course.cache import digest_of
from regression_course.course import Course, files_under
from regression_course.grading.handed_in.identifier import HandedInNotebook
from regression_course.grading.kept import Kept
from regression_course.grading.options import Options
from regression_course.grading.sandbox.limits import Limits
from regression_course.grading.scoring.examiner import Examiner, RunOutcome, runners_for
from regression_course.grading.scoring.observer import Observed
from regression_course.grading.settings import Settings
from regression_course.tasks.model import Sheet
from regression_course.tasks.sheets import files_beside


class Observations(NamedTuple):
    """The outcome of each notebook by its name, and how many had to be run."""

    outcomes: dict[str, RunOutcome]
    run: int
    version: str  # a hash, which changes if any of these outcomes does


def observe_class(
    course: Course,
    notebooks: list[HandedInNotebook],
    sheets: Mapping[str, Sheet],
    options: Options,
    settings: Settings,
    readable: Callable[[], list[Path]],
    kept: Kept,
) -> Observations:
    """Return what each notebook does. `readable` gives the paths that confined code may read.

    A notebook is run unless an earlier run finished the same file, with the same tasks, data,
    programs and limits. A run that did not finish, or met trouble of ours, is never kept.
    """
    limits = [options.timeout, options.memory, options.seed, settings.no_isolation]
    data = digest_of(
        [[path.name, path.read_bytes()] for path in files_under(course.material("data"))]
    )
    conditions = {name: [limits, data, _version_of(sheet)] for name, sheet in sheets.items()}

    def inputs_of(notebook: HandedInNotebook) -> object:
        return ["observed", notebook.file_hash, [conditions[name] for name in notebook.sheets]]

    outcomes: dict[str, RunOutcome] = {
        notebook.name: earlier
        for notebook in notebooks
        if (earlier := kept.recall(inputs_of(notebook), list[Observed]))
    }
    if new := [notebook for notebook in notebooks if notebook.name not in outcomes]:
        count = min(settings.jobs, len(new))
        with runners_for(course, Limits(options.timeout, options.memory), count) as runners:
            needed = {n: sheet for n, sheet in sheets.items() if any(n in e.sheets for e in new)}
            examiner = Examiner(needed, options.seed, None if settings.no_isolation else readable())
            outcomes |= examiner.examine_all(new, runners)
    for notebook in new:
        if isinstance(outcome := outcomes[notebook.name], list):
            kept.note(inputs_of(notebook), outcome)
    troubles = {name: repr(each) for name, each in outcomes.items() if not isinstance(each, list)}
    version = digest_of([{notebook.name: inputs_of(notebook) for notebook in notebooks}, troubles])
    return Observations(outcomes, len(new), version)


def _version_of(sheet: Sheet) -> str:
    """Return a hash of all in a sheet that can change an automatic mark or its feedback."""
    # The file of tasks may read data that lies beside it, but cannot import from there.
    data = [path for path in files_under(sheet.path.parent) if path.suffix not in (".py", ".ipynb")]
    paths = [sheet.path, *data, *files_beside(sheet).values()]
    facts = [sheet.is_graded, sheet.has_hints, [task.name for task in sheet.tasks]]
    return digest_of([[[path.name, path.read_bytes()] for path in paths], vars(sheet.form), facts])
