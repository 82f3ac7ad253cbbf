"""What a student works with in the lab report."""

from helpers._course.checking.report import Report
from helpers._course.fonts import use_course_font
from helpers._course.lab.own_data import FEATURES, own_data


class LabReport(Report):
    """Your data (x, y, X_train, y_train, X_valid, y_valid), and the numbers that you record."""

    def __init__(self, student_number: str | int, term_code: str) -> None:
        super().__init__("lab_report", student_number, term_code)
        use_course_font()  # for the student's own figures
        vars(self).update(vars(own_data(student_number, term_code)), features=list(FEATURES))
