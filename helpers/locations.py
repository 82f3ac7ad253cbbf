"""Where the course's files are, whatever the working directory."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent

# A wheel carries notebooks/ and data/ inside the package; in a clone they stand beside it.
MATERIAL = PACKAGE / "material" if (PACKAGE / "material").is_dir() else PACKAGE.parent
DATA_FOLDER = MATERIAL / "data"
