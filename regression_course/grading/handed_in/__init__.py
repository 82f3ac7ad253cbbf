"""What the files say, before any of their code is run."""
