"""Build the handout, which is the students' copy of the course.

Start reading at `students_copy` in command.py. contents.py chooses the notebooks and the data, and
guards against leaks with graded.py, private_files.py, marks.py and private_pictures.py. kit.py adds
the programs that install and run them, and omissions.py removes links to what is left out. start.py
is the `start` command, which writes the same notebooks to a folder for someone who has installed
the package.
"""
