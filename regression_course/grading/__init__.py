"""Grade students' notebooks: the commands `regression-course grade` and `explain`.

Start reading at `write_reports` in command.py. It calls five stages, and each returns a value:

1. Files. submissions.py finds the notebooks in a download, handed_in/ tells which sheets they
   answer, gradebook/ tells whose they are, and record/downloads.py adds those of earlier runs.
2. Observations. scoring/observations.py has each new notebook run in a confined subprocess
   (sandbox/), which only reports what it observed, and is never given the hidden inputs' results.
3. Marks. scoring/ gives the automatic marks, by the same judge as check() uses.
4. The record. record/ adds the marks that people typed, and works out each student's final mark.
   The late penalty is worked out in record/totals.py, by `_days_late` and `_late_penalty`.
5. Reports. reports/ writes the tables, letters and uploads, and marking_page/ writes the page on
   which people mark the write-ups.

The stages share results.py (a mark and a result), places.py (the paths of the files that are
written), settings.py (the options as typed), options.py (those that the record remembers) and
kept.py (the notebooks and results that a later run uses again). explain.py explains one mark from a
saved record, and trial.py lets `refresh` try an author's own notebooks in the grader.
"""
