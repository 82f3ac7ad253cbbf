"""Turn the drills into exam papers, quizzes for Moodle and Canvas, and questions for practice.

Start reading at `exam` in command.py. bank.py loads the drills, and selection.py chooses among
them. versions.py draws their numbers, with precision.py to decide which answers are accepted, and
texts.py and figures.py to show the numbers. A version is then written by paper.py, moodle.py,
canvas.py or practice.py, with markup.py for the HTML. record.py remembers what an exam has used.
"""
