"""A student's copy can still have the checks files of release 1.2, which are of format 3."""

import shutil

import pytest

from helpers import Report, check, hint
from tests.support.answers import run_cell
from tests.support.command import STORED


@pytest.fixture(autouse=True)
def beside_the_old_checks(tmp_path, monkeypatch):
    shutil.copytree(STORED / "release_1_2", tmp_path / "checks")
    monkeypatch.chdir(tmp_path)


def test_a_function_is_checked_and_its_line_is_found():
    source = "def steps_needed(learning_rate, curvature, share):\n"
    source += "    return np.ceil(np.log(share) / np.log(abs(1 {} learning_rate * curvature)))"
    right, wrong = (run_cell(source.format(sign))["steps_needed"] for sign in "-+")
    assert check(right).message == "steps_needed: correct on all 6 inputs."
    assert check(wrong).lines == [2] and "hint" in hint(wrong).message


def test_a_number_is_recorded_although_its_precision_is_not_known(capsys, monkeypatch):
    monkeypatch.setattr(Report, "made", {})
    Report("lab_report", "1", "a").record(slope=1.5)
    assert capsys.readouterr().out.endswith("\nslope = 1.5\n")
