"""Turn the drills into exam papers, quizzes for Moodle and Canvas, and questions for practice.

Start reading at `exam` in command.py. bank.py loads the drills, and versions.py draws numbers for
them and fills in their texts. A version is then written by paper.py, moodle.py, canvas.py or
practice.py, with the help of markup.py for HTML and figures.py for figures.
"""
