import pytest

from openrts.generic import World


@pytest.fixture
def world():
    return World()


@pytest.fixture
def weightless():
    return World(gravity=(0, 0))
