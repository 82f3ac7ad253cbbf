"""Draw a second version of each figure, for a phone. This runs in each kernel that we start.

If a figure were only shrunk to that width, its labels could not be read. So its panels are stacked.
"""

import base64
import io
import pickle
from contextlib import suppress
from typing import Any

NARROW = "image/x-narrow-png"
WIDTH = 3.7  # inches, at 100 pixels each


def for_a_phone(wide: Any) -> str | None:
    """Return a narrow version of a figure as a PNG in base 64, or None if it cannot be made."""
    with suppress(Exception):  # an instructor's figure may be of any kind, and then stays as it is
        figure, picture = _copy_of(wide), io.BytesIO()
        _stack_panels(figure)
        _legend_below(figure)
        figure.savefig(picture, format="png", dpi=200, bbox_inches="tight")
        return base64.b64encode(picture.getvalue()).decode()
    return None


def _copy_of(wide: Any) -> Any:
    import matplotlib.pyplot as plt

    figure = pickle.loads(pickle.dumps(wide))
    plt.close(figure)
    return figure


def _stack_panels(figure: Any) -> None:
    panels, height = figure.axes, figure.get_figheight()
    if len(panels) == 1:
        figure.set_size_inches(WIDTH, height if height > 3.7 else min(height, 2.9))
        return
    columns = 2 if len(panels) == 4 else 1
    rows = len(panels) // columns
    gap = 0.15 if panels[0].name == "3d" else None  # matplotlib leaves no room for its labels
    grid, y_label = figure.add_gridspec(rows, columns, hspace=gap), panels[0].get_ylabel()
    for position, ax in enumerate(panels):
        ax.set_subplotspec(grid[position])
        if position % columns == 0:
            ax.set_ylabel(ax.get_ylabel() or y_label)
            ax.tick_params(labelleft=True)
    figure.set_size_inches(WIDTH, rows * (2.4 if columns == 1 else 2))


def _legend_below(figure: Any) -> None:
    entries: dict[str, Any] = {}
    for legend in filter(None, [*figure.legends, *(ax.get_legend() for ax in figure.axes)]):
        if legend.axes is None or len(figure.axes) == 1 or legend._bbox_to_anchor is not None:
            labels = [text.get_text() for text in legend.get_texts()]
            entries |= dict(zip(labels, legend.legend_handles, strict=True))
            legend.remove()
    if entries:
        columns = 2 if max(map(len, entries)) < 24 else 1
        figure.legend(entries.values(), entries, loc="outside lower center", ncols=columns)
        figure.set_figheight(figure.get_figheight() + 0.2 * len(entries) / columns + 0.1)


if __name__ == "in_the_kernel":
    from IPython.core.formatters import BaseFormatter
    from IPython.core.getipython import get_ipython

    class Formatter(BaseFormatter):
        def __call__(self, shown: Any) -> str | None:
            return for_a_phone(shown) if type(shown).__module__ == "matplotlib.figure" else None

    shell: Any = get_ipython()
    shell.display_formatter.formatters[NARROW] = Formatter(parent=shell.display_formatter)
