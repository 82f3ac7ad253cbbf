"""Check a student's answers to a sheet. Start with check.py, which runs these steps in order:

lookup.py       finds the task, which is stored as data (compiled.py)
observation.py  calls the student's function, within limits (watchdog.py)
judge.py        compares its results with the right ones, and with known wrong ones (patterns.py)
search/         looks for the faulty line
feedback.py     puts the verdict (findings.py) into words

A stored task holds inputs and results, and never code that answers it. hints.py, progress.py and
report.py are the student's other commands. stumbles.py and stale.py act after each notebook cell.
write_ups.py and figures.py read the written answers in a saved notebook, for the grader too.
"""
