"""The code that runs in a submission's process. It observes, and gives no marks."""
