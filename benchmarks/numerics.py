"""Time gradient descent against a plain NumPy loop, and least squares against scikit-learn."""

import tracemalloc
from functools import partial

import numpy as np
from sklearn.linear_model import LinearRegression

from benchmarks.timing import medians, report
from helpers import gradient_descent, least_squares, load_wine, split, standardize, sweep
from helpers.numerics.inputs import Floats


def training_wines() -> tuple[Floats, Floats]:
    """Return the features and the quality of the lessons' training wines, as arrays."""
    wine = load_wine()
    X, _, y, _ = split(wine.drop(columns="quality"), wine["quality"])
    return X.to_numpy(), y.to_numpy(dtype=float)


def plain_loop(X: Floats, y: Floats, rate: float, steps: int) -> Floats:
    """Return the MSE curve of descent over all the rows, finding each step's errors only once."""
    A = np.column_stack([np.ones(len(X)), X])
    theta, curve = np.zeros(A.shape[1]), np.empty(steps + 1)
    for step in range(steps + 1):
        errors = A @ theta - y
        curve[step] = errors @ errors / len(y)
        theta -= rate / len(y) * (A.T @ errors)
    return curve


def main() -> None:
    """Print each timing beside its baseline and its target."""
    X, y = training_wines()
    Z, rates = standardize(X), np.geomspace(1e-4, 0.6, 50)
    times = medians(
        lambda: sweep(Z, y, rates, steps=1000),
        lambda: [plain_loop(Z, y, rate, 1000) for rate in rates],
        rounds=5,
    )
    report("sweep, 50 rates × 1000 steps on wine", *times, "100×")

    generator = np.random.default_rng(0)
    big_X = generator.normal(size=(1_000_000, 11))
    big_y = big_X @ generator.normal(size=11) + generator.normal(size=len(big_X))
    descend = partial(gradient_descent, big_X, big_y, learning_rate=0.1, steps=1000)
    times = medians(descend, lambda: plain_loop(big_X, big_y, 0.1, 1000), rounds=3)
    report("gradient_descent, 1000 steps on 1,000,000 × 11", *times, "50×")
    tracemalloc.start()
    descend()
    share = tracemalloc.get_traced_memory()[1] / (big_X.nbytes + big_y.nbytes)
    tracemalloc.stop()
    print(f"  its extra memory: {share:.3f} of the data (target: under 2)")

    for name, data, rounds in [("wine", (X, y), 200), ("1,000,000 × 11", (big_X, big_y), 5)]:
        times = medians(
            partial(least_squares, *data), partial(LinearRegression().fit, *data), rounds
        )
        report(f"least_squares on {name}", *times, "1×")


if __name__ == "__main__":
    main()
