"""From a file to its marks."""
