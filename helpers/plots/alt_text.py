"""Display a figure with alt text: a description for a reader who cannot see it."""

from html import escape

import matplotlib.pyplot as plt
from IPython.core.getipython import get_ipython
from IPython.display import display

UNSEEN = '<p class="figure-description" style="height: 1px; margin: 0; overflow: hidden">{}</p>'


def show(description: str) -> None:
    """Display the current figure, as `plt.show()` does, with a description for screen readers.

    Parameters
    ----------
    description : str
        What the figure shows. In a notebook, this becomes the figure's alt text.

    Returns
    -------
    None
        In a notebook, the figure is displayed and then closed.

    Examples
    --------
    >>> from helpers import plots
    >>> plots.line_fit([1, 2, 3], [2, 3, 7])
    >>> plots.show("Three points that rise from left to right.")  # doctest: +SKIP
    """
    if get_ipython() is None:
        plt.show()
        return
    figure = plt.gcf()
    display(figure, metadata={"image/png": {"alt": description}})
    plt.close(figure)
    # Exports use that alt text, but JupyterLab does not, so screen readers get it again here.
    display({"text/html": UNSEEN.format(escape(description)), "text/plain": description}, raw=True)
