"""Speed and accuracy, each beside its baseline. docs/performance.md gives the method."""
