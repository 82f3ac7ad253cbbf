"""The course's data sets. data/README.md gives their sources and units."""

import pandas as pd

from helpers.data_files import DATA_FOLDER
from helpers.language import N_, _

WINE_UNITS = {
    "fixed acidity": N_("g/L"),
    "volatile acidity": N_("g/L"),
    "citric acid": N_("g/L"),
    "residual sugar": N_("g/L"),
    "chlorides": N_("g/L"),
    "free sulfur dioxide": N_("mg/L"),
    "total sulfur dioxide": N_("mg/L"),
    "density": N_("g/cm³"),
    "sulphates": N_("g/L"),
    "alcohol": N_("% vol"),
    "quality": N_("points"),
}


def load_iris() -> pd.DataFrame:
    """150 flowers: sepal and petal length and width, in centimetres."""
    from sklearn import datasets  # slow to import, and only this loader needs it

    flowers: pd.DataFrame = datasets.load_iris(as_frame=True).data
    flowers = flowers.rename(columns=lambda name: name.removesuffix(" (cm)"))
    # The plots label their axes with these.
    flowers.attrs["units"] = dict.fromkeys(flowers.columns, _("cm"))
    return flowers


def load_nine_points() -> pd.DataFrame:
    """Nine constructed points, few enough to fit by hand: columns `x` and `y`."""
    return pd.read_csv(DATA_FOLDER / "nine_points.csv")


def load_wine(colour: str = "white") -> pd.DataFrame:
    """Eleven measurements of each wine, and the `quality` that tasters gave it."""
    if colour not in ("white", "red"):
        message = _("There is no {colour} wine. Choose 'white' or 'red'.")
        raise ValueError(message.format(colour=repr(colour)))
    wines = pd.read_csv(DATA_FOLDER / f"winequality-{colour}.csv", sep=";")
    wines.attrs["units"] = {column: _(unit) for column, unit in WINE_UNITS.items()}
    return wines
