"""Showing a figure together with words for a reader who cannot see it."""

from html import escape

import matplotlib.pyplot as plt
from IPython.core.getipython import get_ipython
from IPython.display import display

UNSEEN = '<p class="figure-description" style="height: 1px; margin: 0; overflow: hidden">{}</p>'


def show(description: str) -> None:
    """Like plt.show(), and the description becomes the figure's alt text."""
    if get_ipython() is None:
        plt.show()
        return
    figure = plt.gcf()
    display(figure, metadata={"image/png": {"alt": description}})
    plt.close(figure)
    # Exports use that alt text, but JupyterLab does not, so screen readers get it again here.
    display({"text/html": UNSEEN.format(escape(description)), "text/plain": description}, raw=True)
