"""What every command does with a notebook: read, run and save it, and look at its text."""
