"""Plots of the loss as a function of the parameters, and of gradient descent's path on it.

For linear regression this surface is a bowl, whose bottom is the least-squares solution.
"""

from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from helpers.language import _
from helpers.numerics.closed_form import least_squares
from helpers.numerics.compress import compress
from helpers.numerics.inputs import Floats, as_data, as_number, as_vector
from helpers.numerics.surface import Surface, surface_of
from helpers.plots.fits import widened
from helpers.plots.style import (
    BLUE,
    GREY,
    INK,
    ORANGE,
    RED,
    axes_or_new,
    legend_below,
    panels,
    plain,
)

Range = tuple[float, float]


def draw_contours(ax: Axes, xs: Floats, ys: Floats, mse: Floats, best: ArrayLike) -> None:
    """Draw the contours of the MSE, darker where it is lower, and a star on the `best` point."""
    levels = mse.min() + np.ptp(mse) * np.linspace(0, 1, 13) ** 2.6
    shades = plt.get_cmap("Blues")(np.linspace(0.42, 0.0, len(levels) - 1))
    ax.contourf(xs, ys, mse, levels, colors=shades)
    ax.contour(xs, ys, mse, levels[1:-1], colors="white", linewidths=0.6)
    ax.plot(*np.asarray(best), "*", color=ORANGE, mec=INK, mew=0.7, ms=14, label=_("least squares"))
    ax.grid(False)


def line_losses(
    x: ArrayLike, y: ArrayLike, intercepts: Range, slopes: Range
) -> tuple[Floats, Floats, Floats]:
    """Return a grid of intercepts, a grid of slopes, and the MSE of the line at each grid point."""
    across, up = np.meshgrid(np.linspace(*intercepts, 121), np.linspace(*slopes, 121))
    return across, up, compress(*as_data(as_vector(x, "x"), y)).mse(np.dstack([across, up]))


def draw_line_contours(ax: Axes, x: ArrayLike, y: ArrayLike, thetas: Floats) -> None:
    """Draw the MSE's contours over intercept and slope, with `thetas` and the best θ in view."""
    best = least_squares(x, y).theta
    in_view = np.vstack([thetas, best])
    intercepts, slopes = widened(in_view[:, 0], 0.25), widened(in_view[:, 1], 0.25)
    draw_contours(ax, *line_losses(x, y, intercepts, slopes), best)
    ax.set(xlabel=_(r"intercept $\theta_0$"), ylabel=_(r"slope $\theta_1$"))


def loss_contours(
    x: ArrayLike, y: ArrayLike, path: ArrayLike, *, title: str = "", ax: Axes | None = None
) -> None:
    """Draw the path of gradient descent on the contours of the MSE, for one feature.

    Parameters
    ----------
    x : array-like of shape (m,)
        The value of the feature in each row.
    y : array-like of shape (m,)
        The target in each row.
    path : array-like of shape (steps + 1, 2)
        The intercept and the slope at each step.
    title : str, optional
        The title above the plot.
    ax : matplotlib Axes, optional
        The axes to draw on, such as one from `panels`. By default, a new figure is made.

    Returns
    -------
    None
        The plot is drawn on `ax`, or on a new figure.

    Examples
    --------
    >>> from helpers import plots
    >>> x, y = [1, 2, 3, 4], [2, 3, 7, 8]
    >>> plots.loss_contours(x, y, path=[[0, 0], [0.5, 1.5], [0.6, 1.8]])
    """
    ax, thetas = axes_or_new(ax), np.asarray(path, dtype=float)
    draw_line_contours(ax, x, y, thetas)
    ax.plot(*thetas.T, "o-", color=INK, ms=2.5, lw=0.9, label=_("descent"))
    ax.plot(*thetas[0], "s", color=RED, label=_("start"))
    ax.set_title(plain(title))
    legend_below(ax)


def loss_surface(x: ArrayLike, y: ArrayLike, reach: float = 3.0) -> None:
    """Draw the MSE of every line near the best one, as a 3-D surface and as contours.

    Parameters
    ----------
    x : array-like of shape (m,)
        The value of the feature in each row.
    y : array-like of shape (m,)
        The target in each row.
    reach : float, default 3
        How far the intercept and the slope go on each side of their least-squares values.

    Returns
    -------
    None
        The plot is drawn on a new figure, which a notebook shows under the cell.

    Examples
    --------
    >>> from helpers import plots
    >>> plots.loss_surface([-1, 0, 1], [2, 3, 7])
    """
    best = least_squares(x, y).theta
    intercepts = (best[0] - reach, best[0] + reach)
    slopes = (best[1] - reach, best[1] + reach)
    grid = line_losses(x, y, intercepts, slopes)
    figure = plt.figure(figsize=(8, 3.6))
    bowl = figure.add_subplot(1, 2, 1, projection="3d")
    bowl.plot_surface(*grid, cmap="Blues_r", edgecolor=BLUE, lw=0.2, rcount=24, ccount=24)
    bowl.set_box_aspect(None, zoom=0.88)
    bowl.set(zlabel=_("MSE"))
    above = figure.add_subplot(1, 2, 2, aspect="equal")
    draw_contours(above, *grid, best)
    for ax in (bowl, above):
        ax.set(xlabel=_(r"intercept $\theta_0$"), ylabel=_(r"slope $\theta_1$"))


def bowl_axes(x: ArrayLike, y: ArrayLike) -> None:
    """Draw the contours of the MSE, with arrows along the most and the least curved direction.

    The arrows are the eigenvectors of the Hessian H, and each is labelled with its eigenvalue λ.

    Parameters
    ----------
    x : array-like of shape (m,)
        The value of the feature in each row.
    y : array-like of shape (m,)
        The target in each row.

    Returns
    -------
    None
        The plot is drawn on a new figure, which a notebook shows under the cell.

    Examples
    --------
    >>> from helpers import plots
    >>> plots.bowl_axes([0, 1, 2], [2, 3, 7])
    """
    ax, best = axes_or_new(None), least_squares(x, y).theta
    surface = surface_of(x, y)
    draw_line_contours(ax, x, y, best + np.array([[-3, -1.7], [3, 1.7]]))
    ax.set_aspect("equal")
    arrow = {"arrowstyle": "-|>", "color": INK, "shrinkA": 7}
    labels = [_("most curved: λ = {curvature:.2f}"), _("flattest: λ = {curvature:.2f}")]
    for label, curvature, axis in zip(labels, surface.curvatures, surface.axes, strict=True):
        tip = best + 1.6 * axis * np.sign(axis[0])
        ax.annotate("", tuple(tip), tuple(best), arrowprops=arrow)
        ax.text(tip[0] + 0.1, tip[1], label.format(curvature=curvature), va="center")


def bowl_shapes(versions: Mapping[str, ArrayLike], y: ArrayLike) -> None:
    """Draw the contours of the MSE for several versions of one feature, side by side.

    All panels have the same scale, and each is centred on its least-squares solution.

    Parameters
    ----------
    versions : dict of str to array-like
        For each panel's title, the values of the feature, such as raw or centred ones.
    y : array-like of shape (m,)
        The target in each row.

    Returns
    -------
    None
        The plot is drawn on a new figure, which a notebook shows under the cell.

    Examples
    --------
    >>> from helpers import plots
    >>> plots.bowl_shapes({"raw": [1, 2, 3], "centred": [-1, 0, 1]}, [2, 3, 7])
    """
    reach = np.array([-1, 1])
    for ax, (title, x) in zip(
        panels(len(versions), share=True, height=2.5), versions.items(), strict=True
    ):
        best = least_squares(x, y).theta
        across, up, mse = line_losses(x, y, tuple(best[0] + reach), tuple(best[1] + reach))
        draw_contours(ax, across - best[0], up - best[1], mse, (0, 0))
        ax.set(aspect="equal", title=plain(title), xticks=[-1, 0, 1], yticks=[-1, 0, 1])
        ax.set(xlabel=_("change in intercept"), ylabel=_("change in weight"))
        ax.label_outer()


def penalty_shapes(
    X: ArrayLike, y: ArrayLike, *, ridge: ArrayLike, lasso: ArrayLike, names: Sequence[str]
) -> None:
    """Draw ridge's circle and lasso's diamond on the contours of the MSE, for two features.

    Each region holds all the weights whose penalty is at most that of the method's solution.

    Parameters
    ----------
    X : array-like of shape (m, 2)
        The two features.
    y : array-like of shape (m,)
        The target in each row.
    ridge, lasso : array-like of shape (2,)
        The weights that each method found, without the intercept.
    names : sequence of str
        The names of the two features.

    Returns
    -------
    None
        The plot is drawn on a new figure, which a notebook shows under the cell.

    Examples
    --------
    >>> from helpers import plots
    >>> X, y = [[-1, -1], [-1, 1], [1, -1], [1, 1]], [-3, -1, 1, 3]
    >>> plots.penalty_shapes(X, y, ridge=[1, 0.5], lasso=[1, 0], names=["a", "b"])
    """
    small, best = compress(*as_data(X, y)), least_squares(X, y)
    reach = 1.5 * np.abs(best.weights).max()
    across, up = np.meshgrid(*[np.linspace(-reach, reach, 201)] * 2)
    means = np.asarray(X, dtype=float).mean(axis=0)

    def mse_at(weights: Floats) -> Floats:
        """Return the MSE of each pair of weights, with the best intercept for that pair."""
        intercepts = np.mean(np.asarray(y)) - weights @ means
        return small.mse(np.concatenate([intercepts[..., None], weights], axis=-1))

    mse, angles = mse_at(np.dstack([across, up])), np.linspace(0, 2 * np.pi, 201)
    shapes = [(_("Ridge: a circle"), ridge, 2), (_("Lasso: a diamond"), lasso, 1)]
    for ax, (title, found, power) in zip(panels(2, share=True, height=4), shapes, strict=True):
        weights, edge = np.asarray(found, dtype=float), np.array([np.cos(angles), np.sin(angles)])
        edge *= np.linalg.norm(weights, power) / np.linalg.norm(edge, power, axis=0)
        draw_contours(ax, across, up, mse, best.weights)
        ax.axhline(0, color=GREY, lw=0.8)
        ax.axvline(0, color=GREY, lw=0.8)
        ax.fill(*edge, fc=(RED, 0.3), ec=RED, label=_("within the budget"))
        ax.contour(across, up, mse, mse_at(weights[None]), colors=INK, linewidths=1)
        ax.plot(*weights, "o", color=INK, label=_("the best within it"))
        labels = [_("weight of {name}").format(name=plain(name)) for name in names]
        ax.set(aspect="equal", title=title, xlabel=labels[0], ylabel=labels[1])
        legend_below(ax)


def parabola_steps(products: Sequence[float], steps: int = 5) -> None:
    """Draw the steps of gradient descent on a parabola, with one panel for each value of αλ.

    Parameters
    ----------
    products : sequence of float
        Values of αλ, the learning rate times the curvature. Above 2, the steps diverge.
    steps : int, default 5
        The number of steps to draw.

    Returns
    -------
    None
        The plot is drawn on a new figure, which a notebook shows under the cell.

    Examples
    --------
    >>> from helpers import plots
    >>> plots.parabola_steps([0.5, 1.5, 2.1])
    """
    distance = np.linspace(-1.75, 1.75, 101)
    for ax, product in zip(panels(len(products), share=True, height=2.6), products, strict=True):
        path = (1 - product) ** np.arange(steps + 1)
        ax.plot(distance, distance**2 / 2, color=GREY, lw=1.2)
        ax.plot(path, path**2 / 2, "o-", color=RED if product > 2 else BLUE, ms=4, lw=1.2)
        ax.plot(1, 0.5, "s", color=INK)
        ax.set_title(_("αλ = {product:g}").format(product=product))
        ax.set(xlabel=_("distance u"), ylabel=_("loss above the bottom"))
        ax.label_outer()


class Plane:
    """A 2-D slice of the loss surface, through its minimum.

    The slice runs along the flattest and the most curved eigenvector. Gradient descent moves along
    each eigenvector independently, so its path in these two directions can be drawn exactly.
    """

    AXES = [-1, 0]

    def __init__(self, surface: Surface) -> None:
        if len(surface.curvatures) < 2:
            raise ValueError(_("There is no bowl to draw: give at least one feature that varies."))
        self.surface = surface
        self.start = -surface.bottom[self.AXES]
        # An eigenvector's sign is arbitrary. Flip each so that every run starts top right.
        self.signs = np.where(self.start < 0, -1.0, 1.0)
        self.reach = np.where(self.start == 0, 1.0, np.abs(self.start))

    @property
    def directions(self) -> list[tuple[str, Range]]:
        """The axis label and the visible range of each of the two directions."""
        flat, curved = self.reach
        return [
            (_("flattest direction"), (-0.3 * flat, 1.15 * flat)),
            (_("most curved direction"), (-1.7 * curved, 1.7 * curved)),
        ]

    def draw(self, ax: Axes) -> None:
        """Draw the contours of the slice, and a square where gradient descent starts."""
        (xlabel, xlim), (ylabel, ylim) = self.directions
        flat, curved = np.meshgrid(np.linspace(*xlim, 81), np.linspace(*ylim, 81))
        least, most = self.surface.curvatures[self.AXES]
        draw_contours(ax, flat, curved, least * flat**2 + most * curved**2, (0, 0))
        ax.plot(*(self.signs * self.start), "s", color=INK, ms=5)
        ax.set(xlim=xlim, ylim=ylim, xlabel=xlabel, ylabel=ylabel)
        ax.xaxis.set_major_locator(MaxNLocator(3))
        ax.yaxis.set_major_locator(MaxNLocator(4))

    def path(self, rate: float, steps: ArrayLike) -> Floats:
        """Return the position relative to the minimum after each of these numbers of steps.

        A diverging path ends at its first point that is far out of view.
        """
        points = self.signs * (self.surface.positions(rate, steps)[:, self.AXES] + self.start)
        gone = (np.abs(points) > 2 * self.reach).any(axis=1)
        if gone.any():
            points = points[: np.flatnonzero(gone)[0] + 1]
        return np.clip(points, -1e4 * self.reach, 1e4 * self.reach)


def descent_paths(
    X: ArrayLike, y: ArrayLike, learning_rates: Sequence[float], steps: int = 25
) -> None:
    """Draw the first steps of gradient descent on the contours, with one panel for each rate.

    The two axes are the flattest and the most curved direction of the loss.

    Parameters
    ----------
    X : array-like of shape (m, n)
        The features, with one column for each.
    y : array-like of shape (m,)
        The target in each row.
    learning_rates : sequence of float
        The rates to compare. The path of a rate that diverges is red.
    steps : int, default 25
        The number of steps to draw.

    Returns
    -------
    None
        The plot is drawn on a new figure, which a notebook shows under the cell.

    Examples
    --------
    >>> from helpers import plots
    >>> x, y = [1, 2, 3, 4], [2, 3, 7, 8]
    >>> plots.descent_paths(x, y, [0.05, 0.2], steps=10)
    """
    surface = surface_of(X, y)
    plane, axes = Plane(surface), panels(len(learning_rates), share=True, height=2.8)
    for ax, rate in zip(axes, learning_rates, strict=True):
        plane.draw(ax)
        path = plane.path(as_number(rate, "learning_rate"), np.arange(steps + 1))
        ax.plot(*path.T, "o-", color=RED if surface.diverges(rate) else INK, ms=1.8, lw=0.7)
        ax.set_title(_("α = {rate:.3g}").format(rate=rate))
        ax.label_outer()
