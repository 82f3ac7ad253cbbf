"""Fitting and measuring. Start with model.py, then compress.py, surface.py and descent.py."""
