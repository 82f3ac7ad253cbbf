"""Find the faulty line, by trying small edits on a copy of a function until one passes.

locate.py   the search itself. Start here
program.py  the copy, and whether it does nothing but compute
edits.py    the edits, the most ordinary first
budget.py   running an edited copy, which may loop for ever or fill the memory
"""
