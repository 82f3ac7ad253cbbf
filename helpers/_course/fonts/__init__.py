"""A font for figures that has Chinese characters as well, which matplotlib's own has not."""

from dataclasses import replace
from pathlib import Path

FONT_FILE = Path(__file__).with_name("CourseSansSC-Regular.otf")


def use_course_font() -> None:
    """Make the bundled font matplotlib's default."""
    import matplotlib.font_manager  # not at the top: it is slow, and not every importer draws

    fonts = matplotlib.font_manager.fontManager
    fonts.addfont(FONT_FILE)
    # It has one weight, which must serve for bold too, or each bold title would log a warning.
    fonts.ttflist.append(replace(fonts.ttflist[-1], weight=700))
    # The Chinese font comes first, because text with $…$ in it uses only the first.
    matplotlib.rcParams["font.family"] = ["Course Sans SC", "DejaVu Sans"]
