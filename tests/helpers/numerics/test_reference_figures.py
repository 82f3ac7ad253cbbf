"""The values that the course must arrive at, measured with other libraries."""

import hashlib

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import helpers as h
from harness.nist import correct_digits

SCALED_QR_DIGITS = {
    "Norris": 12.8, "Pontius": 13.2, "NoInt1": 14.7, "NoInt2": 15.0, "Filip": 7.1, "Longley": 13.4,
    "Wampler1": 9.2, "Wampler2": 13.2, "Wampler3": 9.5, "Wampler4": 7.9, "Wampler5": 5.9,
}  # fmt: skip


@pytest.mark.parametrize(
    ("colour", "digest"),
    [
        ("white", "76c3f809815c17c07212622f776311faeb31e87610d52c26d87d6e361b169836"),
        ("red", "4a402cf041b025d4566d954c3b9ba8635a3a8a01e039005d97d6a710278cf05e"),
    ],
)
def test_wine_files_are_unchanged(colour, digest):
    content = (h.DATA_FOLDER / f"winequality-{colour}.csv").read_bytes()
    assert hashlib.sha256(content).hexdigest() == digest


def test_loaders_work_from_any_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tables = [h.load_wine(), h.load_wine("red"), h.load_iris(), h.load_nine_points()]
    assert [table.shape for table in tables] == [(4898, 12), (1599, 12), (150, 4), (9, 2)]


def test_penguins():
    penguins = h.load_penguins()
    assert len(penguins) == 333 and (penguins["sex"] == "male").mean() == pytest.approx(0.505, 1e-3)
    assert penguins.iloc[0].to_dict() == {
        **{"species": "Adelie", "island": "Torgersen", "bill length": 39.1, "bill depth": 18.7},
        **{"flipper length": 181, "body mass": 3750, "sex": "male", "year": 2007},
    }
    assert pd.read_csv(h.DATA_FOLDER / "penguins-raw.csv").shape == (344, 17)


def test_co2_is_the_series_that_statsmodels_ships():
    from statsmodels.datasets import co2

    theirs, ours = co2.load_pandas().data["co2"].dropna(), h.load_co2()
    assert list(ours["co2"]) == list(theirs) and list(ours["month"]) == list(theirs.index.month)
    days = (theirs.index - pd.Timestamp("1958-01-01")).days
    assert np.abs(ours["year"] - (1958 + days / 365.25)).max() < 1 / 365


def test_iris():
    iris = h.load_iris()
    x, x_test, y, y_test = h.split(iris["petal length"], iris["petal width"], test_size=0.25)
    model = h.least_squares(x, y)
    assert model.theta == approx([-0.3705841202, 0.4198151963])
    assert h.r2(y, model.predict(x)) == approx(0.9358824216)
    scores = [metric(y_test, model.predict(x_test)) for metric in (h.mse, h.rmse, h.mae, h.r2)]
    assert scores == approx([0.0521286208, 0.2283169306, 0.1673599104, 0.8931453923])


def assert_published_line(points):
    model = h.least_squares(points["x"], points["y"])
    assert model.theta == approx([0, 1.976666666666667], abs=1e-13)
    assert h.mse(points["y"], model.predict(points["x"])) == approx(0.9257592592592595, rel=1e-13)
    assert model.predict([1.25]) == approx([2.4708333333])


def test_nine_points():
    assert_published_line(h.load_nine_points())


def test_the_assignments_own_nine_points(reference_data):
    assert_published_line(h.read_table(reference_data / "data/dataset_regression.csv"))


def test_wine_baseline_and_floor(wine):
    model = h.least_squares(wine.X, wine.y)
    assert h.baseline_mse(wine.y, wine.y) == approx(0.7588901344)
    assert h.baseline_mse(wine.y, wine.y_test) == approx(0.8863630664)
    assert h.mse(wine.y, model.predict(wine.X)) == approx(0.5403729395)
    assert h.mse(wine.y_test, model.predict(wine.X_test)) == approx(0.6598453518)


def test_wine_limits_and_condition_numbers(wine):
    assert h.stability_limit(wine.X) == approx(8.8822624e-05)
    assert h.stability_limit(wine.Z) == approx(0.6136023147)
    assert h.condition_number(wine.X) == approx(2.2e11, rel=0.03)
    assert h.condition_number(wine.Z) == approx(232.9, abs=0.05)


@pytest.mark.parametrize(
    ("rate", "near", "very_near"),
    [(0.1, 55, 3276), (0.3, 18, 1091), (0.5, 10, 654), (0.6, 37, 544)],
)
def test_wine_steps_to_the_floor(wine, rate, near, very_near):
    assert h.steps_to_floor(wine.Z, wine.y, learning_rate=rate) == near
    assert h.steps_to_floor(wine.Z, wine.y, learning_rate=rate, within=1e-6) == very_near


def test_momentum_needs_84_steps(wine):
    A = np.column_stack([np.ones(len(wine.Z)), wine.Z])
    low, high = np.sqrt(np.linalg.eigvalsh(A.T @ A / len(A))[[0, -1]])
    rate, momentum = 4 / (high + low) ** 2, ((high - low) / (high + low)) ** 2
    run = h.stochastic_descent(wine.Z, wine.y, learning_rate=rate, momentum=momentum, passes=200)
    assert np.argmax(run.mse <= 0.5403729395 * (1 + 1e-6)) == 84
    assert not run.diverged


def test_the_sweep_that_looks_fine():
    table = h.load_wine()
    X, X_test, y, y_test = h.split(table.iloc[:, 1:], table["fixed acidity"], seed=12)
    runs = h.sweep(X, y, np.logspace(-7, -2, 6), steps=15, validation=(X_test, y_test))
    published = pd.DataFrame(
        [
            (44.808124067227155, 45.1075542129084),
            (26.186213217500523, 26.627784475867195),
            (4.418365639952903, 4.5931670016826365),
            (45045.76710769818, 43971.582490925444),
            (4.712982757502355e41, 4.604144272112028e41),
            (1.6032501015942668e72, 1.5662257113646107e72),
        ]
    )
    found = [(run.mse[-1], run.validation_mse[-1]) for run in runs]
    np.testing.assert_allclose(found, published, rtol=1e-11)
    assert [run.diverged for run in runs] == [False] * 3 + [True] * 3


@pytest.mark.parametrize("name", SCALED_QR_DIGITS)
def test_nist(reference_data, name):
    assert correct_digits(reference_data / "nist" / f"{name}.dat") >= SCALED_QR_DIGITS[name] - 1.5
