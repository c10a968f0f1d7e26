import pytest

from tests.making.levels import publish


@pytest.fixture
def id(me):
    """Of a level that `me` has published."""
    return publish(me)
