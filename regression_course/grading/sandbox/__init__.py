"""Run a student's code in a confined subprocess, which only reports what it observed.

Start at protocol.py for what the grader and the subprocess tell each other. runner.py starts the
subprocess, limits.py limits its CPU time, memory and disk use, and permissions.py lists what it may
read. The code that runs in the subprocess is in inside/.
"""
