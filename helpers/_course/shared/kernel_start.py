"""Run as each kernel starts, since a student who skips the first cell has imported nothing."""

__import__("helpers._course.checking.stumbles", fromlist=["install"]).install()
