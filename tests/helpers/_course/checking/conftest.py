from importlib import import_module

import pytest

from helpers import check


@pytest.fixture(autouse=True)
def with_no_hurry(monkeypatch):
    """A busy computer must not change what the search for the faulty line finds."""
    monkeypatch.setattr(import_module(check.__module__), "SEARCH_UNTIL", 600)
