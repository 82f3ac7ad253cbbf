"""Spot the columns that would mislead a model or teach it nothing."""

import re

import numpy as np
import pandas as pd

from helpers.tables.columns import folded
from helpers.tables.encoding import as_categories

COPY_R_SQUARED = 0.9999
ID_NAME = re.compile(
    r"(.*[ _])?(id|no\.?|nr\.?|index)|row|#|unnamed: \d+|column 1|.*(序号|编号|学号)"
)


def why_useless(training: pd.Series) -> str:
    if training.isna().all():
        return "it is empty in the training rows"
    numeric = pd.api.types.is_numeric_dtype(training)
    if (training if numeric else as_categories(training)).nunique() == 1:
        return "it has only one value in the training rows"
    return ""


def why_suspect(whole: pd.Series, training: pd.Series, target: pd.Series) -> str:
    """Row numbers show only in the whole column. Anything about the target uses training rows."""
    if not pd.api.types.is_numeric_dtype(training):
        categories = as_categories(training).to_numpy()
        if len(set(categories)) > max(3, len(training) / 2):
            return "most rows have a text of their own, such as a name or a date"
        within = target - target.groupby(categories).transform("mean")
        repeats_target = len(training) >= 10 and within.var() <= (1 - COPY_R_SQUARED) * target.var()
        return "it looks like the target in words" if repeats_target else ""

    known = training.notna().to_numpy()
    x, y = training[known].to_numpy(dtype=float), target[known].to_numpy()
    if len(x) > 3 and np.ptp(y) > 0 and np.corrcoef(x, y)[0, 1] ** 2 > COPY_R_SQUARED:
        return "it looks like a copy of the target"
    numbers = whole.to_numpy(dtype=float, na_value=np.nan)
    if len(numbers) > 3 and whole.is_unique and np.all(numbers % 1 == 0):
        counts_rows = numbers.min() in (0, 1) and np.ptp(numbers) == len(numbers) - 1
        if counts_rows or ID_NAME.fullmatch(folded(whole.name)):
            return "it looks like row numbers"
    return ""
