"""Handing the course out, and keeping its notebooks current."""
