"""What all figures share: panels, font and text. A missing glyph's warning fails a test."""

import subprocess
import sys

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

from helpers import diagnose, plots


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.mark.parametrize("share", [False, True])
@pytest.mark.parametrize("count", [1, 3])
def test_panels_stand_in_a_row_and_share_a_scale_only_if_asked(count, share):
    axes = plots.panels(count, share=share)
    places = [ax.get_subplotspec().get_geometry() for ax in axes]
    assert places == [(1, count, index, index) for index in range(count)]
    axes[0].set(xlim=(5, 6), ylim=(7, 8))
    for ax in axes[1:]:
        assert (ax.get_xlim() == (5, 6), ax.get_ylim() == (7, 8)) == (share, share)


def test_chinese_and_minus_signs_come_from_the_bundled_font(caplog):
    plots.line_fit(pd.Series([-1, 2], name="面积（m²）"), pd.Series([1e-3, 1e-1], name="價格 $"))
    plt.yscale("log")
    plt.title(r"房间数 $\theta_0$")
    plt.gcf().canvas.draw()
    assert not caplog.records
    from matplotlib.font_manager import findfont

    assert findfont(plt.gca().xaxis.label.get_fontproperties()).endswith("CourseSansSC-Regular.otf")


def test_a_legend_shows_the_dashes_of_a_line_on_both_sides_of_its_marker():
    (ax,) = plots.panels(1)
    ax.plot([0, 1], "s--", color="black", label="dashed")
    ax.figure.set_dpi(400)
    (handle,) = ax.figure.legend(loc="outside lower center").legend_handles
    ax.figure.canvas.draw()
    (start, level), *_, (end, _) = handle.get_transform().transform(handle.get_xydata()).astype(int)
    is_ink = np.asarray(ax.figure.canvas.buffer_rgba())[-level, start:end, 0] < 128
    assert np.count_nonzero(np.diff(is_ink.astype(int)) == 1) >= 2  # ink begins again after a gap


def test_names_stay_text():
    name = r"$\nonsense{$ <b>"  # as a formula, this would raise when drawn
    column = pd.Series([1.0, 2.0, 4.0], name=name)
    plots.bars([name], [1], xlabel=name)
    plots.predicted_against_actual(column, column)
    plots.diagnostics(diagnose([1, 2, 3], column), unit=name)
    plots.gap_curves({name: column}, 0.5, xlabel=name)
    plots.mse_curves({name: column}, title=name, xlabel=name)
    for number in plt.get_fignums():
        plt.figure(number).canvas.draw()
    assert plt.gca().get_title("left") == name.replace("$", r"\$")


def test_a_lab_reports_own_figure_may_have_a_bold_chinese_title():
    code = (
        "import matplotlib.pyplot as plt, helpers; helpers.LabReport('1', 'a');"
        r"plt.title('\u659c\u7387 $x$', fontweight='bold'); plt.gcf().canvas.draw()"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True)
    assert (run.returncode, run.stderr) == (0, b"")
