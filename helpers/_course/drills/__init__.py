"""practice(): questions with fresh numbers. The page asks and marks them, in practice.js."""
