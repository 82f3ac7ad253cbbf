"""Functions that turn data into scenes. A scene is all that the browser needs for one explorer.

Start reading at parts.py, which defines `Scene` and its parts. shapes.py builds the axes and shapes
that several scenes share. Each other module builds the scene of one explorer, or of a few.
"""
