"""Finding, opening, trusting and updating the course. You need not read this."""
