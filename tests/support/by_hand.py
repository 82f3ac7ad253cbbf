"""Slow, plain calculations that share no code with helpers/."""

import numpy as np
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

# Neither is centred, so a swap of intercept and slope, or of x and y, cannot go unseen.
x = np.array([0.2, 0.5, 0.9, 1.1, 1.6, 2.0, 2.3, 2.9, 3.1, 3.8])
y = np.array([2.1, 1.4, 3.3, 2.6, 4.4, 4.0, 5.9, 5.2, 7.4, 7.1])


def with_ones(X):
    return np.column_stack([np.ones(len(X)), X])


def best_theta(X, y):
    return np.linalg.lstsq(with_ones(X), y)[0]


def mse_of(thetas, X, y):
    """The MSE of one θ, or of each row of several."""
    return np.mean((np.asarray(thetas) @ with_ones(X).T - y) ** 2, axis=-1)


def floor_of(X, y):
    return mse_of(best_theta(X, y), X, y)


def curvatures_and_axes(X):
    """The eigenvalues of H, flattest first, and an eigenvector in each column."""
    A = with_ones(X)
    return np.linalg.eigh(A.T @ A / len(A))


def limit_of(X):
    return 2 / curvatures_and_axes(X).eigenvalues[-1]


def descend(X, y, rate, passes, batch_size=None, momentum=0.0):
    """θ at the start and after each pass. With no batch size, a pass is one step."""
    A, size = with_ones(X), batch_size or len(y)
    generator = np.random.default_rng(0)
    theta, velocity = np.zeros(A.shape[1]), np.zeros(A.shape[1])
    thetas = [theta]
    for _ in range(passes):
        order = generator.permutation(len(y))
        for start in range(0, len(y), size):
            rows = order[start : start + size]
            gradient = A[rows].T @ (A[rows] @ theta - y[rows]) / len(rows)
            velocity = momentum * velocity - rate * gradient
            theta = theta + velocity
        thetas.append(theta)
    return np.array(thetas)


def path_in_plane(X, y, rate, steps):
    """Distances from the bottom along the flattest and steepest axes, positive at the start."""
    offsets = descend(X, y, rate, steps) - best_theta(X, y)
    path = offsets @ curvatures_and_axes(X).eigenvectors[:, [0, -1]]
    return path * np.sign(path[0])


def polynomial(x, y, degree, penalty):
    """A function that gives the fitted curve's heights."""
    model = make_pipeline(
        StandardScaler(),
        PolynomialFeatures(degree, include_bias=False),
        StandardScaler(),
        Ridge(penalty, solver="svd"),
    )
    model.fit(np.c_[x], y)
    return lambda x_new: model.predict(np.c_[x_new])
