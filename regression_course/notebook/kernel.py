"""Run notebooks with this same Python, several at a time, and cache their outputs."""

import base64
import json
import os
import re
import tempfile
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path
from typing import Any

from nbformat import NotebookNode, from_dict
from tqdm import tqdm

from helpers._course.shared.locations import COURSE_VARIABLE, PACKAGE
from helpers._course.small_png import compact
from helpers.explorers import WIDGET_VIEW
from regression_course import JOBS
from regression_course.course import Course
from regression_course.notebook import narrow_figures, watcher
from regression_course.notebook.quick_start import without_debugger
from regression_course.notebook.stored_runs import Outputs, StoredRuns

START_UP = "; ".join(
    f"exec(__import__('pathlib').Path({module.__file__!a}).read_bytes(), "
    "dict(__name__='in_the_kernel'))"
    for module in (narrow_figures, watcher)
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
        results = StoredRuns(course, _code_cells(notebook), path).outputs(work)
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


def _execute(
    course: Course, notebook: NotebookNode, folder: Path, kernels: list[Any]
) -> tuple[Outputs, str]:
    """Run a notebook in a new kernel.

    Return each code cell's execution count and outputs, and the log of what the run read.
    """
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
        log = Path(scratch, "log")
        log.touch()
        watch = json.dumps([str(log), [str(PACKAGE), str(Path(__file__).parents[1])]])
        environment = os.environ | {COURSE_VARIABLE: str(course.root), watcher.VARIABLE: watch}
        try:
            client.execute(cwd=str(folder), env=environment, cleanup_kc=True)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            first_line = notebook.cells[started[-1]].source.strip().partition("\n")[0][:60]
            fault = "hung, or crashed the kernel"
            if isinstance(error, CellExecutionError):
                fault = f"raised {error.ename}: {error.evalue}"
            raise ValueError(f"cell {started[-1] + 1}, `{first_line}`, {fault}") from None
        notes = log.read_text("ascii")
    return [(cell.execution_count, _steady(cell)) for cell in _code_cells(notebook)], notes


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
