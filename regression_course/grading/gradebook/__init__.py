"""From a gradebook's export and the graded files, to the files that the gradebook takes back."""
