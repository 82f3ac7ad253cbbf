"""Where each language's notebooks are, and how JupyterLab opens on them."""

import os

from helpers.language import ENGLISH, LOCALE_FOLDER

START_PAGE = "notebooks/00_start_here.ipynb"


def in_edition(name: str, language: str) -> str:
    """notebooks/zh/ mirrors notebooks/. `name` is a path from the course's top folder."""
    if language == ENGLISH:
        return name
    return name.replace("notebooks", f"notebooks/{language}", 1)


def lab_arguments(language: str) -> list[str]:
    return ["jupyterlab", f"--LabApp.default_url=/lab/tree/{in_edition(START_PAGE, language)}"]


def lab_environment(language: str) -> dict[str, str]:
    """Sets the menus' language for this run, and leaves the student's own settings alone."""
    folders = [str(LOCALE_FOLDER / language), os.environ.get("JUPYTER_CONFIG_PATH")]
    return os.environ | {"JUPYTER_CONFIG_PATH": os.pathsep.join(filter(None, folders))}
