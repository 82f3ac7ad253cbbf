"""Each student's own data for the lab report, and no answer. Start with own_data.py."""
