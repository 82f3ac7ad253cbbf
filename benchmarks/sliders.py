"""A slider move against `interact`, as seen in Chromium."""

import os
import tempfile
from io import BytesIO
from pathlib import Path
from statistics import median

import ipywidgets
import nbformat
import numpy as np
from IPython.display import Image, display
from playwright.sync_api import Locator, Page

from benchmarks.numerics import training_wines
from benchmarks.timing import report
from harness.lab import PANEL, open_browser, open_lab, show_cell, wait_until_idle
from helpers._course.shared.locations import INSTALLED
from helpers.explorers.scenes.rates import rate_scene
from helpers.explorers.still import as_figure
from helpers.numerics.surface import surface_of
from regression_course.notebook.files import METADATA

MOVES = 20
CELLS = {
    "set-up": "from benchmarks.sliders import *\nimport helpers as h\nX, y = training_wines()",
    "interact": "with_interact()",
    "rates": "h.learning_rate_explorer(X, y)",
    "batches": "h.stochastic_explorer(X, y)",
    "refits": "h.refit_explorer((4 * X[:, 10]).round() / 4, y)",
    "Huber": "h.outlier_explorer(X[:600, 10], y[:600], huber=1)",
    "projection": "h.projection_explorer()",
    "threshold": "h.threshold_explorer(y[:600] > 6, (X[:600, 10] - 8) / 7)",
    "busy": "import time\nend = time.time() + 15\nwhile time.time() < end: pass",
}
# Press a key on the rate's handle. Gives the frames and the seconds until the picture has changed.
TIME_ONE_MOVE = """async ([cell, key]) => {
    const picture = () => {
        const image = cell.querySelector(".widget-output img");
        if (image) return image.complete && image.src;
        return [...cell.querySelectorAll("[data-shape]")].map(s => s.getAttribute("d")).join();
    };
    const handle = cell.querySelector("[data-key=rate] .noUi-handle")
        ?? cell.querySelector(".noUi-handle");
    const before = picture(), started = performance.now();
    handle.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
    let frames = 0;
    do { await new Promise(requestAnimationFrame); frames += 1 }
    while (!picture() || picture() === before);
    await new Promise(painted => setTimeout(painted));
    return [frames, (performance.now() - started) / 1000];
}"""
TIME_OPENING = """async cell => {
    const drawn = () => cell.querySelector(".widget-output img, .noUi-handle[aria-label]");
    const before = drawn(), started = performance.now();
    window.jupyterapp.commands.execute("notebook:run-cell");
    while (!drawn() || drawn() === before) await new Promise(requestAnimationFrame);
    await new Promise(painted => requestAnimationFrame(() => setTimeout(painted)));
    return (performance.now() - started) / 1000;
}"""


def with_interact() -> None:
    """The same panels at the same size, and the same fast numerics, but a new figure each time."""
    panels, surface = rate_scene(*training_wines()).views[-1].panels, surface_of(*training_wines())

    def draw(rate: float) -> None:
        panels[0].shapes[-1].y = surface.floor + surface.gaps([rate], np.arange(101))[0]
        as_figure(panels).savefig(file := BytesIO(), format="png")
        display(Image(file.getvalue()))

    ipywidgets.interact(draw, rate=ipywidgets.FloatLogSlider(0.1, min=-5.5, max=0.4, step=0.005))


def cell_of(page: Page, name: str) -> Locator:
    return show_cell(page, list(CELLS).index(name))


def moves(page: Page, name: str) -> tuple[float, str]:
    """The median time, and the worst of the moves in words."""
    cell, results = cell_of(page, name).element_handle(), []
    for move in range(MOVES):
        page.wait_for_timeout(400 + 3 * move)  # so that the moves fall anywhere within a frame
        results.append(page.evaluate(TIME_ONE_MOVE, [cell, ["PageUp", "PageDown"][move % 2]]))
    frames, seconds = zip(*results, strict=True)
    return median(seconds), f"at worst in frame {max(frames)}, after {1000 * max(seconds):.0f} ms"


def opening(page: Page, name: str) -> float:
    times = []
    for _ in range(5):
        times.append(cell_of(page, name).evaluate(TIME_OPENING))
        page.wait_for_timeout(1000)
        wait_until_idle(page)
    return median(times)


def compare(page: Page, condition: str, baseline: float) -> None:
    seconds, worst = moves(page, "rates")
    report(f"slider move, {condition}", seconds, baseline, "20×")
    print(f"  {worst} (target: frame 1)")


def main() -> None:
    notebook = nbformat.v4.new_notebook(metadata=METADATA)
    notebook.cells = [nbformat.v4.new_code_cell(source) for source in CELLS.values()]
    os.environ["PYTHONPATH"] = str(INSTALLED)  # so that the kernel finds this module
    with tempfile.TemporaryDirectory() as folder, open_browser() as browser:
        nbformat.write(notebook, Path(folder) / "sliders.ipynb")
        with open_lab(browser, Path(folder)) as lab:
            with lab.run_notebook("sliders.ipynb") as page:
                baseline = moves(page, "interact")[0]
                compare(page, "idle kernel", baseline)
                for size in ["1", "8", "64", "3918"]:
                    box = cell_of(page, "batches").get_by_role("textbox", name="batch size")
                    box.fill(size)
                    box.press("Enter")
                    seconds, worst = moves(page, "batches")
                    print(f"batches of {size:>4}: {1000 * seconds:.0f} ms, {worst} (target: 50)")
                for name in ("refits", "Huber", "projection", "threshold"):
                    seconds, worst = moves(page, name)
                    print(f"{name}: {1000 * seconds:.0f} ms, {worst} (target: frame 1)")
                slow = opening(page, "interact")
                for name in ("rates", "batches"):
                    report(f"opening the {name} explorer", opening(page, name), slow, "none")
                cell_of(page, "busy")
                page.evaluate("void window.jupyterapp.commands.execute('notebook:run-cell')")
                compare(page, "busy kernel", baseline)
                assert page.evaluate(f"{PANEL}.sessionContext.session.kernel.status") == "busy"
            with lab.run_notebook("sliders.ipynb", delay_ms=200) as page:
                compare(page, "200 ms of delay each way", baseline)


if __name__ == "__main__":
    main()
