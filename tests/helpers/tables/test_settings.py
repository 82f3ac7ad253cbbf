"""The settings of prepare work together, and one that does nothing says so."""

import ast
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, RidgeCV
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import helpers as h

ROWS = 150


def homes(generator):
    """Return a table as a student would have it, and the same table cleaned by hand."""
    clean = pd.DataFrame(
        {
            "area": generator.uniform(30, 140, ROWS).round(1),
            "rooms": generator.integers(1, 6, ROWS).astype(float),
            "built": generator.integers(1950, 2020, ROWS),
            "sold": pd.Timestamp("2021-01-13")
            + pd.to_timedelta(generator.permutation(ROWS) * 9, "D"),
            "town": generator.choice(["hull", "york", "leeds"], ROWS, p=[0.6, 0.2, 0.2]),
        }
    )
    noise = generator.normal(0, 0.1, ROWS)
    clean["price"] = np.exp(11 + clean["area"] / 200 + 0.1 * (clean["town"] == "york") + noise)
    clean.loc[generator.choice(ROWS, 9, replace=False), "area"] = np.nan
    clean.loc[generator.choice(ROWS, 6, replace=False), "rooms"] = np.nan
    typed = clean.assign(
        area=clean["area"].fillna(-200),
        rooms=["Unknown" if np.isnan(n) else int(n) for n in clean["rooms"]],
        sold=clean["sold"].dt.strftime("%d/%m/%Y"),
    )
    return typed, clean


MISSING = {"area": -200, "rooms": "unknown"}
FORMULAS = {
    "log(area)": lambda t: np.log(t["area"]),
    "area / rooms": lambda t: t["area"] / t["rooms"],
    "(year(sold) - built) ** 2": lambda t: (t["sold"].dt.year - t["built"]) ** 2,
    "month(sold)": lambda t: t["sold"].dt.month,
}


@pytest.mark.parametrize("seed", range(30))
def test_any_mix_of_settings_predicts_as_a_scikit_learn_pipeline_does(tmp_path, seed):
    generator = np.random.default_rng(seed)
    typed, clean = homes(generator)

    def some(options):
        return [option for option in options if generator.random() < 0.35]

    formulas, drop = some(FORMULAS), some(["area", "rooms", "sold", "town"])
    lines, (is_log, in_time, is_ridge) = some([2, 40, 77]), generator.random(3) < 0.5
    typed.to_csv(tmp_path / "homes.csv", index=False)
    data = h.prepare(
        h.read_table(tmp_path / "homes.csv"),
        "price",
        missing=MISSING,
        derived={f"f{n}": text for n, text in enumerate(formulas)},
        drop=drop,
        drop_lines=lines,
        log_target=is_log,
        test_latest="sold" if in_time else None,
        seed=seed,
    )
    X_new, _notes = data.encode(h.read_table(tmp_path / "homes.csv", as_typed=True))
    Z_train, Z_test = h.standardize(data.X_train, data.X_test)
    Z_new = h.standardize(data.X_train, X_new)[1]
    model = h.least_squares(Z_train, data.y_train, ridge=h.ridge_penalty(data) if is_ridge else 0)

    X = clean.assign(**{f"f{n}": FORMULAS[text] for n, text in enumerate(formulas)})
    X = X.assign(sold=(X["sold"] - X["sold"].min()).dt.days)
    kept = X.drop(index=[line - 2 for line in lines])
    if in_time:
        train, test = train_test_split(kept.sort_values("sold"), test_size=0.2, shuffle=False)
    else:
        train, test = train_test_split(kept, test_size=0.2, random_state=seed)
    features = [name for name in X if name not in ("price", *drop)]
    columns = make_column_transformer(
        (OneHotEncoder(drop="first"), make_column_selector("town")),
        remainder=SimpleImputer(strategy="median"),
    )
    fit = RidgeCV(np.logspace(-2, 4, 13)) if is_ridge else LinearRegression()
    pipeline = make_pipeline(columns, StandardScaler(), fit)
    pipeline.fit(train[features], np.log(train["price"]) if is_log else train["price"])
    expected = pipeline.predict(X[features])
    expected = pd.Series(np.exp(expected) if is_log else expected)

    assert sorted(data.X_test.index) == sorted(test.index)
    assert data.in_target_units(model.predict(Z_test)) == pytest.approx(expected[data.X_test.index])
    assert data.in_target_units(model.predict(Z_new)) == pytest.approx(expected)


TYPED, CLEAN = homes(np.random.default_rng(0))


def test_a_column_that_only_a_formula_uses_is_still_asked_about():
    with pytest.raises(ValueError, match="missing={'area': -200}"):
        h.prepare(TYPED, "price", derived={"square": "area ** 2"}, drop=["area"])


def test_words_among_numbers_lead_to_the_setting_that_makes_them_gaps():
    data = h.prepare(TYPED.drop(columns="area"), "price")
    offered = ast.literal_eval(re.search(r"missing=({.*?})", " ".join(data.notes))[1])
    data = h.prepare(TYPED.drop(columns="area"), "price", missing=offered)
    assert data.roles["role"]["rooms"] == "number" and "Filled 6 gaps" in str(data.notes)


@pytest.mark.parametrize("formula", ["sold - built", "sold - 2000", "log(sold)", "sold / area"])
def test_a_date_is_not_a_number(formula):
    with pytest.raises(ValueError, match=r"Write year\(sold\)"):
        h.prepare(CLEAN, "price", derived={"age": formula})


def test_dates_in_formulas():
    table = CLEAN.assign(year=1.0 * CLEAN["built"], listed=CLEAN["sold"] - pd.Timedelta(days=9))
    table.loc[::2, "listed"] -= pd.Timedelta(days=7)
    derived = {"weeks": "(sold - listed) / 7", "age": "Year( sold ) - year"}
    X = h.prepare(table, "price", derived=derived, drop=["sold", "listed"]).X_train.sort_index()
    assert X["weeks"].tolist() == [9 / 7 if n % 2 else 16 / 7 for n in X.index]
    assert X["age"].tolist() == (table["sold"].dt.year - table["built"])[X.index].tolist()
    with pytest.raises(ValueError, match="needs a column of dates"):
        h.prepare(table, "price", derived={"age": "year(built)"})


@pytest.mark.parametrize("separator", ",;")
def test_months_with_a_dot_are_dates(tmp_path, separator):
    sold = CLEAN["sold"] - pd.Timedelta(days=400)  # 10.2020 loses a zero when read as a number
    table = CLEAN.assign(sold=sold.dt.strftime("%m.%Y"))
    table.to_csv(path := tmp_path / "homes.csv", index=False, sep=separator)
    data = h.prepare(h.read_table(path), "price", test_latest="sold")
    assert sold[data.X_train.index].max() < sold[data.X_test.index].min()
    first_days = (sold - pd.Timestamp("1970-01-01")).dt.days - sold.dt.day + 1
    assert data.encode(h.read_table(path, as_typed=True))[0]["sold"].tolist() == list(first_days)


def test_numbers_that_could_be_short_dates_are_asked_about():
    table = CLEAN.assign(sold=CLEAN["sold"].dt.strftime("%m.%y").astype(float))
    with pytest.raises(ValueError, match="could be dates.*roles={'sold': 'number'}"):
        h.prepare(table, "price", test_latest="sold")
    data = h.prepare(table, "price", test_latest="sold", roles={"sold": "number"})
    assert data.X_train["sold"].max() < data.X_test["sold"].min()


def test_a_formula_is_compared_with_the_column_that_it_replaces():
    table = CLEAN.dropna().assign(price=lambda t: 3 * t["area"] + t["rooms"] + t.index % 3)
    plain = h.compare_versions(h.prepare(table, "price"))["RMSE"]
    swapped = h.prepare(table, "price", derived={"root": "log(area)"}, drop=["area"])
    errors = h.compare_versions(swapped)["RMSE"]
    assert errors["least squares"] == pytest.approx(plain["least squares"])
    assert errors["+ derived features"] > 3 * errors["least squares"]


@pytest.mark.parametrize(
    ("settings", "idle"),
    [
        ({"missing": {"built": 9999}}, "missing={'built': 9999}"),
        ({"missing": {"town": ["york", "n/k"]}}, "missing={'town': 'n/k'}"),
        ({"missing": {"town": "york"}, "drop": ["town"]}, "missing={'town': 'york'}"),
        ({"keep": ["area"]}, "keep=['area']"),
        ({"drop": ["price"]}, "drop=['price']"),
        ({"roles": {"price": "category"}}, "roles={'price': 'category'}"),
        ({"day_first": True, "drop": ["sold"]}, "day_first=True"),
        ({"day_first": True, "missing": {"area": None}}, None),
    ],
)
def test_a_setting_with_no_effect_says_so(settings, idle):
    notes = [note for note in h.prepare(CLEAN, "price", **settings).notes if "no effect" in note]
    assert notes == ([f"{idle} has no effect on this table."] if idle else [])


def test_an_option_for_reading_with_no_effect_says_so(tmp_path):
    TYPED.to_csv(tmp_path / "a.csv", index=False)
    TYPED.to_excel(tmp_path / "a.xlsx", index=False)
    text = h.read_table(tmp_path / "a.csv", gaps=["unknown", "n/k"], sheet="Homes")
    book = h.read_table(tmp_path / "a.xlsx", encoding="gbk")
    assert [note.split()[0] for note in text.attrs["notes"] + book.attrs["notes"]] == [
        "sheet='Homes'",
        "gaps=['n/k']",
        "encoding='gbk'",
    ]
