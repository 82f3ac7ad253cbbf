"""What a student works with in the lab report."""

from helpers._course.checking.report import Report
from helpers._course.fonts import use_course_font
from helpers._course.lab.own_data import FEATURES, own_data


class LabReport(Report):
    """Your own data for the lab report, and the numbers that you record for marking.

    Parameters
    ----------
    student_number, term_code : str
        Together they choose your data. Your instructor announces the term code.

    Attributes
    ----------
    x, y : ndarray
        Twenty points, for the straight line.
    X_train, y_train, X_valid, y_valid : ndarray
        The wines to train on, and those to validate on.
    features : list of str
        The names of the wines' five columns.

    Examples
    --------
    >>> from helpers import LabReport
    >>> report = LabReport("12345", "example")
    This is the data for student number 12345, with the term code example.
    >>> report.X_train.shape
    (400, 5)
    """

    def __init__(self, student_number: str | int, term_code: str) -> None:
        super().__init__("lab_report", student_number, term_code)
        use_course_font()  # for the student's own figures
        vars(self).update(vars(own_data(student_number, term_code)), features=list(FEATURES))
