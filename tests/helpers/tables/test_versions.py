"""Lesson 8's four settings carry through to new rows, and to the table that compares them."""

import json
import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import TransformedTargetRegressor
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_predict

import helpers as h

GENERATOR = np.random.default_rng(0)
FLATS = pd.DataFrame(
    {
        "Floor area (m2)": GENERATOR.uniform(30, 120, 100).round(1),
        "rooms": GENERATOR.integers(1, 5, 100),
        "sold": GENERATOR.choice(pd.date_range("2025-01-13", periods=40).strftime("%d/%m/%Y"), 100),
        "agent": [f"agent {n % 13}" for n in range(100)],
    }
)
FLATS["price"] = np.exp(FLATS["Floor area (m2)"] / 30 + GENERATOR.normal(0, 0.1, 100))
NUMBERS = FLATS.drop(columns=["sold", "agent"])


def test_the_logarithm_is_undone_and_cross_validation_is_scikit_learns():
    data = h.prepare(NUMBERS, "price", log_target=True, derived={"square": "rooms^2"})
    price = NUMBERS["price"][data.X_train.index]
    assert data.in_target_units(data.y_train) == pytest.approx(price)
    logged = TransformedTargetRegressor(LinearRegression(), func=np.log, inverse_func=np.exp)
    table = h.compare_versions(data)["RMSE"].astype(float)
    for row, model, X in [
        ("least squares", LinearRegression(), data.X_train.drop(columns="square")),
        ("+ derived features", LinearRegression(), data.X_train),
        ("+ logarithm", logged, data.X_train),
    ]:
        assert table[row] == pytest.approx(h.rmse(price, cross_val_predict(model, X, price)), 1e-3)
    assert table["+ ridge"] < table["least squares"] < table["baseline"]


def test_a_derived_feature_is_worked_out_for_new_rows_even_from_dropped_columns():
    derived = {"space": "floor area (M2) / `Rooms`"}
    data = h.prepare(NUMBERS, "price", derived=derived, drop=["rooms"])
    X, notes = data.encode(pd.DataFrame({"floor area (m2)": ["90", "50"], "ROOMS": ["2", ""]}))
    assert X["space"].tolist() == [45, data.X_train["space"].median()] and "Filled 1" in notes[0]
    assert list(X) == ["Floor area (m2)", "space"] and "still uses" in data.roles["why"]["rooms"]
    assert "space" not in h.prepare(NUMBERS, "price", derived=derived, drop=["space"]).X_train


@pytest.mark.parametrize("drop", [[], ["sold"]])
def test_the_latest_rows_are_tested_and_each_fold_looks_forward(drop):
    data = h.prepare(FLATS, "price", test_latest="Sold", drop=drop)
    days = pd.to_datetime(FLATS["sold"], dayfirst=True)
    train = days[data.X_train.index]
    assert train.max() < days[data.X_test.index].min() and 20 <= len(data.X_test) < 26
    folds = [(train.iloc[fit].max(), train.iloc[check].min()) for fit, check in data.split.folds()]
    assert len(folds) == 5 and all(last < first for last, first in folds)


def test_a_group_stays_on_one_side_of_every_split():
    data = h.prepare(FLATS, "price", groups="agent")
    agents = FLATS["agent"][data.X_train.index]
    assert not set(agents) & set(FLATS["agent"][data.X_test.index]) and len(data.X_test) >= 20
    assert all(not {*agents.iloc[a]} & {*agents.iloc[b]} for a, b in data.split.folds())
    assert data.roles["role"]["agent"] == "left out" and len(h.compare_versions(data)) == 3


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"derived": {"x": "price / rooms"}}, "Cannot work out 'price / rooms'"),
        ({"derived": {"x": "roms ** 2"}}, "Cannot work out.*'rooms'"),
        ({"derived": {"x": "log(rooms - 1)"}}, "has no value in index"),
        ({"derived": {"x": "2 *"}}, "Cannot work out"),
        ({"derived": {"rooms": "rooms ** 2"}}, "both be called"),
        ({"derived": ["rooms ** 2"]}, "a name and a value"),
        ({"test_latest": "agent"}, "not text"),
        ({"test_latest": "price"}, "never to the target"),
        ({"test_latest": "sold", "groups": "agent"}, "only one"),
    ],
)
def test_a_setting_that_cannot_work_says_why(settings, message):
    with pytest.raises(ValueError, match=message):
        h.prepare(FLATS, "price", **settings)


def test_rows_are_named_by_their_lines(tmp_path):
    rows = [f"{n},{'' if n == 3 else n - 5}" for n in range(9)]
    (tmp_path / "a.csv").write_text("\n".join(["Title", "x,y", *rows[:2], "", *rows[2:]]))
    table = h.read_table(tmp_path / "a.csv")
    assert "no 'y': line 7." in str(h.prepare(table[::-1], "y").notes)
    assert "no 'y': index 2." in str(h.prepare(table[1:].reset_index(drop=True), "y").notes)
    assert h.preview(table).index.tolist() == [3, 4, 6, 7, 8]
    with pytest.raises(ValueError, match="0 or less in line 3, 4, 6, 8, 9,"):
        h.prepare(table, "y", log_target=True)


def test_new_rows_can_have_their_own_date_order(tmp_path):
    (tmp_path / "new.csv").write_text("sold\n02/01/2025\n")
    data = h.prepare(FLATS[["sold", "price"]], "price")
    new = (h.read_table(tmp_path / "new.csv", as_typed=True, day_first=d) for d in (None, False))
    usual, swapped = (data.encode(rows)[0]["sold"][0] for rows in new)
    assert swapped - usual == 30


def test_what_is_saved_can_be_read_back(tmp_path):
    table = pd.DataFrame({"-t": ["-5 °C", "+3 °C"], "note": ["=a;@b", "it's"]})
    h.save_table(table, tmp_path / "a.csv")
    assert h.read_table(tmp_path / "a.csv").to_dict("list") == {
        "-t": [-5, 3],
        "note": [*table.note],
    }


def test_the_reference_score_with_the_logarithm(reference_data):
    table = h.read_table(reference_data / "tables/skewed-target.csv")
    data = h.prepare(table, "price", log_target=True)
    predicted = h.least_squares(data.X_train, data.y_train).predict(data.X_test)
    score = h.r2(data.in_target_units(data.y_test), data.in_target_units(predicted))
    assert score == pytest.approx(0.97, abs=0.006)


def test_new_rows_never_get_another_decimal_mark_unasked(tmp_path):
    (tmp_path / "a.csv").write_text("km;y\n" + "".join(f"{n}.000;{n % 3}\n" for n in range(1, 9)))
    (tmp_path / "new.csv").write_text("km\n45.000\n")
    pd.DataFrame({"km": [4.125]}).to_excel(tmp_path / "new.xlsx", index=False)
    data = h.prepare(h.read_table(tmp_path / "a.csv", decimal=","), "y")
    with pytest.raises(ValueError, match="ambiguous"):
        data.encode(h.read_table(tmp_path / "new.csv", as_typed=True))
    assert data.encode(h.read_table(tmp_path / "new.xlsx", as_typed=True))[0]["km"][0] == 4.125


def test_line_numbers_survive_pickling_json_and_concat(tmp_path):
    (path := tmp_path / "a.csv").write_text("x,y\n1,2\n\n3,5\n4,9\n")
    table = h.read_table(path)
    assert b"helpers" not in (pickled := pickle.dumps(table))
    restored = pickle.loads(pickled)
    restored.attrs = json.loads(json.dumps(restored.attrs))  # as to_parquet stores them
    assert list(h.preview(pd.concat([table[:1], restored[1:]])).index) == [2, 4, 5]
