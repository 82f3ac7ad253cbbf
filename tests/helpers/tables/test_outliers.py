"""A row that is unlike the rest is named, and ordinary skewed data is left in peace."""

import ast
import re

import numpy as np
import pandas as pd
import pytest

import helpers as h

GENERATOR = np.random.default_rng(0)
AREA, ROOMS = GENERATOR.uniform(30, 140, 120).round(1), GENERATOR.integers(1, 6, 120)
HOMES = pd.DataFrame({"home": [f"H{n}" for n in range(120)], "area": AREA, "rooms": ROOMS})
HOMES["price"] = (1800 * AREA + 6000 * ROOMS + GENERATOR.normal(0, 9000, 120)).round(-2)
TRAINING_ROW, TEST_ROW = (part.index[0] for part in h.split(HOMES["area"], HOMES["price"])[:2])


def read(table, tmp_path, **options):
    table.to_csv(tmp_path / "homes.csv", index=False)
    return h.read_table(tmp_path / "homes.csv", **options)


def named(data):
    found = (re.match(r"Suspicious: \w+ (\d+) has .* in '(\w+)'", note) for note in data.notes)
    return [(int(each[1]), each[2]) for each in found if each]


def rmse_on_test_rows(data):
    fitted = np.linalg.lstsq(np.c_[np.ones(len(data.X_train)), data.X_train], data.y_train)[0]
    return np.sqrt(np.mean((fitted[0] + data.X_test @ fitted[1:] - data.y_test) ** 2))


def follow_the_notes(table, data):
    """Paste in the setting that is offered, and hold the result to the score that was promised."""
    notes = "\n".join(data.notes)
    lines = ast.literal_eval(re.search(r"drop_lines=(\[.*?\])", notes)[1])
    mended = h.prepare(table, "price", drop_lines=lines)
    after, before = re.search(r"would then be ([\d,]+), and not ([\d,]+)\.", notes).groups()
    assert float(before.replace(",", "")) == pytest.approx(rmse_on_test_rows(data), 1e-3)
    assert float(after.replace(",", "")) == pytest.approx(rmse_on_test_rows(mended), 1e-3)
    assert named(mended) == [] and rmse_on_test_rows(mended) < 11_500


@pytest.mark.parametrize("row", [TRAINING_ROW, TEST_ROW])
@pytest.mark.parametrize("column", ["area", "rooms", "price"])
def test_a_slipped_digit_is_named_by_line_and_column(tmp_path, row, column):
    homes = HOMES.copy()
    homes.loc[row, column] = 10 * homes[column].max()
    data = h.prepare(table := read(homes, tmp_path), "price")
    assert named(data) == [(row + 2, column)]
    follow_the_notes(table, data)


@pytest.mark.parametrize("label", ["Total", "Subtotal", "小计", "North side", None])
@pytest.mark.parametrize("columns", [["price"], ["area", "rooms", "price"]])
def test_totals_among_the_rows_are_named_whatever_they_are_called(tmp_path, label, columns):
    parts = HOMES[:40], HOMES[40:80]
    totals = [pd.DataFrame([{"home": label, **part[columns].sum()}]) for part in parts]
    table = read(pd.concat([parts[0], totals[0], parts[1], totals[1], HOMES[80:]]), tmp_path)
    data = h.prepare(table, "price")
    assert [line for line, _column in named(data)] == [42, 83]
    follow_the_notes(table, data)


def test_an_average_is_named_although_its_numbers_are_ordinary(tmp_path):
    average = pd.DataFrame([{"home": "Average", **HOMES.mean(numeric_only=True)}])
    table = read(pd.concat([HOMES[:60], average, HOMES[60:], average]), tmp_path)
    assert named(h.prepare(table, "price")) == [(62, "home"), (123, "home")]


def test_skewed_prices_seldom_raise_an_alarm():
    alarms = 0
    for seed in range(40):
        generator = np.random.default_rng(seed)
        area = generator.lognormal(4.3, 0.5, 200)
        homes = pd.DataFrame({"area": area, "price": area * generator.lognormal(8, 0.4, 200)})
        alarms += bool(named(h.prepare(homes, "price")))
    assert alarms <= 2
    for table, target in [(h.load_wine("red"), "quality"), (h.load_penguins(), "body mass")]:
        assert named(h.prepare(table, target)) == []


def test_a_line_that_holds_no_row_cannot_be_dropped(tmp_path):
    with pytest.raises(ValueError, match="no row of data at line 1, 500"):
        h.prepare(read(HOMES, tmp_path), "price", drop_lines=[1, 7, 500])


@pytest.mark.parametrize("last", ["125,4", "159,4", "Total,4"])
def test_no_new_row_is_ever_dropped(tmp_path, last):
    (tmp_path / "new.csv").write_text(f"area,rooms\n38,1\n41,1\n36,1\n44,1\n{last}\n")
    assert len(h.read_table(tmp_path / "new.csv", as_typed=True)) == 5


def test_the_reference_files(reference_data):
    def prepared(name, **options):
        return h.prepare(h.read_table(reference_data / f"tables/{name}.csv"), "price", **options)

    assert named(prepared("two-totals")) == [(62, "price"), (123, "price")]
    assert named(prepared("typo-in-a-test-row")) == [(50, "area")]
    for name in ("flats", "unit-in-some-cells"):
        assert named(prepared(name)) == [] and round(rmse_on_test_rows(prepared(name))) == 8989
    assert len(h.read_table(reference_data / "tables/new-rows-that-add-up.csv")) == 5
    errors = h.compare_versions(prepared("flats", derived={"a": "log(area)"}, drop=["area"]))
    assert errors["RMSE"].iloc[1:3].round(-1).tolist() == [8190, 12_530]
