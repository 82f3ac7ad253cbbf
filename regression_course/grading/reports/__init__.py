"""Write the reports of a grading record. No mark is decided here.

Start at tables.py, which makes grades.csv. letters.py words the students' feedback, summary.py the
instructor's summary, and uploads.py makes the files for the gradebook. drafts.py replaces the
earlier reports once all the new ones are complete.
"""
