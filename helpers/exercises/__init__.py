"""check() and its tasks. The folder sheets/ holds the answers, so try the tasks first."""
