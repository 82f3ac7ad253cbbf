"""The page on which people mark the write-ups."""
