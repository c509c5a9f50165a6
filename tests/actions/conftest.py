from contextlib import ExitStack

import pytest

from supervisor.app import build
from supervisor.runners.seeding import create_own_files, seed_databases
from supervisor.settings import Settings
from tests.actions.payments import TILL, Payments
from tests.actions.tills import Till
from tests.support.servers import SECRET, RedisServer


@pytest.fixture(scope="session")
def payments():
    with Payments() as service, pytest.MonkeyPatch.context() as patch:
        for name, value in service.environment.items():
            patch.setenv(name, value)
        yield service


@pytest.fixture(scope="session")
def till_maker(request, payments, encoder, program, tmp_path_factory):
    built = build(Settings(workspace=TILL, data_dir=tmp_path_factory.mktemp("till"), jwt_secret=SECRET), encoder)

    def make(stack, backend="embedded", housekeeping=False, **settings):
        given = {"workspace": TILL, "jwt_secret": SECRET, "rate_limit": 0, "data_dir": tmp_path_factory.mktemp("data")}
        if backend != "embedded":
            program("redis-server")
            given["redis_url"] = stack.enter_context(RedisServer(given["data_dir"])).url
            given["database_url"] = request.getfixturevalue("postgres").new_database()
            seed_databases(built.workspace, Settings(**given))
        create_own_files(built.workspace, settings := Settings(**given | settings))
        return stack.enter_context(Till(settings, built, payments, housekeeping))

    return make


@pytest.fixture(scope="session", params=["embedded", "redis+postgres"])
def till(request, till_maker):
    """Shared, once on each backend. Nothing runs in its background: a test says when recovery happens."""
    with ExitStack() as stack:
        yield till_maker(stack, request.param)


@pytest.fixture
def open_till(till_maker):
    with ExitStack() as stack:
        yield lambda *arguments, **settings: till_maker(stack, *arguments, **settings)
