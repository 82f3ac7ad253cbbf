"""Marking the lab report: its numbers by program, and its write-ups by a person."""
