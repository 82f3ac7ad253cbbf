"""Run notebooks with this same Python, several at a time, and cache their outputs."""

import base64
import os
import re
import tempfile
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path
from typing import Any

from nbformat import NotebookNode, from_dict
from tqdm import tqdm

from helpers._course.checking.lookup import stored_sheets, stored_tasks
from helpers._course.drills.practice import SUFFIX as PRACTICE_SUFFIX
from helpers._course.shared.locations import CHECKS_SUFFIX, COURSE_VARIABLE
from helpers._course.small_png import compact
from helpers.explorers import WIDGET_VIEW
from regression_course import JOBS
from regression_course.cache import remembered
from regression_course.course import DRILLS_SUFFIX, TASKS_SUFFIX, Course, files_under
from regression_course.notebook import narrow_figures
from regression_course.notebook.code import string_literals
from regression_course.notebook.quick_start import without_debugger

START_UP = (
    f"exec(__import__('pathlib').Path({narrow_figures.__file__!a}).read_bytes(), "
    "dict(__name__='in_the_kernel'))"
)
WIDGET_ID = re.compile(r"(?<=copy-of-)[0-9a-f]{32}")


def run_notebooks(course: Course, notebooks: dict[Path, NotebookNode]) -> dict[Path, str]:
    """Run each notebook as if it stood at its path, and fill in its outputs.

    Return an error message for each notebook that failed.
    """
    kernels: list[Any] = []

    def run(path: Path) -> None:
        notebook = notebooks[path]
        work = partial(_execute, course, notebook, path.parent, kernels)
        results = remembered(partial(_inputs, course, notebook, path), work)
        for cell, result in zip(_code_cells(notebook), results, strict=True):
            cell.execution_count, cell.outputs = result[0], from_dict(result[1])

    # Never in the main thread, where nbclient would take Ctrl-C for itself.
    with ThreadPoolExecutor(JOBS) as pool:
        runs = {path: pool.submit(run, path) for path in notebooks}
        try:
            for each in tqdm(runs.values(), "Running", leave=False, disable=None, delay=1):
                while wait([each], 0.1).not_done:
                    pass
        except KeyboardInterrupt:
            started = [each for each in runs.values() if not each.cancel()]
            while wait(started, 0.1).not_done:
                for manager in kernels:
                    if process := getattr(manager.provisioner, "process", None):
                        process.kill()
            raise
    return {path: str(each.exception()) for path, each in runs.items() if each.exception()}


def _code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def _inputs(course: Course, notebook: NotebookNode, path: Path) -> object:
    """Return what a notebook's outputs depend on: its code, its tasks and the files it may read."""
    cells, here = _code_cells(notebook), path.parent.resolve()
    words = set(re.findall(r"\w+", " ".join(cell.source for cell in cells)))
    tasks = {name: task for name, task in stored_tasks(here, course.root).items() if name in words}
    near = [*files_under(course.material("data")), *files_under(course.root / "notebooks")]
    near += sorted(here.glob("[!.]*"))
    unread = (".ipynb", TASKS_SUFFIX, CHECKS_SUFFIX, DRILLS_SUFFIX, PRACTICE_SUFFIX)
    files = [file for file in near if not file.name.endswith(unread)]
    practised = {file.name for file in near if file.name.endswith(PRACTICE_SUFFIX)}
    files += [here / text for cell in cells for _start, text in string_literals(cell.source)]
    forms = [stored.get("form") for stored in stored_sheets(here, course.root)]
    if has_report := any(word.endswith("Report") for word in words):
        files.append(here / path.name)  # its self-check reads the saved notebook
    distinct = filter(os.path.isfile, dict.fromkeys(files))
    contents = [(file.parts[-2:], file.read_bytes()) for file in distinct]
    code = [[cell.source, cell.metadata.get("tags")] for cell in cells]
    return code, tasks, contents, has_report and forms, sorted(practised)


def _execute(course: Course, notebook: NotebookNode, folder: Path, kernels: list[Any]) -> list[Any]:
    """Run a notebook in a new kernel, and return each code cell's execution count and outputs."""
    # These are slow to import, and not needed if nothing has changed.
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

    notebook, started = from_dict(notebook), list[int]()
    with tempfile.TemporaryDirectory() as scratch:
        manager = without_debugger(AsyncKernelManager)(
            kernel_name="python3",
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
            connection_file=os.path.join(scratch, "kernel.json"),
        )
        if os.name == "posix" and len(os.fsencode(scratch)) < 90:  # socket paths must be short
            # Socket files open no port, so kernels that start together cannot race for one.
            manager.transport, manager.ip = "ipc", os.path.join(scratch, "socket")
        kernels.append(manager)
        client = NotebookClient(
            notebook,
            km=manager,
            timeout=300,
            extra_arguments=[f"--IPKernelApp.exec_lines={START_UP}"],
            record_timing=False,
            coalesce_streams=True,
            store_widget_state=False,
            on_cell_start=lambda cell, cell_index: started.append(cell_index),
        )
        client.log.disabled = True  # we say what happened, in one line
        environment = os.environ | {COURSE_VARIABLE: str(course.root)}
        try:
            client.execute(cwd=str(folder), env=environment, cleanup_kc=True)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            first_line = notebook.cells[started[-1]].source.strip().partition("\n")[0][:60]
            fault = "hung, or crashed the kernel"
            if isinstance(error, CellExecutionError):
                fault = f"raised {error.ename}: {error.evalue}"
            raise ValueError(f"cell {started[-1] + 1}, `{first_line}`, {fault}") from None
    return [(cell.execution_count, _steady(cell)) for cell in _code_cells(notebook)]


def _steady(cell: NotebookNode) -> list[NotebookNode]:
    """Return a cell's outputs with smaller pictures, and without what varies from run to run."""
    outputs = [output for output in cell.outputs if WIDGET_VIEW not in output.get("data", {})]
    for position, output in enumerate(outputs):
        data = output.get("data", {})
        for kind in data.keys() & {"image/png", narrow_figures.NARROW}:
            data[kind] = base64.b64encode(compact(base64.b64decode(data[kind]))).decode()
        if "text/html" in data:
            name = f"cell-{cell.execution_count}-{position}"
            data["text/html"] = WIDGET_ID.sub(name, data["text/html"])
    return outputs
