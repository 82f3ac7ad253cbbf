"""The code that runs in a submission's subprocess. It observes, and gives no marks.

Start at launcher.py, which receives a job and confines the subprocess (confinement.py). session.py
then runs the notebook, in the IPython shell of shell.py.
"""
