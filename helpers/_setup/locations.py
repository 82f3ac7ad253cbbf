"""Where the course's files are, whatever the working directory."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]


def _find_material() -> Path:
    """In a clone, notebooks/ and data/ stand beside this package. A wheel puts them in share/."""
    if not (PACKAGE.parent / "data" / "nine_points.csv").is_file():
        for folder in PACKAGE.parents:
            if (installed := folder / "share" / "regression-course").is_dir():
                return installed
    return PACKAGE.parent


MATERIAL = _find_material()
DATA_FOLDER = MATERIAL / "data"
