"""Reading a figure as a student does: by its legend and its words."""

import matplotlib.pyplot as plt


def draw(plot, *args, **options):
    """The panels of the figure that this call makes."""
    plot(*args, **options)
    figure = plt.gcf()
    plt.close(figure)
    return figure.axes


def labelled(ax, label):
    """What the legend calls by this name."""
    legend = ax.get_legend() or ax.figure.legends[0]
    assert label in [text.get_text() for text in legend.get_texts()]
    (artist,) = [child for child in ax.get_children() if child.get_label() == label]
    return artist


def axis_labels(ax):
    return ax.get_xlabel(), ax.get_ylabel()


def title(ax):
    return ax.get_title("left")


def rings(ax):
    """For each contour line, its height and the points along it."""
    (lines,) = [item for item in ax.collections if not item.filled]
    found = list(zip(lines.levels, lines.get_paths(), strict=True))
    assert len(found) > 5
    return [(level, path.vertices) for level, path in found]
