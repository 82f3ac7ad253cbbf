"""What the instructor and each student are given to read."""
