"""Compare versions of a model by cross-validation, which leaves the test rows untouched."""

import numpy as np
import pandas as pd
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression, RidgeCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from helpers.language import _
from helpers.tables.prepare import Prepared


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
        A row for each version, with its RMSE and MAE in the target's own units. The errors are
        text, rounded to four significant digits.

    Examples
    --------
    >>> import pandas as pd
    >>> from helpers import compare_versions, prepare
    >>> table = pd.DataFrame({
    ...     "area": [52, 38, 70, 45, 61, 83, 29, 57, 66, 48],
    ...     "rent": [900, 650, 1200, 820, 990, 1400, 560, 930, 1150, 790],
    ... })
    >>> errors = compare_versions(prepare(table, "rent"))
    >>> errors.astype(float).round()
                    RMSE    MAE
    baseline       286.0  208.0
    least squares   50.0   43.0
    + ridge         52.0   44.0
    """
    X, y = data.X_train, data.in_target_units(data.y_train)
    plain = X.drop(columns=[n for n in X if n in data.columns and data.columns[n].formula])
    versions = {_("baseline"): (DummyRegressor(), X, False)}
    if plain.shape[1]:
        versions[_("least squares")] = LinearRegression(), plain, False
    if plain.shape != X.shape:
        versions[_("+ derived features")] = LinearRegression(), X, False
    if data.log_target:
        versions[_("+ logarithm")] = LinearRegression(), X, True
    versions[_("+ ridge")] = RidgeCV(np.logspace(-2, 4, 13)), X, data.log_target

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
        scores[name] = f"{np.sqrt(np.mean(errors**2)):.4g}", f"{np.mean(abs(errors)):.4g}"
    return pd.DataFrame.from_dict(scores, "index", columns=["RMSE", "MAE"])
