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
PENGUIN_UNITS = {
    "bill length": N_("mm"),
    "bill depth": N_("mm"),
    "flipper length": N_("mm"),
    "body mass": N_("g"),
}


def load_co2() -> pd.DataFrame:
    """Return the carbon dioxide in the air at Mauna Loa, Hawaii, week by week from 1958 to 2001.

    Returns
    -------
    DataFrame
        One row for each week with a measurement, in order of time. `year` has a fraction, so
        1990.5 is the middle of 1990. `month` runs from 1 to 12. `co2` is in parts per million.

    Examples
    --------
    >>> from helpers import load_co2
    >>> load_co2().head(2).round(2)
          year  month    co2
    0  1958.24      3  316.1
    1  1958.26      4  317.3
    """
    weeks = pd.read_csv(DATA_FOLDER / "co2.csv", dtype={"date": str}).dropna(ignore_index=True)
    date = pd.to_datetime(weeks["date"], format="%Y%m%d").dt
    year = date.year + (date.day_of_year - 1) / (365 + date.is_leap_year)
    air = pd.DataFrame({"year": year, "month": date.month, "co2": weeks["co2"]})
    air.attrs["units"] = {"co2": _("ppm")}
    return air


def load_iris() -> pd.DataFrame:
    """Return the measurements of 150 iris flowers.

    Returns
    -------
    DataFrame
        The columns `sepal length`, `sepal width`, `petal length` and `petal width`, in centimetres.

    Examples
    --------
    >>> from helpers import load_iris
    >>> iris = load_iris()
    >>> iris.shape
    (150, 4)
    >>> print(round(iris["petal length"].mean(), 2))
    3.76
    """
    from sklearn import datasets  # slow to import, and only this loader needs it

    flowers: pd.DataFrame = datasets.load_iris(as_frame=True).data
    flowers = flowers.rename(columns=lambda name: name.removesuffix(" (cm)"))
    # The plots label their axes with these.
    flowers.attrs["units"] = dict.fromkeys(flowers.columns, _("cm"))
    return flowers


def load_nine_points() -> pd.DataFrame:
    """Return the nine made-up points of lesson 2, which are few enough to fit by hand.

    Returns
    -------
    DataFrame
        The columns `x` and `y`.

    Examples
    --------
    >>> from helpers import load_nine_points
    >>> points = load_nine_points()
    >>> print(len(points), list(points.columns))
    9 ['x', 'y']
    """
    return pd.read_csv(DATA_FOLDER / "nine_points.csv")


def load_penguins() -> pd.DataFrame:
    """Return the measurements of 333 penguins, of three species, from Antarctica.

    The 11 penguins that lack a measurement, or whose sex is not known, are left out.

    Returns
    -------
    DataFrame
        One row for each penguin: its `species`, `island`, `bill length`, `bill depth` and
        `flipper length` in millimetres, `body mass` in grams, `sex`, and the `year` of the study.

    Examples
    --------
    >>> from helpers import load_penguins
    >>> penguins = load_penguins()
    >>> penguins.shape
    (333, 8)
    >>> penguins["species"].value_counts().to_dict()
    {'Adelie': 146, 'Gentoo': 119, 'Chinstrap': 68}
    """
    penguins = pd.read_csv(DATA_FOLDER / "penguins.csv").dropna(ignore_index=True)
    penguins.columns = pd.Index(["species", "island", *PENGUIN_UNITS, "sex", "year"])
    penguins.attrs["units"] = {column: _(unit) for column, unit in PENGUIN_UNITS.items()}
    return penguins


def load_wine(colour: str = "white") -> pd.DataFrame:
    """Return the chemical measurements of some wines, and the quality that tasters gave each.

    Parameters
    ----------
    colour : {"white", "red"}, default "white"
        Which wines to load: the 4,898 white ones, or the 1,599 red ones.

    Returns
    -------
    DataFrame
        One row for each wine, with eleven measurements and then its `quality`, from 0 to 10.

    Examples
    --------
    >>> from helpers import load_wine
    >>> wine = load_wine()
    >>> wine.shape
    (4898, 12)
    >>> print(round(wine["quality"].mean(), 2))
    5.88
    """
    if colour not in ("white", "red"):
        message = _("There is no {colour} wine. Choose 'white' or 'red'.")
        raise ValueError(message.format(colour=repr(colour)))
    wines = pd.read_csv(DATA_FOLDER / f"winequality-{colour}.csv", sep=";")
    wines.attrs["units"] = {column: _(unit) for column, unit in WINE_UNITS.items()}
    return wines
