"""Right answers to every function task in several styles, with one module for each sheet.

An answer is named TASK__STYLE, with two underscores, and takes the sheet's own arguments. Any other
function is a helper that answers may call, and one with a task's name is a right answer to it.
"""
