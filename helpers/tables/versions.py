"""Compare versions of a model by cross-validation, which leaves the test rows untouched."""

import numpy as np
import pandas as pd
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression, RidgeCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from helpers.language import _
from helpers.numerics.scaling import standardize
from helpers.tables.display import Scores
from helpers.tables.prepared import Prepared
from helpers.tables.roles import Why

PENALTIES = np.logspace(-2, 4, 13)


def compare_versions(data: Prepared) -> pd.DataFrame:
    """Compare versions of a linear model by cross-validation on the training rows.

    The first version is the baseline, which predicts the mean. Each later one adds one thing:
    least squares, your derived features and the logarithm (if you chose them), and ridge.

    Parameters
    ----------
    data : Prepared
        The result of `prepare`. Its test rows are not used.

    Returns
    -------
    DataFrame
        A row for each version, with its RMSE and MAE in the target's own units.

    Examples
    --------
    >>> import pandas as pd
    >>> from helpers import compare_versions, prepare
    >>> table = pd.DataFrame({
    ...     "area": [52, 38, 70, 45, 61, 83, 29, 57, 66, 48],
    ...     "rent": [900, 650, 1200, 820, 990, 1400, 560, 930, 1150, 790],
    ... })
    >>> errors = compare_versions(prepare(table, "rent"))
    >>> errors.round()
                    RMSE    MAE
    baseline       286.0  208.0
    least squares   50.0   43.0
    + ridge         52.0   44.0
    """
    X, y = data.X_train, data.in_target_units(data.y_train)
    plain = _without_derived_features(data)
    versions = {_("baseline"): (DummyRegressor(), X, False)}
    if plain.shape[1]:
        versions[_("least squares")] = LinearRegression(), plain, False
    if list(plain) != list(X):
        versions[_("+ derived features")] = LinearRegression(), X, False
    if data.log_target:
        versions[_("+ logarithm")] = LinearRegression(), X, True
    versions[_("+ ridge")] = RidgeCV(PENALTIES), X, data.log_target

    scores = {}
    for name, (model, features, is_log) in versions.items():
        pipeline, residuals = make_pipeline(StandardScaler(), model), []
        for fit, validate in data.split.folds():
            if len(fit) > 1:  # ridge needs two rows to choose its penalty
                pipeline.fit(features.iloc[fit], np.log(y[fit]) if is_log else y[fit])
                predicted = pipeline.predict(features.iloc[validate])
                predicted = data.in_target_units(predicted) if is_log else predicted
                residuals.append(y[validate] - predicted)
        errors = np.concatenate(residuals)
        scores[name] = np.sqrt(np.mean(errors**2)), np.mean(abs(errors))
    return Scores(list(scores.values()), list(scores), ["RMSE", "MAE"])


def ridge_penalty(data: Prepared) -> float:
    """Return the penalty of the row "+ ridge" in `compare_versions`, chosen on all training rows.

    Parameters
    ----------
    data : Prepared
        The result of `prepare`. Its test rows are not used.

    Returns
    -------
    float
        The penalty to give to `least_squares` as `ridge`, with standardised features.

    Examples
    --------
    >>> from helpers import load_penguins, prepare, ridge_penalty
    >>> round(ridge_penalty(prepare(load_penguins(), "body mass")), 1)
    3.2
    """
    return float(RidgeCV(PENALTIES).fit(standardize(data.X_train), data.y_train).alpha_)


def _without_derived_features(data: Prepared) -> pd.DataFrame:
    """Return the training features as they would be with no formulas.

    A column that was dropped in favour of a derived feature is put back. Otherwise the formula
    would get the credit for all that the column itself can do.
    """
    X = data.X_train.drop(columns=[name for name in data.choices.formulas if name in data.X_train])
    for formula in (c.formula for c in data.columns.values() if c.formula and c.is_used):
        for name in formula.sources:
            if data.columns[name].why is Why.STILL_USED:
                values = data.columns[name].values.iloc[data.split.train]
                X[name] = values.fillna(values.median()).to_numpy()
    return X
