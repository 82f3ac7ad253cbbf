"""Your own data: from a file (read.py), through roles and features (prepare.py), to saving."""
