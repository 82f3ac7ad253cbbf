"""Explorers: interactive figures that follow sliders.

Python runs once, and turns the data into a *scene*: the panels, controls and numbers of one
explorer. JavaScript in the browser then draws the scene, so moving a slider never waits for Python.

Start reading at catalogue.py, and then scenes/parts.py. To follow one explorer from end to end,
read `step_scene` in scenes/lines.py, `stepper` in js/lines.js, and js/mount.js.

catalogue.py  the public functions, one for each explorer
scenes/       the functions that build each explorer's scene from the data
js/           the code that turns the sliders' values into shapes and a verdict, and draws them
widget.py     a scene as a Jupyter widget
web_page.py   a scene as plain HTML, for a notebook that is reopened, and for slides
still.py      a scene as a PNG image, for where no script may run
"""

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"  # the kind of output that a widget is
