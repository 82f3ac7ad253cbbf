"""From a table to saved predictions, as in lesson 8."""

import csv
import io
import re
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest

import helpers as h
from helpers._course.shared.locations import INSTALLED
from tests.support.command import execute


@pytest.fixture
def flats():
    generator = np.random.default_rng(0)
    area = generator.uniform(30, 120, 60).round(1)
    district = generator.choice(["centre", "north", "south"], 60, p=[0.6, 0.2, 0.2])
    price = 3 * area - 40 * (district == "north") + generator.normal(0, 2, 60)
    return pd.DataFrame({"Price": price, "area": area, "district": district})


def test_text_is_encoded_against_the_commonest_category(flats):
    flats.loc[::2, "district"] = flats["district"].str.upper() + " "
    data = h.prepare(flats, "PRICE")
    model = h.least_squares(data.X_train, data.y_train)
    expected = {"area": 3, "district: north": -40, "district: south": 0}
    assert dict(zip(data.X_train, model.weights, strict=True)) == pytest.approx(expected, abs=2)


def test_nothing_is_learned_from_the_test_rows(flats):
    flats.loc[[3, 9, 20], "area"] = np.nan
    flats.loc[5, "Price"] = np.nan
    original = flats.copy()
    data = h.prepare(flats, "price")
    pd.testing.assert_frame_equal(flats, original)
    assert any("Dropped 1 row with" in note and "index 5" in note for note in data.notes)

    flats.loc[data.X_test.index, ["area", "district"]] = [1e6, "moon"]
    again = h.prepare(flats, "price")
    pd.testing.assert_frame_equal(again.X_train, data.X_train)

    new, notes = data.encode(pd.DataFrame({"DISTRICT": ["moon", "North"], "Area": [None, 500]}))
    assert new["area"].tolist() == [original["area"][data.X_train.index].median(), 500]
    assert new["district: north"].tolist() == [data.X_train["district: north"].mean(), 1]
    assert all(any(word in note for note in notes) for word in ("Filled", "outside", "Unseen"))


def test_refusals(flats):
    many = pd.DataFrame(np.random.default_rng(0).normal(size=(10, 9)), columns=[*"yabcdefgh"])
    for call, message in [
        (lambda: h.prepare(flats, "district"), "holds text"),
        (lambda: h.prepare(flats, -1), "by its name"),
        (lambda: h.prepare(flats[:3], "price"), "at least 5"),
        (lambda: h.prepare(flats[["Price"]], "price"), "No column is left"),
        (lambda: h.prepare(flats.assign(area=np.inf), "price"), "inf.*'area', is not a number"),
        (lambda: h.prepare(many, "y"), r"limit is 6 .*drop=\['g', 'h'\]"),
        (lambda: h.prepare(flats, "price").encode(flats[["area"]]), "no column 'district'"),
        (lambda: h.prepare(flats, "price").encode(flats.assign(area="big")), "is not a number"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()


def test_a_new_rows_prediction_never_depends_on_the_others(flats, tmp_path):
    flats["garage"] = ["None", "Attached", "Attached"] * 20
    flats["sold"] = [f"{1 + n % 28}/03/2025" for n in range(60)]
    flats["area"] = [f"{area} m²".replace(".", ",") for area in flats["area"]]
    flats["zip"] = [501, 2134, 90210, 90210] * 15
    flats.to_csv(tmp_path / "flats.csv", sep=";", index=False, decimal=",")
    data = h.prepare(h.read_table(tmp_path / "flats.csv"), "price", roles={"zip": "category"})
    lines = ["1,250 m²;north;None;02/04/2025;00501", "70,5;;NA;13/04/2025;2134.0", "?;7;None;;x"]

    def encoded(rows, **options):
        (tmp_path / "new.csv").write_text(
            "\n".join(["area;district;garage;sold;zip", *rows]), "utf-8"
        )
        return data.encode(h.read_table(tmp_path / "new.csv", **options))[0]

    together = encoded(lines, as_typed=True)
    assert together.loc[0, ["area", "garage: none", "zip: 501"]].tolist() == [1.25, 1, 1]
    assert together.loc[1, "sold"] - together.loc[0, "sold"] == 11 and together.loc[1, "zip: 2134"]
    for number, line in enumerate(lines):
        assert encoded([line], as_typed=True).loc[0].equals(together.loc[number].rename(0))
    assert encoded(lines[:1], decimal=",").loc[0].equals(together.loc[0])
    with pytest.raises(ValueError, match="(?s)new.csv.*not in m²"):
        encoded(["700 sq ft;north;None;;1"], as_typed=True)


def saved(path):
    return list(csv.reader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize(
    ("as_typed", "cells"),
    [
        (True, ["990000200001011234", "00501", "3", "01.03.2025", "1.50", "52 m²", "-2,5", "NA"]),
        (False, ["990000200001011234", "00501", "3", "01.03.2025", "1.5", "a", "-2.5", "NA"]),
    ],
)
def test_the_students_cells_come_back_unchanged(tmp_path, as_typed, cells):
    rows = [list("abcdefgh"), cells, [*cells[:2], "", *cells[3:]]]
    (tmp_path / "new.csv").write_text("\n".join(map(";".join, rows)), "utf-8")
    table = h.read_table(tmp_path / "new.csv", as_typed=as_typed)
    h.save_table(h.with_predictions(table, [1.5, 2], "y"), tmp_path / "out.csv")
    assert [row[1:] for row in saved(tmp_path / "out.csv")] == rows


@pytest.mark.parametrize("start", [*"=+-@＝＋－＠\t\r\n\0", " =", "a;=", 'a;"@', "a\n+", "a\t="])
def test_saved_text_stays_text(tmp_path, start):
    h.save_table(pd.DataFrame({f"{start}cmd": [f"{start}1+1"]}), tmp_path / "out.csv")
    for (cell,) in saved(tmp_path / "out.csv"):
        assert cell.replace("'", "").startswith(start) and cell[0] in "'a"
        assert not re.search(r"""[;\t\n]["\s]*[-=+@]""", cell)


def test_only_our_own_unchanged_file_is_replaced(tmp_path):
    path = tmp_path / "out.csv"
    for value in (1, 2):
        h.save_table(pd.DataFrame({"a": [value]}), path, overwrite="own")
    assert saved(path) == [["a"], ["2"]]
    with pytest.raises(ValueError, match="exists already"):
        h.save_table(pd.DataFrame({"a": [3]}), path)
    path.write_text("my edit")
    with pytest.raises(ValueError, match="exists already"):
        h.save_table(pd.DataFrame({"a": [3]}), path, overwrite="own")
    assert path.read_text() == "my edit"


@pytest.mark.parametrize(
    "lesson",
    [
        pytest.param(INSTALLED / "notebooks/08_your_own_data.ipynb", marks=pytest.mark.shipped),
        Path(__file__).parents[2] / "stored/lesson_8_format_1.json",
    ],
    ids=["today", "format 1"],
)
def test_lesson_8_runs_on_a_students_awkward_workbook(flats, tmp_path, lesson):
    table = flats.set_axis(["价格 $a^$", "<b>面积（㎡）</b>", "=区"], axis=1).assign(
        序号=range(1, 61)
    )
    table.iloc[4, 1] = np.nan
    table.to_csv(tmp_path / "new.csv", columns=table.columns[2:0:-1], index=False, sep=";")
    table.rename(columns={"=区": " =区"}).to_excel(tmp_path / "flats.xlsx", index=False, startrow=2)

    lesson = nbformat.read(lesson, 4)
    for cell in lesson.cells:
        for default, own in [
            ('DATA_FOLDER / "penguins-raw.csv"', '"flats.xlsx"'),
            ('TARGET = "Body Mass (g)"', 'TARGET = "价格 $A^$"'),
            ('DATA_FOLDER / "winequality-red.csv"', '"flats.xlsx"'),  # the defaults of format 1
            ('TARGET = "quality"', 'TARGET = "价格 $A^$"'),
            ("NEW_FILE = None", 'NEW_FILE = "new.csv"'),
            ("SAVE_AS = None", 'SAVE_AS = "out.csv"'),
        ]:
            cell.source = cell.source.replace(default, own)
    execute(lesson, tmp_path)

    outputs = [output for cell in lesson.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    assert not any("<b>" in output.get("data", {}).get("text/html", "") for output in outputs)
    predictions = h.read_table(tmp_path / "out.csv")["predicted 价格 $a^$"]
    assert np.median(np.abs(predictions - flats["Price"])) < 6
