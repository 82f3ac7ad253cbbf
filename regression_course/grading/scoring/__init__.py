"""Run the notebooks, and turn what is observed into automatic marks.

Start at observations.py, which decides which notebooks need a run, and examiner.py, which runs
them. observer.py follows one run, in which attempts.py marks the functions and choices, and
numbers.py judges the recorded numbers. `score_class` in class_results.py then makes each file's
results, after comparing it with the rest of the class (classmates.py and copies.py). The late
penalty comes afterwards, in record/totals.py.
"""
