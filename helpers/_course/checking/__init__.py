"""check(): it finds the task, observes your function, judges what it saw, and words the verdict.

A task arrives as data: inputs, right results, and the results of known mistakes. No code that
answers one is here. search/ looks for the faulty line, and report.py does
the like for a sheet's numbers and write-ups.
"""
