"""The code that a student's copy shares with the instructor's command, `regression-course`.

locations.py    where the course's files are. Start here
file_record.py  which files we wrote, and so may replace (with hashes.py and migration.py)
update.py       bringing a newer handout into a folder (with cell_merge.py and baseline.py)
safe_files.py   writing files whole
launch.py       starting JupyterLab (with trust.py and kernel_start.py)

run.py imports these before anything is installed, so only trust.py may need a library.
"""
