"""Running a student's code in a confined process, which only reports what it observed."""
