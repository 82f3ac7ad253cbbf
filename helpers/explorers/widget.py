"""Show a scene in Jupyter: an anywidget, with an ipywidgets slider for each control."""

import anywidget
import ipywidgets
import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import display

from helpers.explorers import WIDGET_VIEW
from helpers.explorers.scenes.parts import Scene
from helpers.explorers.web_page import STYLE, as_html, importing, instruction


class Explorer(anywidget.AnyWidget):
    """The Jupyter widget that displays one scene.

    `prepared` is the `Scene` itself, and `scene` is its JSON, which js/in_jupyter.js reads.
    """

    _esm = importing("in_jupyter.js") + "export default { render: entry.render };"
    _css = STYLE
    scene = traitlets.Unicode().tag(sync=True)
    # Each slider holds a notch number, not the control's value: a slider would round a typed
    # value, and has a smallest step.
    sliders = traitlets.Tuple().tag(sync=True, **ipywidgets.widget_serialization)
    typed = traitlets.Dict().tag(sync=True)  # values between notches, kept for a reloaded page
    copy_class = traitlets.Unicode().tag(sync=True)  # the CSS class of the HTML copy, to hide it

    def __init__(self, scene: Scene) -> None:
        self.prepared = scene
        sliders = tuple(
            ipywidgets.IntSlider(control.notch, 0, control.notches, readout=False)
            for control in scene.controls
        )
        copy_class = f"copy-of-{sliders[0].model_id}"
        super().__init__(scene=scene.as_json(), sliders=sliders, copy_class=copy_class)
        _replace_earlier_run(self)

    def _ipython_display_(self) -> None:
        """Display the widget, and under it a hidden HTML copy that is saved with the notebook."""
        view = {"model_id": self.model_id, "version_major": 2, "version_minor": 0}
        display({WIDGET_VIEW: view, "text/plain": ""}, raw=True)
        copy = as_html(self.prepared, self.copy_class)
        display({"text/html": copy, "text/plain": instruction()}, raw=True)

    def close(self) -> None:
        """Close the widget and its sliders, and free the scene's memory."""
        for slider in self.sliders:
            for part in (slider, slider.layout, slider.style):
                part.close()
        if self.comm is not None:
            self.layout.close()
        super().close()
        self.scene = ""  # IPython keeps every cell's result, and these two can be large
        self.__dict__.pop("prepared", None)


# For each notebook cell: the id of its latest run, and the explorers which that run made.
_made_by_cell: dict[str, tuple[str, list[Explorer]]] = {}


def _replace_earlier_run(explorer: Explorer) -> None:
    """Record the explorer under its cell, and close those from an earlier run of that cell.

    ipywidgets keeps every widget in memory until it is closed, even after its output is gone.
    """
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    cell = request.get("metadata", {}).get("cellId")
    if cell is None:
        return
    run = request["header"]["msg_id"]
    earlier_run, explorers = _made_by_cell.get(cell, (run, []))
    while earlier_run != run and explorers:
        explorers.pop().close()
    _made_by_cell[cell] = (run, [*explorers, explorer])
