"""Sheet 8: preparing real data."""

import numpy as np
from numpy.random import Generator

from helpers.numerics.inputs import Floats
from regression_course.tasks import Inputs, Mistake, Worked, question, task
from regression_course.tasks.common_mistakes import swapped_results
from regression_course.tasks.random_data import between, features, numbers


def _columns_with_gaps(generator: Generator, rows: int) -> Inputs:
    train, test = numbers(generator, rows), numbers(generator, between(generator, 3, 4 + rows // 4))
    for column in (train, test):
        column[
            generator.permutation(len(column))[: between(generator, 1, 1 + len(column) // 6)]
        ] = np.nan
    return train, test


def _filled(columns: Inputs, fillers: Inputs) -> Inputs:
    return tuple(np.nan_to_num(c, nan=filler) for c, filler in zip(columns, fillers, strict=True))


@task(
    make_inputs=_columns_with_gaps,
    section=(8, "Give each column a role"),
    hints=[
        "Calculate one number from the training values that are not missing. Use that "
        "number to fill the gaps in both arrays.",
        Worked(
            "The known training values are 1, 2 and 9, and their median is 2. So 2 fills the "
            "gaps in both arrays.",
            [1, np.nan, 2, 9],
            [np.nan, 7],
        ),
        "Calculate the median of the training values, ignoring the gaps. Then build a new "
        "version of each array, with the median at each gap and the old value everywhere "
        "else.",
    ],
    ready_made=["SimpleImputer"],
    mistakes=[
        swapped_results(
            "Both values are right, but they came back in the wrong order. It is (train, test)."
        ),
        Mistake(
            "test gaps filled from the test rows",
            "You filled the test gaps with the median of the test rows. In real use there may "
            "be only one new row, so use the median of the training rows.",
            lambda *both: _filled(both, tuple(map(np.nanmedian, both))),
        ),
        Mistake(
            "the median of all the rows",
            "Your median uses the test rows too, so they influence the training. Use the "
            "training rows only.",
            lambda *both: _filled(both, (np.nanmedian(np.concatenate(both)),) * 2),
        ),
        Mistake(
            "mean for median",
            "You used the mean, which one outlier can change a lot. Use the median.",
            lambda *both: _filled(both, (np.nanmean(both[0]),) * 2),
        ),
        Mistake(
            "gaps filled with zero",
            "Each gap has become 0. It should become the median of the training values.",
            lambda *both: _filled(both, (0, 0)),
        ),
        Mistake(
            "the gaps are still there",
            "Both columns came back as they went in, with NaN in each gap. Print your median, and"
            " the result of your test for a gap, to see which of them is not what you expect.",
            lambda *both: both,
        ),
    ],
)
def fill_missing(train: Floats, test: Floats) -> tuple[Floats, Floats]:
    return _filled((train, test), (np.nanmedian(train),) * 2)


def _districts(generator: Generator, rows: int) -> Inputs:
    names = generator.permutation(["north", "south", "east", "west", "centre"]).tolist()
    return generator.choice(names, rows).tolist(), names[
        : between(generator, 3 if rows < 7 else 2, 5)
    ]


@task(
    make_inputs=_districts,
    section=(8, "Give each column a role"),
    hints=[
        "Your table needs one row for each value, and one column for each category after "
        "the first.",
        Worked(
            'The columns are for "b" and "c". So the value "c" becomes the row (0, 1). The '
            'reference "a" and the unknown label "z" both become (0, 0).',
            ["c", "a", "z"],
            ["a", "b", "c"],
        ),
        "Leave out the first category. For each value, make a new row by comparing the "
        "value with each remaining category.",
    ],
    ready_made=["OneHotEncoder", "get_dummies"],
    mistakes=[
        Mistake(
            "a column for every category",
            "Your table has a column for every category. The first category is the reference, "
            "so it gets no column.",
            lambda values, categories: one_hot(values, ["", *categories]),
        ),
        Mistake(
            "the last category left out",
            "You made the last category the reference. A model could use that too, but this "
            "task makes the first category the reference.",
            lambda values, categories: one_hot(values, ["", *categories[:-1]]),
        ),
        Mistake(
            "rows and columns swapped",
            "Your table needs a row for each value, and a column for each category after the "
            "first. Yours is the other way round.",
            from_result=np.transpose,
        ),
    ],
)
def one_hot(values: list[str], categories: list[str]) -> Floats:
    return np.equal.outer(values, categories[1:]).astype(float)


def _old_and_new_rows(generator: Generator, rows: int) -> Inputs:
    """Each new value is on an end of its range, inside it, or a little outside it."""
    columns = between(generator, 2, 2 + rows // 10)
    train = np.round(features(generator, rows, columns) + 20 * generator.permutation(columns), 1)
    low, high = train.min(axis=0), train.max(axis=0)
    places = np.array([low, high, (low + high) / 2, low - 0.1, high + 0.1])
    shape = between(generator, 4, 9), columns
    chosen = generator.choice(len(places), shape, p=[0.25, 0.25, 0.2, 0.15, 0.15])
    return train, np.round(np.take_along_axis(places, chosen, axis=0), 2)


def _beyond(train: Floats, new: Floats) -> np.ndarray:
    return np.clip(new, train.min(axis=0), train.max(axis=0)) != new


@task(
    make_inputs=_old_and_new_rows,
    section=(8, "Predict new rows"),
    hints=[
        "Each column has its own smallest and largest training value.",
        Worked(
            "The first feature's range is 0 to 2, and the second feature's is 10 to 30. The "
            "first new row has 2 and 10, which both count as inside. The second new row has "
            "5, which is below 10.",
            [[0, 10], [2, 30]],
            [[2, 10], [1, 5]],
        ),
        "Find each training column's smallest and largest value, with axis=0. Mark each "
        "new value that is below the smallest or above the largest. Then check whether "
        "each row has at least one mark.",
    ],
    mistakes=[
        Mistake(
            "every feature required to be outside",
            "A row is outside if at least one of its features is outside. You required all of "
            "them to be outside.",
            lambda train, new: _beyond(train, new).all(axis=1),
        ),
        Mistake(
            "one range for the whole table",
            "Each feature has its own range. NumPy gives one for each column with axis=0.",
            lambda train, new: (np.clip(new, train.min(), train.max()) != new).any(axis=1),
        ),
        Mistake(
            "only the upper end checked",
            "A value can also be too small.",
            lambda train, new: (new > train.max(axis=0)).any(axis=1),
        ),
        Mistake(
            "the ends counted as outside",
            "The smallest and largest training values are in range.",
            lambda train, new: (
                is_extrapolation(train, new + 1e-9) | is_extrapolation(train, new - 1e-9)
            ),
        ),
        Mistake("the answer reversed", "True should mean outside.", from_result=np.logical_not),
        Mistake("an answer for every cell", "Combine each row's answers into one.", _beyond),
    ],
)
def is_extrapolation(X_train: Floats, X_new: Floats) -> np.ndarray:
    return _beyond(X_train, X_new).sum(axis=1) > 0


def _table_with_copies(generator: Generator, rows: int) -> Inputs:
    y = numbers(generator, rows)
    near_miss = y + np.where(np.arange(rows) == between(generator, 0, rows - 1), 6, 0)
    columns = [y, 1.8 * y + 32, -10 - y, near_miss, numbers(generator, rows)]
    columns += [100 * y + 500, -near_miss, y**2][: between(generator, 0, 3) * (rows > 5)]
    return np.round(generator.permutation(columns).T, 2), y


def _correlations(X: Floats, y: Floats) -> Floats:
    return np.corrcoef(X.T, y)[-1, :-1]


@task(
    make_inputs=_table_with_copies,
    section=(8, "How good is the model?"),
    hints=[
        "How well would a straight line predict y from that one column?",
        Worked(
            "The first column is exactly 11 − 2y, so it is a copy. The second column rises by "
            "1 and then by 2, while y rises by 1 each time. So it is not a copy.",
            [[9, 1], [7, 2], [5, 4]],
            [1, 2, 3],
        ),
        "For each column, find its correlation with y. A copy has a correlation of 1 or "
        "−1, except for rounding. So compare the absolute value of the correlation with a "
        "number very close to 1.",
    ],
    mistakes=[
        Mistake(
            "only exact copies found",
            "You found only columns that equal y. A copy in another unit, such as °F in place "
            "of °C, also reveals the target.",
            lambda X, y: np.isclose(X.T, y).all(axis=1),
        ),
        Mistake(
            "falling copies missed",
            "A column such as 10 − y is a copy too. Its correlation with y is −1.",
            lambda X, y: _correlations(X, y) > 0.9999,
        ),
        Mistake(
            "positions instead of True and False",
            "You found the right columns. Give one answer for every column.",
            from_result=np.flatnonzero,
        ),
    ],
)
def copies_target(X: Floats, y: Floats) -> np.ndarray:
    return _correlations(X, y) ** 2 > 0.9999


question(
    "read_a_category",
    section=(8, "Give each column a role"),
    right="b",
    because="The weight of a label compares that label with the reference, when the other "
    "features are equal.",
    wrong={
        "a": (
            "a difference taken for a level",
            "The weight is only one part of the prediction. The intercept and the other "
            "features are added too.",
        ),
        "c": ("the reference forgotten", "Which apartments have a 0 in this column?"),
        "d": (
            "weights in different units compared",
            "The weights have different units. One is for a change of district, and the other "
            "is for only one year of age.",
        ),
    },
)

question(
    "too_good",
    section=(8, "How good is the model?"),
    right="c",
    because="The tax is calculated from the price, so you will not know the tax when you need "
    "a prediction.",
    wrong={
        "a": (
            "a test set taken for proof against leaks",
            "The test rows have the tax column too. Will you know the tax for an apartment "
            "that is not yet sold?",
        ),
        "b": ("a leak taken for overfitting", "Overfitting would give a poor test score."),
        "d": (
            "a leak taken for too little data",
            "More rows would not help, because the tax would reveal the price in those rows too.",
        ),
    },
)

question(
    "postcode_role",
    section=(8, "Give each column a role"),
    right="d",
    because="The numbers are only labels, and each occurs in many rows.",
    wrong={
        "a": (
            "labels taken for amounts",
            "The postcode 4020 is about four times 1010. Does that tell you anything about "
            "the two places?",
        ),
        "b": (
            "standardising taken for encoding",
            "Standardising only changes the unit. The model would still treat the postcode as "
            "an amount, with a single weight.",
        ),
        "c": (
            "a shared label taken for a row's name",
            "Many rows share each postcode, so it can help to predict.",
        ),
    },
)
