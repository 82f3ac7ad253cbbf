"""Make slides and printed notes for each lesson, from the lesson's notebook.

Start reading at command.py. blocks.py turns the cells into blocks of HTML, from which deck.py makes
the slides, and printed_notes.py the notes. speakers_notes.py gives each slide its part of the
prose.
"""
