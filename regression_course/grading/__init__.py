"""`regression-course grade`. command.py is the way in.

A submission runs in a process of its own (inside/), which only reports what it observed. That
process never holds an answer: the marks are given out here, by the same judge as in check().
"""
