"""The machinery of the course. None of it is about regression, so a student need not read it.

checking/     check(), hint(), progress() and Report. Start with checking/check.py
drills/       practice(), which asks questions with fresh numbers
lab/          each student's own data for the lab report
shared/       what both a student's copy and the instructor's command use: paths, files, updating
fonts/        the font of the figures
small_png.py  makes a saved figure smaller
"""
