"""The course's data sets. data/README.md gives their sources and units."""

import pandas as pd

from helpers.locations import DATA_FOLDER

WINE_UNITS = {
    "fixed acidity": "g/L",
    "volatile acidity": "g/L",
    "citric acid": "g/L",
    "residual sugar": "g/L",
    "chlorides": "g/L",
    "free sulfur dioxide": "mg/L",
    "total sulfur dioxide": "mg/L",
    "density": "g/cm³",
    "sulphates": "g/L",
    "alcohol": "% vol",
    "quality": "points",
}


def load_iris() -> pd.DataFrame:
    """150 flowers: sepal and petal length and width, in centimetres."""
    from sklearn import datasets  # slow to import, and only this loader needs it

    flowers: pd.DataFrame = datasets.load_iris(as_frame=True).data
    flowers = flowers.rename(columns=lambda name: name.removesuffix(" (cm)"))
    flowers.attrs["units"] = dict.fromkeys(flowers.columns, "cm")  # the plots label axes with these
    return flowers


def load_nine_points() -> pd.DataFrame:
    """Nine constructed points, few enough to fit by hand: columns `x` and `y`."""
    return pd.read_csv(DATA_FOLDER / "nine_points.csv")


def load_wine(colour: str = "white") -> pd.DataFrame:
    """Eleven measurements of each wine, and the `quality` that tasters gave it."""
    if colour not in ("white", "red"):
        raise ValueError(f"There is no {colour!r} wine. Choose 'white' or 'red'.")
    wines = pd.read_csv(DATA_FOLDER / f"winequality-{colour}.csv", sep=";")
    wines.attrs["units"] = dict(WINE_UNITS)
    return wines
