"""Grade students' notebooks: the commands `regression-course grade` and `explain`.

Start reading at `write_reports` in command.py. It calls five stages, and each returns a value:

1. Files. submissions.py finds the notebooks in a download, handed_in/ tells which sheets they
   answer, and gradebook/ tells whose they are.
2. Observations. scoring/examiner.py runs each notebook in a confined subprocess (sandbox/). The
   subprocess only reports what it observed, and is never given the results for the hidden inputs.
3. Marks. scoring/ gives the automatic marks, by the same judge as check() uses.
4. The record. record/ adds the marks that people typed, and works out each student's final mark.
   The late penalty is worked out in record/totals.py, by `_days_late` and `_late_penalty`.
5. Reports. reports/ writes the tables, letters and uploads, and marking_page/ writes the page on
   which people mark the write-ups.

The stages share results.py (a mark and a result), places.py (the paths of the files that are
written) and settings.py (the options). explain.py explains one mark from a saved record, and
trial.py lets `refresh` try an author's own notebooks in the grader.
"""
