import pytest

from tests.making.levels import publish
from tests.shortcuts import hash_cheaply


@pytest.fixture(autouse=True)
def cheap_passwords(monkeypatch):
    hash_cheaply(monkeypatch)


@pytest.fixture
def id(me):
    """Of a level that `me` has published."""
    return publish(me)
