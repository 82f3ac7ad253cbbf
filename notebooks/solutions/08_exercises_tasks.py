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
        "Find one number from the training values that are present, and use it in both columns.",
        Worked(
            "The median of 1, 2 and 9 is 2. It fills the gaps in both columns.",
            [1, np.nan, 2, 9],
            [np.nan, 7],
        ),
        "Take the training median, ignoring the gaps. For each column, build a new array that "
        "has it where there is a gap, and the old value elsewhere.",
    ],
    ready_made=["SimpleImputer"],
    mistakes=[
        swapped_results(
            "Both values are right, but they came back in the wrong order. It is (train, test)."
        ),
        Mistake(
            "test gaps filled from the test rows",
            "A single new row would have no median. Learn it from the training rows.",
            lambda *both: _filled(both, tuple(map(np.nanmedian, both))),
        ),
        Mistake(
            "the median of all the rows",
            "That leaks the test set into training.",
            lambda *both: _filled(both, (np.nanmedian(np.concatenate(both)),) * 2),
        ),
        Mistake(
            "mean for median",
            "One wild value would drag the mean along.",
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
        "One row for each value, and one column for each category after the first.",
        Worked(
            'The columns are b and c. So "c" is (0, 1). The reference "a" and the unknown "z" '
            "are both (0, 0).",
            ["c", "a", "z"],
            ["a", "b", "c"],
        ),
        "Slice off the first category. For each value, make a new row, by comparing it with "
        "each category that is left.",
    ],
    ready_made=["OneHotEncoder", "get_dummies"],
    mistakes=[
        Mistake(
            "a column for every category",
            "Together they would add up to the column of ones. Leave out the first.",
            lambda values, categories: one_hot(values, ["", *categories]),
        ),
        Mistake(
            "the last category left out",
            "That would work too, but this task makes the first one the reference.",
            lambda values, categories: one_hot(values, ["", *categories[:-1]]),
        ),
        Mistake(
            "rows and columns swapped",
            "Each category is a feature, so it is a column.",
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
            "The ranges are 0 to 2, and 10 to 30. The first new row is on their ends. In the "
            "second, 5 is below 10.",
            [[0, 10], [2, 30]],
            [[2, 10], [1, 5]],
        ),
        "Take each training column's smallest and largest value, with axis=0. Mark each new "
        "entry that is below or above. Then ask of each row whether it has any mark.",
    ],
    mistakes=[
        Mistake(
            "every feature required to be outside",
            "One feature out of range is enough.",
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
    section=(8, "Is it any good?"),
    hints=[
        "How well would a straight line predict y from that one column?",
        Worked(
            "The first column is exactly 11 − 2y. The second rises by 1 and then by 2, so no "
            "straight line fits it exactly.",
            [[9, 1], [7, 2], [5, 4]],
            [1, 2, 3],
        ),
        "For each column, find its correlation with y. A copy has 1 or −1, but for rounding, "
        "so compare its size with a number very close to 1.",
    ],
    mistakes=[
        Mistake(
            "only exact copies found",
            "A copy in another unit, such as °F for °C, gives the answer away just the same.",
            lambda X, y: np.isclose(X.T, y).all(axis=1),
        ),
        Mistake(
            "falling copies missed",
            "A column such as 10 − y has a correlation of −1.",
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
    because="A category's weight is its difference from the reference, with the other features "
    "fixed.",
    wrong={
        "a": (
            "a difference taken for a level",
            "The intercept and the other features are added too.",
        ),
        "c": ("the reference forgotten", "Which flats have a 0 in this column?"),
        "d": (
            "weights in different units compared",
            "One is for a whole district, and the other for a single year.",
        ),
    },
)

question(
    "too_good",
    section=(8, "Is it any good?"),
    right="c",
    because="The tax is worked out from the price, so you will not have it when you need a "
    "prediction.",
    wrong={
        "a": (
            "a test set taken for proof against leaks",
            "The test rows have that column too. Will a flat that is not yet sold?",
        ),
        "b": ("a leak taken for overfitting", "Overfitting would give a poor test score."),
        "d": ("a leak taken for too little data", "Every new sale would have the same column."),
    },
)

question(
    "postcode_role",
    section=(8, "Give each column a role"),
    right="d",
    because="The numbers are only labels, and each occurs in many rows.",
    wrong={
        "a": ("labels taken for amounts", "Is 4020 about four times 1010 in any useful way?"),
        "b": (
            "standardising taken for encoding",
            "That changes the unit, and still fits one slope across all the codes.",
        ),
        "c": (
            "a shared label taken for a row's name",
            "Many rows share each postcode, so it can help to predict.",
        ),
    },
)
