"""Build the grading record of one assignment, from which every report and upload is made.

Start at model.py for what the record holds, and storage.py for its file. downloads.py adds a
download to the earlier files, and inputs.py reads the typed marks and the adjustments.

`assemble` in assemble.py joins those with the automatic marks. assignment.py says which sheets are
graded, attempts.py which files may count, and typed_marks.py gives the write-ups their marks.
appeals.py adjusts single answers, totals.py works out each student's final mark with the late
penalty, and history.py notes what has changed since the earlier run.
"""
