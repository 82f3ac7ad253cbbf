"""The lab report: each student's data, the self-check, and its marks."""

import hashlib
import json

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from helpers import LabReport
from helpers._course.lab.own_data import own_data
from regression_course.course import read_course
from regression_course.grading.handed_in.written import answers_in
from regression_course.tasks.numbers import Working
from regression_course.tasks.sheets import load_sheets
from tests.support.by_hand import curvatures_and_axes, descend, limit_of, mse_of
from tests.support.classroom import Graded, hand_in
from tests.support.command import SAMPLE
from tests.support.made_up_class import TERM, as_csv, number_of, report, roster_export

BLANK = SAMPLE / "notebooks/lab_report.ipynb"
SHEET = load_sheets(read_course(SAMPLE))["lab_report"]
NUMBERS = [number.name for number in SHEET.numbers]
SHARES = [0.1, 0.3, 0.5, 0.7, 0.95, 1.05, 1.2]


def right_numbers(number):
    return {name: values[0] for name, values in Working(SHEET, number, TERM).right.items()}


def test_the_data_never_changes():
    """Reports that were handed in depend on it. Never update this digest."""
    arrays = vars(own_data("20270001", "spring-27")).values()
    digest = hashlib.sha256(b"".join(array.astype("<f8").tobytes() for array in arrays))
    assert digest.hexdigest()[:16] == "e5eca3287e79d054"


def test_a_number_as_people_type_it_gives_the_same_data():
    def y(number, term="Spring-27"):
        return own_data(number, term).y.tolist()

    assert y("00271") == y(271) == y(" ００２７１ ") == y("271", " spring-27")
    assert y("271") != y("272") and y("271") != y("271", "autumn-27")


def test_180_problems_differ_and_are_equally_hard():
    class_data = [own_data(number_of(index), TERM) for index in range(180)]
    right = [right_numbers(number_of(index)) for index in range(180)]
    for name in ("slope", "limit", "best_rate"):
        assert len({f"{numbers[name]:.6g}" for numbers in right}) == 180
    for data, numbers in zip(class_data, right, strict=True):
        curvatures = curvatures_and_axes(data.X_train).eigenvalues
        assert 30 < curvatures[-1] / curvatures[0] < 80 and numbers["limit"] > 2 * 0.03
        assert np.corrcoef(data.x, data.y)[0, 1] ** 2 > 0.8
        assert numbers["largest_stable_rate"] == pytest.approx(0.95 * numbers["limit"])


@pytest.mark.parametrize("number", ["1", "s2027b"])
def test_the_right_numbers_agree_with_plain_loops(number):
    data = own_data(number, TERM)
    X, y = data.X_train, data.y_train
    line, rates = LinearRegression().fit(np.c_[data.x], data.y), limit_of(X) * np.array(SHARES)
    scores = [mse_of(descend(X, y, rate, 100)[-1], data.X_valid, data.y_valid) for rate in rates]
    expected = [
        line.coef_[0],
        line.intercept_,
        mse_of([line.intercept_, *line.coef_], data.x, data.y),
    ]
    expected += [mse_of(descend(X, y, 0.03, 100)[-1], X, y), limit_of(X), rates[4]]
    expected += [rates[np.argmin(scores)], min(scores)]
    assert right_numbers(number) == pytest.approx(dict(zip(NUMBERS, expected, strict=True)))


def test_the_self_check_names_what_is_missing_and_gives_nothing_away(tmp_path, monkeypatch, capsys):
    def says(lab):
        capsys.readouterr()
        lab.check()
        return capsys.readouterr().out

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(LabReport, "made", {})
    assert "notebook was not found" in says(LabReport("1", TERM))
    (tmp_path / "lab_report.ipynb").write_bytes(BLANK.read_bytes())
    lab = LabReport("", TERM)
    lab.record(slope=[1, 2], intercept=np.array([3.001]), limit=-1, final_mse=np.nan, best_rate=...)
    said = says(lab)
    for words in ["Fill in", "slope must be one", "final_mse must", "limit must be above"]:
        assert words in said
    assert "intercept" not in said and "best_rate is not recorded" in said
    assert (said.count("no words"), said.count("no figure")) == (4, 3)
    with pytest.raises(ValueError, match="no number called slop"):
        lab.record(slop=1)

    (tmp_path / "lab_report.ipynb").write_text(report("1"), "utf-8")
    LabReport("1", TERM).record(**dict.fromkeys(NUMBERS, 123))
    assert says(LabReport("1", TERM)).startswith("✓ Nothing is missing")

    (tmp_path / "lab_report.ipynb").unlink()
    hand_in(tmp_path, {"renamed.ipynb": report("271999")})
    (tmp_path / "lab_report.ipynb").write_bytes(BLANK.read_bytes())
    LabReport("271999", TERM).record(**dict.fromkeys(NUMBERS, 123))
    LabReport("2", TERM)
    assert says(LabReport("271999", TERM)).startswith("✓ Nothing is missing")


def test_the_blank_report_holds_nothing_of_the_model():
    text = BLANK.read_text("utf-8")
    assert not any(secret in text for secret in ('"model', "eigvalsh", "0.0933", "image/png"))


def typed_in(numbers):
    values = ", ".join(f"{name}={value:.4g}" for name, value in numbers.items())
    return "report.check()", f"report.record({values})"


THEIRS = right_numbers(number_of(0))
WRONG_LIMIT = ("limit = 2 / curvatures[-1]", "limit = 1 / curvatures[-1]")
FIXED = ("return slope, y.mean() - slope * x.mean()", "return 1.0, 2.0")
IN_PLACE = (
    "path.append(path[-1] - learning_rate * gradient)",
    "path[-1] -= learning_rate * gradient; path.append(path[-1])",
)
HALVED = [(f"{name}={name}", f"{name}={name} / 2") for name in NUMBERS if name.endswith("mse")]
SUMS = [("np.mean(", "np.sum("), ("A.T @ A / len(A)", "A.T @ A")]
M_LESS_ONE = [
    ("np.mean(", "average("),
    ("/ len(A)", "/ (len(A) - 1)"),
    ("report = L", "def average(v, axis=-1): return v.sum(axis) / (v.shape[axis] - 1)\nreport = L"),
]
STANDARDISED = [
    (
        f", report.X_{part}])",
        f", (report.X_{part} - report.X_train.mean(0)) / report.X_train.std(0)])",
    )
    for part in ("train", "valid")
]
NO_ONES = [(f"np.ones(len(report.X_{part})), ", "") for part in ("train", "valid")]
FROM_THE_HELPERS = [
    (
        "import numpy as np",
        "import numpy as np, helpers as h\nfrom helpers import stability_limit as L",
    ),
    ("2 / curvatures[-1]", "L(report.X_train)"),
    (
        "report.check()",
        "h.least_squares(report.x, report.y), h.sweep(report.X_train, report.y_train, rates)",
    ),
]
# For each: its changes, and then its points for the functions and for the numbers.
CASES = {
    "right": ([], "33", "11111111"),
    "rounded": ([typed_in(right_numbers(number_of(1)))], "33", "11111111"),
    "wrong limit": ([WRONG_LIMIT], "33", "11110111"),
    "wrong gradient": ([("- y) / len(y)", "- y) / len(y) * 2")], "30", "11111111"),
    "no 1 over m": ([("- y) / len(y)", "- y)")], "30", "11111111"),
    "theta changed in place": ([IN_PLACE], "30", "11111111"),
    "the loss for the MSE": (HALVED, "33", "11011111"),
    "wrong intercept": ([("y.mean() - slope", "y.mean() + slope")], "03", "11111111"),
    "mistyped slope": ([("line_mse = np", "slope += 1\nline_mse = np")], "33", "01111111"),
    "fixed line": ([FIXED], "03", "00111111"),
    "chose on training rows": (
        [("rates[scores.argmin()], scores.min()", "rates[0], scores[0]")],
        "33",
        "11111101",
    ),
    "copied numbers": ([typed_in(THEIRS)], "33", "00000000"),
    "error in the middle": ([("curvatures = np", "oops\ncurvatures = np")], "33", "11111111"),
    "sums for means": (SUMS, "33", "11011111"),
    "sums from the gradient on": ([*SUMS, ("- y) / len(y)", "- y)")], "30", "11111111"),
    "m less one": (M_LESS_ONE, "33", "11011111"),
    "m less one from the gradient on": (
        [*M_LESS_ONE, ("- y) / len(y)", "- y) / (len(y) - 1)")],
        "30",
        "11111111",
    ),
    "standardised": (STANDARDISED, "33", "11101111"),
    "standardised, and sums": ([*STANDARDISED, *SUMS], "33", "11001111"),
    "no ones": (NO_ONES, "33", "11101111"),
    "unpacked the other way": (
        [("slope, intercept = l", "intercept, slope = l")],
        "33",
        "01111111",
    ),
    "returned the other way": (
        [(FIXED[0], "return y.mean() - slope * x.mean(), slope")],
        "03",
        "11111111",
    ),
    "x for y": ([("line(report.x, report.y)", "line(report.y, report.x)")], "33", "01111111"),
    "recorded the other way": (
        [
            (
                "=best_rate, validation_mse=validation_mse",
                "=validation_mse, validation_mse=best_rate",
            )
        ],
        "33",
        "11111101",
    ),
    "twice the gradient and the Hessian": (
        [("- y) / len(y)", "- y) / len(y) * 2"), ("A.T @ A / len(A)", "2 * A.T @ A / len(A)")],
        "30",
        "11111111",
    ),
    "trained on all rows": (
        [
            (
                "final_mse = None",
                "report.X_train = np.r_[report.X_train, report.X_valid]\n"
                "report.y_train = np.r_[report.y_train, report.y_valid]",
            )
        ],
        "33",
        "11101111",
    ),
    "99 steps": ([("rate, 100)", "rate, 99)")], "33", "11101111"),
    "a second report": (
        [("report.check()", "LabReport('1', 'x').record(slope=1); LabReport('', '')")],
        "33",
        "11111111",
    ),
    "an old value behind an error": (
        [
            (
                "report.record(final_mse=final_mse)",
                "report.record(final_mse=final_mse)\n1 / 0\nreport.record(limit=9)",
            )
        ],
        "33",
        "11111111",
    ),
    "from the helpers": (FROM_THE_HELPERS, "33", "11111111"),
    "a sweep of ones own": (
        [("report.check()", "from helpers import sweep\ndef sweep(): 1\nsweep()")],
        "33",
        "11111111",
    ),
    "nothing recorded": ([("report.record(limit=limit)", "")], "33", "11110111"),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    files = {
        f"{number_of(index)} {name}.ipynb": report(number_of(index), *changes)
        for index, (name, (changes, _, _)) in enumerate(CASES.items())
    }
    files |= {
        f"{number_of(60)} whole copy.ipynb": report(number_of(0)),
        f"{number_of(61)} mistyped number.ipynb": report("99999"),
        f"{number_of(62)} no number.ipynb": report(""),
        f"{number_of(63)} other term.ipynb": report(number_of(63), term="autumn-26"),
        f"{number_of(64)} blank.ipynb": BLANK.read_text("utf-8"),
    }
    (folder / "class.csv").write_text(as_csv(roster_export(65)), "utf-8")
    result = Graded(hand_in(folder / "in", files), "--gradebook", "class.csv", cwd=folder)
    result.rows = {name[9:-6]: row for name, row in result.rows.items()}
    return result


def points(row):
    return row["least_squares_line"] + row["descent_path"], "".join(row[name] for name in NUMBERS)


@pytest.mark.parametrize("name", CASES)
def test_a_slip_is_charged_once(graded, name):
    row = graded.rows[name]
    assert points(row) == CASES[name][1:]
    flags = [flag for flag in row["flags"].split("; ") if "with the model answer" not in flag]
    assert bool(flags) == (name in ("copied numbers", "nothing recorded", "from the helpers"))


def test_a_slip_is_named_where_it_is_charged(graded):
    assert graded.feedback("no ones").count("known mistake: no column of ones.") == 1
    assert "known mistake" not in graded.feedback("chose on training rows")


def test_numbers_from_the_helpers_are_flagged(graded):
    for name in ("least_squares", "stability_limit", "sweep"):
        assert f"uses {name} from helpers" in graded.rows["from the helpers"]["flags"]


def test_the_model_report_under_another_number_is_flagged(graded):
    flag = "shares passages with the model answer in write-up 1, 2, 3, 4"
    assert graded.rows["right"]["flags"] == flag


def test_the_total_says_that_it_is_incomplete(graded):
    row = graded.rows["right"]
    assert (row["total"], row["maximum"], row["write_up_1"]) == ("14 (incomplete)", "30", "")
    assert row["status"].startswith("incomplete") and "Incomplete: 14 of 30" in graded.feedback(
        "right"
    )
    assert graded.score("blank") == ("0", "30")


def test_whose_data_it_is(graded):
    classmate = f"Student Twin ({number_of(0)})"
    for name, numbers, flag in [
        ("copied numbers", "00000000", f"has the numbers of {classmate}"),
        ("whole copy", "00000000", f"has the student number of {classmate}"),
        ("mistyped number", "11111111", "'99999', which is not in the gradebook"),
        ("no number", "00000000", "no student number"),
        ("other term", "11111111", "'autumn-26', and the class's is 'spring-27'"),
    ]:
        assert points(graded.rows[name])[1] == numbers and flag in graded.rows[name]["flags"]
        assert "Twin" not in graded.feedback(name) and number_of(0) not in graded.feedback(name)


def test_without_a_gradebook_a_shared_number_is_flagged_on_both(tmp_path):
    files = {"a.ipynb": report("7"), "b.ipynb": report("007")}
    rows = Graded(hand_in(tmp_path / "in", files), cwd=tmp_path).rows
    assert rows["a.ipynb"]["flags"].startswith("has the same student number as b.ipynb;")
    assert rows["b.ipynb"]["flags"].startswith("has the same student number as a.ipynb;")


@pytest.mark.parametrize("with_ids", [True, False])
def test_an_answer_is_found_wherever_a_student_might_put_it(with_ids):
    cells = {cell["id"]: cell for cell in json.loads(BLANK.read_bytes())["cells"]}
    figure = [{"data": {"image/png": "AAAA"}}]
    cells["lab-09"]["source"] = "## Part 1. My findings\nA"
    cells["lab-13"]["outputs"] = figure
    cells["lab-14"]["source"] = ["# Mine\n", *cells["lab-14"]["source"], "\nB"]
    cells["lab-23"] |= {"source": "![](attachment:a)\nC", "attachments": {"a": figure[0]["data"]}}
    cells["lab-26"]["source"] = "".join(cells["lab-26"]["source"]).replace("justified", "justifed")
    cells["end"] = {"cell_type": "markdown", "source": "D\n### write-up 1\nE"}
    saved = [cell if with_ids else cell | {"id": None} for cell in cells.values()]
    found = answers_in(saved, SHEET)
    assert found["1"].under.words == ["## Part 1. My findings\nA\n\n### write-up 1\nE"]
    assert "B" in found["2"].under.words[0] and len(found["2"].above.figures) == 1
    assert found["3"].under.words[0].endswith("C") and len(found["3"].under.figures) == 1
    assert found["4"].under.words == ["D"]


def test_the_courses_term_code_outranks_the_majoritys(course, tmp_path):
    (course / "course.toml").write_text('term = "Autumn-27"')
    terms = ["autumn-27", TERM, TERM]
    files = {f"{i}.ipynb": report(number_of(i), term=term) for i, term in enumerate(terms)}
    graded = Graded(hand_in(tmp_path / "in", files), course=course, cwd=tmp_path)
    assert ["term code" in row["flags"] for row in graded.rows.values()] == [False, True, True]
