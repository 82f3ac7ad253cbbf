"""Your own data: from a file, through a checked table, to features and saved predictions."""
