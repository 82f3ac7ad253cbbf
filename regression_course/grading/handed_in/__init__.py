"""Read what the students' notebooks contain, without running any of their code.

Start at identifier.py, which tells which sheets a notebook answers. notebook_file.py reads the
file, and written.py extracts the answers to the write-ups.
"""
