"""Draw the pictures in the sheets' questions, from made-up data, and put them in the solutions.

Run this after changing one, and then `regression-course refresh notebooks/solutions`.
They are stored in the text, so that a sheet needs no plotting library. Colab does not show
attachments, so each is a `data:` address, on the cell's last line where it is not in the way.
The Chinese ones go beside the catalogues.
"""

import base64
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import numpy as np

import helpers
from helpers import plots
from helpers._course.checking.figures import data_address
from helpers._course.shared.locations import INSTALLED
from helpers._course.small_png import compact
from helpers.language import CHINESE, ENGLISH, _, speaking
from regression_course.translation.mirror import picture_name
from regression_course.translation.po_files import FOLDER

DEFINITION = "\n\n[plot]: "


def figures() -> Iterator[int]:
    """Draws each figure in turn, and yields the number of its sheet."""
    generator, steps = np.random.default_rng(1), np.arange(31)
    plots.line_fit([1, 2, 3, 4], [3, 4, 2, 5], slope=1, intercept=1)
    plt.annotate("P", (3.06, 2))
    yield 1
    x = np.linspace(0, 10, 25)
    y = 2 * x + generator.normal(0, 1, 25)
    plots.line_fit(x, y, slope=1.2, intercept=y.mean() - 1.2 * x.mean(), residuals=True)
    yield 2
    plots.mse_curves({_("training MSE"): 3 + 30 * 0.985**steps}, baseline=1, floor=0.6)
    yield 3
    plots.mse_curves({_("training MSE"): 0.5 + 30 * 0.4**steps + 0.01 * 1.3**steps}, floor=0.5)
    yield 4
    gaps = 3 * 0.4**steps + 0.02 * np.exp(generator.normal(0, 0.5, 31))
    plots.gap_curves({_("batches of 32"): 1 + gaps}, 1, xlabel=_("pass"))
    yield 5
    curves = {_("training"): [1, 1.4, 2, 2.9, 5], _("validation"): [8, 5, 3, 3.7, 5.6]}
    plots.tuning_curves([0.01, 0.1, 1, 10, 100], curves, xlabel=_("penalty γ"), ylim=(0, 9))
    yield 6
    x = generator.uniform(1, 10, 200)
    plots.residual_plot(helpers.diagnose(x, 2 * x + x * generator.normal(0, 0.4, 200)))
    yield 7
    names = [_("area"), _("district: north"), _("age")]
    plots.bars(names, [40, -12, -8], xlabel=_("weight (thousands)"))
    yield 8
    ends = (np.array([-0.5, 0.05]), np.array([2.5, 0.15]))
    plots.intervals(["A", "B"], {_("95% interval"): ends}, xlabel=_("weight"))
    yield 9


def pictures(language: str) -> dict[int, bytes]:
    drawn = {}
    with speaking(language):
        for number in figures():
            plt.gcf().set_size_inches(5.4, 1.5 if number >= 8 else 2.5)
            plt.savefig(picture := BytesIO(), format="png", dpi=110)
            plt.close()
            drawn[number] = compact(picture.getvalue())
    return drawn


english, chinese = pictures(ENGLISH), pictures(CHINESE)
for earlier in (INSTALLED / FOLDER).glob("pictures/*.png"):
    earlier.unlink()
for number in english:
    path = Path(__file__).with_name(f"{number:02}_exercises.ipynb")
    solution = nbformat.read(path, 4)
    (cell,) = [cell for cell in solution.cells if "][plot]" in cell.source]
    figure = "image/png", base64.b64encode(english[number]).decode()
    (INSTALLED / FOLDER / picture_name(figure)).write_bytes(chinese[number])
    cell.source = cell.source.partition(DEFINITION)[0] + DEFINITION + data_address(figure)
    nbformat.write(solution, path)
