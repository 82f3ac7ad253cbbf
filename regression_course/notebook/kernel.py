"""Run a notebook in this very Python, whatever kernel it names."""

import os
import tempfile
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode


class CellFailed(Exception):
    pass


def execute(notebook: NotebookNode, folder: Path) -> None:
    started: list[int] = []
    with tempfile.TemporaryDirectory() as scratch:
        client = NotebookClient(
            notebook,
            km=_own_kernel(Path(scratch)),
            timeout=300,
            record_timing=False,
            coalesce_streams=True,
            store_widget_state=False,
            on_cell_start=lambda cell, cell_index: started.append(cell_index),
        )
        client.log.disabled = True  # we say what happened, in one line
        try:
            _until_done_or_interrupted(client, folder)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            first_line = notebook.cells[started[-1]].source.strip().partition("\n")[0][:60]
            fault = "hung, or crashed the kernel"
            if isinstance(error, CellExecutionError):
                fault = f"raised {error.ename}: {error.evalue}"
            raise CellFailed(f"cell {started[-1] + 1}, `{first_line}`, {fault}") from None


def _until_done_or_interrupted(client: NotebookClient, folder: Path) -> None:
    """In the main thread, nbclient would take Ctrl-C for itself and end in a traceback."""
    manager: Any = client.km
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(client.execute, cwd=str(folder), cleanup_kc=True)
        try:
            while wait([running], 0.1).not_done:
                pass
        except KeyboardInterrupt:
            while wait([running], 0.1).not_done:
                if kernel := getattr(manager.provisioner, "process", None):
                    kernel.kill()
            raise
        running.result()


def _own_kernel(folder: Path) -> AsyncKernelManager:
    """A manager for one kernel, whose connection files go in `folder`."""
    manager = AsyncKernelManager(
        kernel_name="python3",
        kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
        connection_file=str(folder / "kernel.json"),
    )
    if os.name == "posix" and len(os.fsencode(folder)) < 90:  # socket paths must be short
        # Socket files open no port, so kernels that start together cannot race for one.
        manager.transport, manager.ip = "ipc", str(folder / "socket")
    return manager
