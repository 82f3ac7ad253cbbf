"""Sliders joined to pictures. explorer.py is the mechanism, and explorers.py uses it."""
