"""A cell's outputs as they are shipped: small, and with no script or widget among them."""

import base64

from nbformat import NotebookNode

from helpers.explorers.web_page import STILL
from helpers.explorers.widget import WIDGET_VIEW
from helpers.plots.png import compact


def for_saving(outputs: list[NotebookNode]) -> list[NotebookNode]:
    kept = [output for output in outputs if WIDGET_VIEW not in output.get("data", {})]
    for data in (output.data for output in kept if "data" in output):
        if still := STILL.search(data.get("text/html", "")):
            data["text/html"] = still[0]
    return with_small_pictures(kept)


def with_small_pictures(outputs: list[NotebookNode]) -> list[NotebookNode]:
    for data in (output.data for output in outputs if "image/png" in output.get("data", {})):
        picture = compact(base64.b64decode(data["image/png"]))
        data["image/png"] = base64.b64encode(picture).decode()
    return outputs
