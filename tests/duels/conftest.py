import pytest

from tests.duelling import Friends


@pytest.fixture
def two(app, site, clock):
    return Friends(app, site, clock)


@pytest.fixture
def ann(two):
    return two.ann


@pytest.fixture
def ben(two):
    return two.ben
