"""Pictures that follow sliders. They are drawn in the page, so a move never waits for Python.

catalogue.py  the explorers that the lessons open
scenes/       for each, everything that depends on the data
js/           the small step from the sliders' values to lines and a verdict, and the drawing
widget.py     a scene as a Jupyter widget
web_page.py   a scene as plain HTML, for a notebook that is reopened, and for slides
still.py      a scene as a picture, for where no script may run
"""

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"  # the kind of output that a widget is
