"""Build the grading record of one assignment, from which every report and upload is made.

Start at model.py for what the record holds. inputs.py reads the gradebook, the earlier record, the
typed marks and the adjustments. `assemble` in assemble.py joins those with the automatic marks:
attempts.py decides which files may count, typed_marks.py gives the write-ups their marks, and
totals.py works out each student's final mark, with the late penalty.
"""
