from contextlib import ExitStack

import pytest

from tests.support.bikes import bike_hire


@pytest.fixture(scope="session")
def bikes(tmp_path_factory):
    return bike_hire(tmp_path_factory.mktemp("bikes"))


@pytest.fixture(scope="session")
def desk(desk_maker, bikes):
    """With no model. It is never retrained, and its tests use words of their own."""
    with ExitStack() as stack:
        yield desk_maker(stack, bikes)
